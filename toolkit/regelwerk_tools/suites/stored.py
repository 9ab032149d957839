"""The vectors that are stored for our own games, and their questions under other rules."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from regelwerk import BadInput
from regelwerk.game.plugin import Plugin
from regelwerk.shipped import SPEC
from regelwerk.text import note_input
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.outline import OutlinedSuite
from regelwerk_tools.suites.vector import STUDY, Left, Strength, Suite, Vector

SHIPPED = SPEC / "vectors"


def stored_suite(plugin: Plugin) -> Suite:
    note_input(file := (plugin.stored("vectors") or plugin.folder) / f"{plugin.name}.json")
    return suite_of(plugin, json.loads(file.read_bytes()))


def suite_of(plugin: Plugin | None, data: dict[str, Any]) -> Suite:
    """Without a game, the file's outline stands for it."""
    suite = Suite(plugin, data["boards"], []) if plugin else OutlinedSuite(data)
    suite.vectors, suite.made_with = [Vector(**vector) for vector in data["vectors"]], data["made_with"]
    if told := data.get("strength"):
        suite.strength = Strength(**told | {"left": [Left(**it) for it in told["left"]]})
    return suite


def asked_again(vector: Vector, oracle: Oracle) -> Iterator[Vector]:
    """The answers of an edition to one of its original's questions. One that stays keeps its words."""
    game, mixes = oracle.game, oracle.mixes
    lists = {
        name: [it for it in values if it in mixes.having[name]] for name, values in vector.readings.items()
    }
    with suppress(BadInput):  # it may have pieces that the edition does not
        state = game.read_position(vector.position)
        among = mixes.product(lists) & oracle.validity(state)[vector.is_study]
        if vector.action is None:
            answers = [oracle.legal_vector(state, *it) for it in oracle.legal_sets(state, among)]
        else:
            action = game.parse_action(vector.action)
            answers = [
                oracle.action_vector(state, action, *it) for it in oracle.findings(state, action, among)
            ]
        for new in answers:
            if _says_the_same(vector, new):
                rules = [it for it in vector.rules if it not in game.rules.changed]
                rules = new.rules if new.illegal else [*dict.fromkeys((*rules, *new.rules))]
                new = new._replace(sentence=vector.sentence, rules=rules)
            yield new._replace(tags=[STUDY, *new.tags]) if vector.is_study else new


def _says_the_same(old: Vector, new: Vector) -> bool:
    """State comes at the end of a position."""
    is_alike = (old.illegal, old.actions, old.ending) == (new.illegal, new.actions, new.ending)
    return is_alike and f"{new.result} ".startswith(f"{old.result} ")
