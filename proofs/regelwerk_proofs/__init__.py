"""Proves theorems about the rule functions with Z3, compares interpretations, and searches for games.

It may import the model and Z3.
"""
