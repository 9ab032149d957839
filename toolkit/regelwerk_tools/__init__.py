"""What users run: the command line, conformance, diagrams, the site and analysis."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regelwerk.game import Action, Game, State
    from regelwerk_tools.diagrams import Picture

__all__ = ["draw"]


def draw(
    game: "Game[State, Action]", state: "State | None", action: "Action | None" = None, *, lang: str = "en"
) -> "Picture":
    """Draws a position as SVG text, which a notebook shows as a picture.

    An action is drawn as arrows, with a mark where it fails if it is illegal. A `state` of None gives
    the empty board, to print and play on. `lang` is "en" or "de".
    """
    from regelwerk_tools.diagrams import picture

    return picture(game, state, action, lang)
