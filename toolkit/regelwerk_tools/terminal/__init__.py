"""Diagrams for the terminal. They read the same without colour."""

from collections.abc import Collection
from typing import Any

from regelwerk import Game
from regelwerk_tools.per_game import part_for


def diagram(
    game: Game[Any, Any], state: Any, action: Any = None, faults: Collection[Any] = (), lang: str = "en"
) -> str:
    """The position, with an action's way marked on it, and the places where that action fails."""
    lines: list[str] = part_for(__package__, game.name).draw(game, state, action, faults, lang)
    return "\n".join(line.rstrip() for line in lines)
