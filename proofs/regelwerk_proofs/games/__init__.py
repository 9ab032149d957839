"""The theorems of our own games, and their help for the solver.

They may import the rest of this package. Shared code reaches them only through a game's manifest.
"""
