"""Diagrams as SVG. They hold no ids, so any number of them can stand in one page."""

from collections.abc import Collection
from typing import Any

from regelwerk import Game
from regelwerk.registry import GAMES
from regelwerk.text import choose
from regelwerk_tools.diagrams.look import COMMON, Look
from regelwerk_tools.diagrams.panels import side_by_side
from regelwerk_tools.diagrams.sheet import Scene, Sheet
from regelwerk_tools.per_game import part_for

__all__ = ["Picture", "look_of", "picture", "side_by_side", "stylesheet", "svg"]


def svg(
    game: Game[Any, Any],
    state: Any,
    action: Any = None,
    faults: Collection[Any] = (),
    lang: str = "en",
    *,
    highlight: Collection[Any] = (),
    crop: bool | Collection[Any] = False,
    landed: bool = False,
    status: bool = True,
    styled: bool = True,
) -> str:
    """The position, with an action's arrows and a mark on each place where that action fails.

    A `state` of None gives the empty board, at a size for printing. `highlight` rings some places.
    `crop` cuts a board with ranks down to those that matter, or to those of the given places.
    `landed` shows the piece at the end of its move, over what it captures. `status` tells whose turn it is.
    Without `styled`, the page must hold `stylesheet()`.
    """
    sheet = Sheet(look_of(game.name), choose("language", lang, tuple(COMMON.words)))
    scene = Scene(state, action, tuple(faults), tuple(sorted(highlight)), crop, landed, status)
    part_for(__package__, game.name).draw(sheet, game, scene)
    if action is not None:
        sheet.tell("action", action=game.format_action(action))
    return sheet.finished(styled=styled, for_print=state is None)


def look_of(game: str) -> Look:
    look: Look = part_for(__package__, game).LOOK
    return look


def stylesheet() -> str:
    """The CSS of all diagrams, for a page that holds many."""
    everything = COMMON
    for game in GAMES:
        everything |= look_of(game)
    return everything.css(everything.styles)


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def picture(game: Game[Any, Any], state: Any, action: Any, lang: str) -> Picture:
    rule = None if state is None or action is None else game.refusal(state, action)
    faults = game.explain(state, action, rule).places if rule else ()
    return Picture(svg(game, state, action, faults, lang))
