"""Conformance vectors: their format, and how they are made.

It may import the model, `common` and `coverage`.
"""
