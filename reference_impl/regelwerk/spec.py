"""The rules and readings of a game, as `spec/` states them."""

import tomllib
from collections.abc import Mapping
from functools import cache
from itertools import product
from keyword import iskeyword
from typing import Any, NamedTuple

from regelwerk.errors import MalformedText
from regelwerk.shipped import SPEC
from regelwerk.text import choose, plain, quoted

# A text in each language: "en" and "de".
Text = Mapping[str, str]
LANGUAGES = ("en", "de")


class Rule(NamedTuple):
    id: str
    title: Text
    statement: Text
    standing: list[str]
    sections: list[str]
    reason: Text | None
    readings: list[str]
    refuses: bool
    droppable: bool

    @property
    def function_name(self) -> str:
        name = python_name(self.id.partition(".")[2])
        return name + "_" if iskeyword(name) else name


class Value(NamedTuple):
    id: str
    variant: bool
    meaning: Text
    evidence: Text


class Reading(NamedTuple):
    """The first value is the default."""

    id: str
    rule: str
    question: Text
    values: dict[str, Value]

    @property
    def default(self) -> str:
        return next(iter(self.values))


class GameSpec(NamedTuple):
    game: str
    title: str
    source: Text
    sections: dict[str, Text]
    rules: dict[str, Rule]
    readings: dict[str, Reading]

    def rule(self, typed: str) -> Rule:
        """The rule with this id, which may lack the game's name."""
        name = plain(typed) if isinstance(typed, str) else typed
        if isinstance(name, str) and "." not in name:
            name = f"{self.game}.{name}"
        return self.rules[choose("rule", name, self.rules)]

    def mix(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """A value for every reading: the chosen one, or else the default."""
        mix = {name: reading.default for name, reading in self.readings.items()}
        for typed, value in chosen.items():
            name = choose(f"{self.title} reading", typed, self.readings)
            mix[name] = choose(f"value of {name}", value, self.readings[name].values)
        return mix

    def all_mixes(self) -> list[dict[str, str]]:
        """Every mix of readings, the default first."""
        choices = product(*(reading.values for reading in self.readings.values()))
        return [dict(zip(self.readings, values, strict=True)) for values in choices]


def python_name(name: str) -> str:
    return name.replace("-", "_")


def parse_readings(text: str) -> dict[str, str]:
    """`NAME=VALUE[,…]`, or `default`, as a mapping. The names are checked later, against a game."""
    chosen: dict[str, str] = {}
    for item in filter(None, map(plain, text.split(","))):
        if item in ("default", "-"):
            continue
        name, equals, value = (part.strip() for part in item.partition("="))
        if not (name and equals and value):
            raise MalformedText(f"a reading is written NAME=VALUE, not {quoted(item)}")
        if chosen.setdefault(name, value) != value:
            raise MalformedText(f"the reading {quoted(name)} is given two values")
    return chosen


def format_readings(readings: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in readings.items())


def read_data(*parts: str) -> dict[str, Any]:
    """A TOML file of `spec/`."""
    return tomllib.loads(SPEC.joinpath(*parts).read_text(encoding="utf-8"))


@cache
def game_spec(game: str) -> GameSpec:
    data = read_data(game, "rules.toml")
    rules = [Rule._make(rule.get(key) for key in Rule._fields) for rule in data["rules"]]
    readings = [
        Reading(
            reading["id"],
            reading["rule"],
            reading["question"],
            {value["id"]: Value._make(value[key] for key in Value._fields) for value in reading["values"]},
        )
        for reading in data["readings"]
    ]
    return GameSpec(
        game,
        data["title"],
        data["source"],
        data["sections"],
        {rule.id: rule for rule in rules},
        {reading.id: reading for reading in readings},
    )


@cache
def standings() -> dict[str, dict[str, Text]]:
    """The `name` and `meaning` of each standing."""
    return {key: value for key, value in read_data("standings.toml").items() if key != "format"}
