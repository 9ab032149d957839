"""Plays what is typed, for `check`, `moves` and `perft`.

It may import the model and `common`.
"""
