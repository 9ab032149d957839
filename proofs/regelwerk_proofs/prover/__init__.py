"""Decides theorems and claims of any game: builds the queries, solves them, and guards the verdicts.

It may import the model, `symbolic` and `search`. Only it imports Z3.
"""
