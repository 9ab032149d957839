"""The two sides of a comparison, as they are typed."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from regelwerk import MalformedText, load
from regelwerk.game.game import AnyGame
from regelwerk.game.registry import find_game, names_a_game
from regelwerk.game.spec import parse_readings
from regelwerk.text import plain, quoted, unknown
from regelwerk_tools.proofs.comparing import Side, Sides


def sides_of(game: str, left: str, right: str, base: Mapping[str, Any]) -> Sides:
    """Loads both sides, with the same positions. A board that one side settles holds for both."""
    sides = [side_of("Left", game, left, base), side_of("Right", game, right, base)]
    for board in (side.game.board_content() for side in sides if side.game.plugin.terms.board):
        sides = [
            side_of(side.name, game, it, {**base, "board": board})
            for side, it in zip(sides, (left, right), strict=True)
        ]
    one, other = (side._replace(game=side.game.beside(sides[0].game, sides[1].game)) for side in sides)
    return one, other


def side_of(name: str, game: str, typed: str, base: Mapping[str, Any]) -> Side:
    """Loads one side. `base` has the shared options; the side's own readings and files take their place."""
    spec = (plugin := find_game(game)).spec
    if not typed.strip(", "):
        raise MalformedText(f"the {name.lower()} side is empty; write default, NAME=VALUE or a file")
    readings, without, files = [], list(base["without"]), []
    is_one_file = plain(typed) != "default" and os.path.isfile(typed)  # noqa: PTH113 (it never raises)
    for item in [] if is_one_file else filter(str.strip, typed.split(",")):
        key, equals, value = plain(item).partition("=")
        if key.strip() == "without" and equals:
            without.append(value.strip())
        elif key == "default" or (equals and not value.endswith(".py")):
            readings.append(item)
        elif "." in item or os.sep in item or os.path.exists(item):  # noqa: PTH110
            files.append(Path(item.strip()))
        else:
            known = [
                f"{reading.id}={value}" for reading in spec.readings.values() for value in reading.values
            ]
            raise MalformedText(unknown("side", key, ["default", *known]) + " No file has that name, either.")
    files = [Path(typed)] if is_one_file else files
    editions = [find_game(file) for file in files if names_a_game(str(file))]
    for edition in editions:
        if editions[1:] or edition.original is not plugin.original:
            raise MalformedText(
                f"a side may name one edition of {plugin.original.name}, and {quoted(typed, 200)} does not"
            )
    own = {
        "readings": {**base["readings"], **parse_readings(",".join(readings))},
        "without": without,
        "house_rules": [file for file in files if not names_a_game(str(file))] or base["house_rules"],
    }
    return Side(name, load(editions[0] if editions else plugin, **{**base, **own}), bool(editions))


def record_for(left: Side, right: Side) -> tuple[AnyGame, list[list[str]]]:
    """The game whose readings head a record, and the options that make `check` judge it as each side does.

    The record is the right side's if the left only adds readings to those, and otherwise the left side's.
    """
    adds = right.game.changed_readings.items() < left.game.changed_readings.items()
    head = right.game if adds else left.game
    if left.game.plugin is not right.game.plugin:  # an edition's terms can be given as options
        head = load(
            head.plugin.original,
            head.readings,
            board=head.board_content(),
            players=len(head.colours),
            first=head.first,
        )
    return head, [_options(side.game, head) for side in (left, right)]


def _options(game: AnyGame, head: AnyGame) -> list[str]:
    pairs = [
        ("--reading", f"{id}={value}") for id, value in game.readings.items() if value != head.readings[id]
    ]
    pairs += [
        ("--house-rules", file.name)
        for file in (game.rules.house if game.plugin is head.plugin else game.rules.files)
    ]
    pairs += [("--without", id) for id in sorted(game.rules.without)]
    return [word for pair in pairs for word in pair]
