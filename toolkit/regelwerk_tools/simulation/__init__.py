"""Seeded self-play, and what it measures.

It may import the model, the process pool, `common` and `openspiel`.
"""
