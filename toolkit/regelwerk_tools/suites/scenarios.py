"""Reads a game's `scenarios.toml`: positions and actions, with the outcomes that the rules demand."""

import re
from functools import cache
from typing import Any, NamedTuple

from regelwerk import BadInput, InvalidGame, MalformedText, load
from regelwerk.game.game import AnyGame
from regelwerk.game.play import Ending
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import data_in, entry_label, lines_of, located_entry, text_at, typed_value
from regelwerk.game.values import Action, Position
from regelwerk.text import TextFile, check_format, checked_table, choose, in_words, located, printable, quoted
from regelwerk.translations import Text

FORMAT = 1
_MOST_NAMED = 20
_TEXTS = ("id", "rule", "action", "position", "board", "result", "illegal", "winner")


class Scenario(NamedTuple):
    """`game` has its board and readings. It expects `result` and `ending`, or else the refusal `illegal`."""

    id: str
    rule: str
    sentence: Text
    game: AnyGame
    board: str | None
    state: Position
    action: Action
    result: Any
    illegal: str | None
    ending: Ending
    place: str

    def contradiction(self, game: AnyGame | None = None) -> str | None:
        """How the game departs from this scenario, if it does."""
        game = game or self.game
        state = game.position_type(*self.state)
        rule = game.refusal(state, self.action)
        after = None if rule else game.successor(state, self.action)
        got = (rule, after, Ending(None) if after is None else game.ending(game.setting, after))
        # Of state that later house rules add, a scenario says nothing.
        result = self.result and game.position_type(*self.result, *(after or ())[len(self.state) :])
        wanted = (self.illegal, result, self.ending)
        if got == wanted:
            return None
        expected, given = _said(game, *wanted), _said(game, *got)
        if expected == given and after is not None:
            given += f", which differs in {differing_fields(result, after)} without the notation showing it"
        return f"it expects {expected}, but the rules give {given}"


def differing_fields(one: Position, other: Position) -> str:
    return in_words([name for name, a, b in zip(one._fields, one, other, strict=True) if a != b])


def _said(game: AnyGame, rule: str | None, after: Position | None, ending: Ending) -> str:
    if after is None:
        return f"a refusal under {rule}"
    return game.format_position(after) + (
        f", won by {ending.winner}" if ending.winner else ", drawn" if ending.draw else ""
    )


@cache
def scenarios_of(plugin: Plugin) -> tuple[Scenario, ...]:
    """A game's scenarios. An edition has its own, and those of its original that still hold."""
    if plugin.original is plugin:
        return _read(plugin, plugin.file("scenarios.toml"))
    own = _read(plugin, plugin.terms.scenarios)
    kept = (_under(plugin, it) for it in scenarios_of(plugin.original) if all(it.id != new.id for new in own))
    return (*own, *filter(None, kept))


def _under(edition: Plugin, scenario: Scenario) -> Scenario | None:
    """The scenario in an edition, unless that settles something else, or comes to another outcome."""
    old, settled = scenario.game, dict(edition.terms.readings)
    is_of_reading = settled.keys() & {*old.fixed_readings, *old.spec.rules[scenario.rule].readings}
    if any(old.readings[name] != settled[name] for name in is_of_reading):
        return None
    try:
        game = load(edition, old.readings | settled, board=old.board_content())
        state = game.parse_position(old.format_position(scenario.state))
    except BadInput:
        return None
    after = None if game.refusal(state, scenario.action) else game.successor(state, scenario.action)
    board = edition.default_board if edition.terms.board else scenario.board
    kept = scenario._replace(game=game, board=board, state=state, result=after)
    is_same = scenario.result == (after and after[: len(scenario.state)])
    return kept if is_same and not kept.contradiction() else None


def _read(plugin: Plugin, file: TextFile | None) -> tuple[Scenario, ...]:
    """Raises InvalidGame, naming the scenarios that cannot be read. A game need not have any."""
    if file is None:
        return ()
    load(plugin)  # a mistake in the rules is not the scenarios'
    content, lines, found = data_in(file), lines_of(file), dict[str, Scenario]()
    with located_entry(file, lines):
        check_format(content, FORMAT)
        entries = checked_table("key", content, ("format", "scenarios"), ("format",)).get("scenarios", [])
        if not isinstance(entries, list):
            raise MalformedText("each scenario begins with [[scenarios]], in double brackets")
    mistakes = []
    for entry in entries:
        try:
            with located_entry(file, lines), located(entry_label("scenario", entry)):
                scenario = _scenario(plugin, entry, file.name, lines)
                if found.setdefault(scenario.id, scenario) is not scenario:
                    raise MalformedText("two scenarios have this id")
        except InvalidGame as failure:
            mistakes.append(str(failure))
    if mistakes:
        more = [f"and {len(mistakes) - _MOST_NAMED} more scenarios"] if mistakes[_MOST_NAMED:] else []
        raise InvalidGame("\n".join((*mistakes[:_MOST_NAMED], *more)))
    return tuple(found.values())


def _scenario(plugin: Plugin, entry: object, path: str, lines: dict[str, int]) -> Scenario:
    data = checked_table(
        "key", entry, (*_TEXTS, "sentence", "readings", "draw", "winners"), (*_TEXTS[:3], "sentence")
    )
    for key in _TEXTS:
        if not isinstance(data.get(key, ""), str):
            raise MalformedText(f"{key} must be text in quotes")
    if not re.fullmatch(r"[a-z0-9][a-z0-9.-]{0,99}", data["id"]):
        raise MalformedText(
            f"{quoted(data['id'])} is no id: one has lower-case letters, digits, dots and dashes"
        )
    if ("result" in data) == ("illegal" in data) or type(data.get("draw", False)) is not bool:
        raise MalformedText(
            "it needs either a result, with any winner or draw = true, or the rule that makes it illegal"
        )
    game, spec = load(plugin, data.get("readings"), board=data.get("board")), plugin.spec
    winner = choose("colour", data["winner"], spec.colours) if "winner" in data else None
    winners = [choose("colour", it, spec.colours) for it in typed_value(data, "winners", list[str]())]
    return Scenario(
        plugin.id(data["id"].removeprefix(plugin.id(""))),
        spec.rule(data["rule"]).id,
        text_at(data, "sentence"),
        game,
        data.get("board", plugin.default_board),
        game.parse_position(data["position"]) if "position" in data else game.start(),
        game.parse_action(data["action"]),
        game.parse_position(data["result"]) if "result" in data else None,
        spec.rule(data["illegal"]).id if "illegal" in data else None,
        Ending(winner, data.get("draw", False), tuple(it for it in winners if it != winner)),
        path + (f", line {lines[data['id']]}" if data["id"] in lines else ""),
    )


def agreed_scenarios(plugin: Plugin) -> tuple[Scenario, ...]:
    """The scenarios, for what publishes them. Raises InvalidGame if the rules contradict one."""
    for scenario in scenarios_of(plugin):
        if said := scenario.contradiction():
            raise InvalidGame(
                printable(f"{scenario.place}: {scenario.id}: {said}; mend the one that is wrong")
            )
    return scenarios_of(plugin)
