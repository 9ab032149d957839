"""A game that is one file of types and functions, as docs/manual/games.md describes it.

It may import `game` and `language`.
"""
