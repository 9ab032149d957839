"""The two sides of a comparison, as they are typed."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import MalformedText, load
from regelwerk.game import AnyGame
from regelwerk.registry import find_game
from regelwerk.spec import format_readings, parse_readings
from regelwerk.text import plain, quoted, unknown


class Side(NamedTuple):
    name: str
    game: AnyGame

    @property
    def text(self) -> str:
        """All that differs from the default, written as a side is."""
        rules = self.game.rules
        parts = [format_readings(self.game.changed_readings), rules.house.name if rules.house else ""]
        return (
            ",".join(filter(None, [*parts, *(f"without={id}" for id in sorted(rules.without))])) or "default"
        )

    def data(self) -> dict[str, Any]:
        rules = self.game.rules
        house = rules.house.name if rules.house else None
        return {"readings": self.game.readings, "without": sorted(rules.without), "house_rules": house}


Sides = tuple[Side, Side]


def side_of(name: str, game: str, typed: str, base: Mapping[str, Any]) -> Side:
    """Loads one side. `base` has the shared options; the side's own readings and file take their place."""
    spec = find_game(game).spec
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
    if len(files) > 1:
        raise MalformedText(
            f"a side has one file of house rules at most, and {quoted(typed, 200)} names more"
        )
    own = {
        "readings": {**base["readings"], **parse_readings(",".join(readings))},
        "without": without,
        "house_rules": Path(typed) if is_one_file else next(iter(files), base["house_rules"]),
    }
    return Side(name, load(game, **{**base, **own}))


def record_for(left: Side, right: Side) -> tuple[AnyGame, list[list[str]]]:
    """The game whose readings head a record, and the options that make `check` judge it as each side does.

    The record is the right side's if the left only adds readings to those, and otherwise the left side's.
    """
    adds = right.game.changed_readings.items() < left.game.changed_readings.items()
    head = right.game if adds else left.game
    return head, [_options(side.game, head) for side in (left, right)]


def _options(game: AnyGame, head: AnyGame) -> list[str]:
    pairs = [
        ("--reading", f"{id}={value}") for id, value in game.readings.items() if value != head.readings[id]
    ]
    pairs += [("--house-rules", game.rules.house.name)] if game.rules.house else []
    pairs += [("--without", id) for id in sorted(game.rules.without)]
    return [word for pair in pairs for word in pair]
