"""Dyade's endings: exact tables for up to three dyades, and a bounded search beyond them.

It may import the model, the process pool and `common`.
"""
