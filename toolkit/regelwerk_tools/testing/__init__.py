"""Tests a game's own rules: by its scenarios, and by games that Hypothesis plays.

It may import the model, the prover, `common`, `coverage` and `suites`. Only it imports Hypothesis.
"""
