"""Writes the files from which a new game or edition starts.

It may import the model and `common`.
"""
