"""Dyade: two sides, and pieces of two feet on a chain.

It may import `game` and `language`.
"""

from regelwerk.game.importing import installed

installed(__name__, "dyade")
