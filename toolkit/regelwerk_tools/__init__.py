"""What users run: the command line, conformance, diagrams, the site and analysis.

It may import the model and `regelwerk_proofs`.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from os import PathLike

    from hypothesis.stateful import RuleBasedStateMachine

    from regelwerk.game.game import Action, Game, State
    from regelwerk_tools.api import compare, conform, prove, vectors
    from regelwerk_tools.diagrams import Picture

__all__ = ["compare", "conform", "draw", "prove", "state_machine", "vectors"]


def __getattr__(name: str) -> object:
    """Imports the solver and the rest only when they are asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from regelwerk_tools import api

    return getattr(api, name)


def draw(
    game: "Game[State, Action]", state: "State | None", action: "Action | None" = None, *, lang: str = "en"
) -> "Picture":
    """Draws a position as SVG text, which a notebook shows as a picture.

    An action is drawn as arrows, with a mark where it fails if it is illegal. A `state` of None gives
    the empty board, to print and play on. `lang` is "en" or "de".
    """
    from regelwerk_tools.diagrams import picture

    return picture(game, state, action, lang)


def state_machine(
    game: "Game[Any, Any]", claims: "str | PathLike[str] | None" = None
) -> "type[RuleBasedStateMachine]":
    """Makes a Hypothesis state machine that plays the game, and checks it as `regelwerk test` does.

    Readings and players that were not given to `load` vary. `claims` is the path of a file that is run.
    """
    from regelwerk_tools.testing import run

    return run.state_machine(game, claims)
