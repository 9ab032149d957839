"""Compiles the rules in force to JavaScript. `toolkit/compiled/` has what the result runs on.

It may import the model.
"""
