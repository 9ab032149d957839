"""Conformance vectors: their format, and how they are made. Needs only the model and the standard library."""
