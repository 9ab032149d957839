"""Faults that a porter is likely to make, written by hand to measure the vectors."""
