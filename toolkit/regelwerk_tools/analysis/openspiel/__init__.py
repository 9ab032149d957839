"""Importing this registers `regelwerk_dyade` and `regelwerk_diabolo` with OpenSpiel."""

from functools import partialmethod

import pyspiel

from regelwerk import GAMES
from regelwerk_tools.analysis.openspiel.game import SpielGame, game_type

for _name in GAMES:
    # It must be a class: OpenSpiel lets go of it after Python has ended, and freeing a function then aborts.
    _class = type(
        f"{_name.title()}Game", (SpielGame,), {"__init__": partialmethod(SpielGame.__init__, _name)}
    )
    pyspiel.register_game(game_type(_name), _class)
