"""Conformance vectors: their format, and how they are made.

It may import the model, the prover, `common`, `coverage` and `faults`.
"""
