"""Any game as an OpenSpiel game. Needs the `analysis` extra.

It may import the model.
"""
