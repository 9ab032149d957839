"""Proves theorems about the rule functions with Z3, compares interpretations, and searches for games."""
