"""Runs functions written in the language of rules on unknown values. Knows no game and no solver.

It may import the model's `language`.
"""
