"""Diagrams as SVG. They hold no ids, so any number of them can stand in one page.

It may import the model.
"""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Any

from regelwerk.game.game import Action, Game, State
from regelwerk.game.plugin import Plugin
from regelwerk.text import choose
from regelwerk.translations import LANGUAGES
from regelwerk_tools.diagrams.captions import captions
from regelwerk_tools.diagrams.look import COMMON, Look
from regelwerk_tools.diagrams.panels import side_by_side
from regelwerk_tools.diagrams.sheet import Diagram, Scene, Sheet

__all__ = ["Picture", "look_of", "picture", "side_by_side", "stylesheet", "svg"]


def svg(
    game: Game[State, Action],
    state: State | None,
    action: Action | None = None,
    faults: Collection[Any] = (),
    lang: str = "en",
    *,
    highlight: Collection[Any] = (),
    crop: bool | Collection[Any] = False,
    landed: bool = False,
    status: bool = True,
    styled: bool = True,
) -> str:
    """Draws the position, with an action's arrows and a mark on each place where that action fails.

    A `state` of None gives the empty board, at a size for printing. `highlight` rings some places.
    `crop` cuts a board with ranks down to those that matter, or to those of the given places.
    `landed` shows the piece at the end of its move, over what it captures. `status` tells whose turn it is.
    Without `styled`, the page must hold `stylesheet()`.
    """
    sheet = Sheet(look_of(game.plugin), choose("language", lang, LANGUAGES))
    scene = Scene(state, action, tuple(faults), tuple(sorted(highlight)), crop, landed, status)
    game.plugin.part("diagram").draw(sheet, game, scene)
    if said := captions(game, state, sheet.lang):
        sheet.caption(said)
    if action is not None:
        text, words = game.format_action(action), game.spec.actions.get(game.kind_of(action))
        sheet.describe("action", action=f"{text} ({words[sheet.lang]})" if words else text)
    return sheet.finished(styled=styled, for_print=state is None)


@cache
def look_of(plugin: Plugin) -> Look:
    """The game's look, with the names of its colours among the words."""
    diagram: Diagram = plugin.part("diagram")
    return diagram.look | Look({}, {}, {}, {}, plugin.spec.colours)


def stylesheet(plugins: Iterable[Plugin]) -> str:
    """The CSS of these games' diagrams, for a page that holds many."""
    everything = COMMON
    for plugin in plugins:
        everything |= look_of(plugin)
    return everything.css(everything.styles)


class Picture(str):
    """SVG text that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def picture(
    game: Game[State, Action], state: State | None, action: Action | None, lang: str, **options: Any
) -> Picture:
    """Draws as `svg` does, and marks by itself where an illegal action fails."""
    faults = () if state is None else game.failing_places(state, action)
    return Picture(svg(game, state, action, faults, lang, **options))
