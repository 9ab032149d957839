"""Conformance vectors: their format, and how they are made."""
