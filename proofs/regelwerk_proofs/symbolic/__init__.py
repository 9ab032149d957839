"""Runs functions written in the rules' subset of Python on unknown values. Knows no game and no solver.

It may import the model's `language`.
"""
