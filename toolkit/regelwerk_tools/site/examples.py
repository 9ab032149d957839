"""Examples: a position and an action, judged by the model, drawn, and ready to open in the playground."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self
from xml.etree import ElementTree

from markupsafe import Markup

import regelwerk
from regelwerk.game.boards import shipped_boards
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import read_data
from regelwerk.records.records import read_record
from regelwerk.shipped import ROOT
from regelwerk.translations import Text
from regelwerk_tools import diagrams
from regelwerk_tools.common.progress import Reporter
from regelwerk_tools.site import playground
from regelwerk_tools.suites.scenarios import agreed_scenarios
from regelwerk_tools.suites.store import usual_suite


@dataclass(frozen=True)
class Example:
    game: AnyGame
    state: Any
    action: Any = None
    id: str = ""
    rule: str = ""
    sentence: Text | None = None

    @property
    def refusal(self) -> str | None:
        return None if self.action is None else self.game.refusal(self.state, self.action)

    @property
    def action_text(self) -> str:
        return self.game.format_action(self.action)

    @property
    def position_text(self) -> str:
        return self.game.format_position(self.state)

    @property
    def address(self) -> str:
        return playground.address(self.game, self.state, [] if self.action is None else [self.action])

    @property
    def before(self) -> Self:
        return replace(self, action=None)

    @property
    def after(self) -> Self:
        return replace(self, state=self.game.apply(self.state, self.action), action=None)

    @property
    def instead(self) -> Self:
        """The same position, with an action that is legal in it."""
        return replace(self, action=next(iter(self.game.legal_actions(self.state)), None))

    @property
    def ends_game(self) -> bool:
        return not self.game.legal_actions(self.after.state)

    def told(self, lang: str) -> list[str]:
        """The sentences in which its picture is described: what is due, and then where everything stands."""
        title, description = (it.text or "" for it in ElementTree.fromstring(self.svg(lang))[:2])
        return [title.rpartition(": ")[2] + ".", *re.split(r"(?<=\.) ", description)]

    def under(self, reading: str, value: str) -> Self:
        return replace(self, game=self.game.with_readings({reading: value}))

    def why(self, lang: str) -> str:
        """What the referee says of an illegal action."""
        said = self.game.explain(self.state, self.action, self.refusal or "").text[lang]
        return said.rstrip(".") + "."

    def open_questions(self) -> list[str]:
        """The readings of the example's rule that can reverse its verdict, or that are all of that rule."""
        rule = self.game.spec.rules[self.rule]
        open_ones = (name for name in rule.readings if len(self.game.spec.readings[name].values) > 1)
        return [name for name in open_ones if rule.standing == ["reading"] or self._hangs_on(name)]

    def _hangs_on(self, reading: str) -> bool:
        others = (self.under(reading, value) for value in self.game.spec.readings[reading].values)
        return any(bool(other.refusal) != bool(self.refusal) for other in others)

    def svg(self, lang: str, *, styled: bool = False, **options: Any) -> Markup:
        return Markup(diagrams.picture(self.game, self.state, self.action, lang, styled=styled, **options))


@cache
def notes_of(plugin: Plugin) -> dict[str, Any]:
    """The editorial choices for a game's pages."""
    if plugin.manifest.pages is None:
        return {
            "pieces": Text("pieces", "Spielsteine"),
            "disputes": {},
            "borrowed": {},
            "on_paper": None,
        }
    is_usual = not plugin.terms.board and plugin.id("deal") not in regelwerk.load(plugin).rules.redefined
    return read_data(plugin.manifest.pages / "notes.toml") | ({} if is_usual else {"on_paper": None})


def example_of(plugin: Plugin, data: Mapping[str, Any]) -> Example:
    """Reads anything with the keys `position`, `action`, `readings` and `board`."""
    loaded = regelwerk.load(plugin, data.get("readings"), board=data.get("board"))
    action = loaded.parse_action(data["action"]) if data.get("action") else None
    told = {key: data[key] for key in ("id", "rule", "sentence") if key in data}
    return Example(loaded, loaded.read_position(data["position"]), action, **told)


@cache
def scenarios(plugin: Plugin) -> dict[str, Example]:
    return {
        it.id: Example(it.game, it.state, it.action, it.id, it.rule, it.sentence)
        for it in agreed_scenarios(plugin)
    }


def from_vectors(plugin: Plugin, rule: str, *, legal: bool, reporter: Reporter) -> Example | None:
    """The smallest vector that shows a rule kept or broken, under the default readings if there is one."""
    mixes, shown, suite = plugin.mixes, [], usual_suite(plugin, reporter)
    for vector in suite.vectors:
        is_ending = rule == plugin.id("end") and any(vector.ending)
        if (
            (vector.kind == "result" and (rule in vector.rules or is_ending))
            if legal
            else vector.illegal == rule
        ):
            box = mixes.product(vector.readings)
            data = vector._asdict() | {"readings": mixes.first(box), "rule": rule, "sentence": Text("")}
            data["board"] = suite.boards.get(vector.board or "")
            is_unshipped = vector.board not in shipped_boards(plugin)
            rank = (not _is_new(plugin, data), not box & 1, is_unshipped, bool(vector.tags))
            shown.append(((*rank, len(vector.position)), data))
    return example_of(plugin, min(shown, key=lambda it: it[0])[1]) if shown else None


def _is_new(plugin: Plugin, vector: Mapping[str, Any]) -> bool:
    """Whether a vector shows a change: the original game comes to something else there."""
    if plugin.original is plugin:
        return False
    new = example_of(plugin, vector)
    old = regelwerk.load(plugin.original, new.game.readings, board=new.game.board_content())
    state = old.position_type(*new.state[: len(old.position_type._fields)])
    if new.refusal or old.broken_condition(state) or old.refusal(state, new.action):
        return True
    after, usual = new.after.state, old.successor(state, new.action)
    return (after[: len(usual)], new.game.status(after)) != (usual, old.status(usual))


def in_edition(plugin: Plugin, id: str) -> Example | None:
    """A scenario's position and action, whatever an edition makes of them, if it has that position."""
    old = scenarios(plugin.original)[id]
    try:
        game = regelwerk.load(
            plugin, old.game.readings | dict(plugin.terms.readings), board=old.game.board_content()
        )
        return replace(old, game=game, state=game.parse_position(old.position_text))
    except regelwerk.BadInput:
        return None


def showpiece(plugin: Plugin) -> Example:
    """A telling moment of the game's example record."""
    game, wanted = regelwerk.load(plugin), notes_of(plugin)["showpiece"]
    state = game.start()
    for typed in read_record(ROOT / "examples" / "records" / f"{plugin.name}.txt").actions():
        action = game.parse_action(typed.text)
        if game.format_action(action) == wanted:
            return Example(game, state, action)
        state = game.apply(state, action)
    raise regelwerk.BadInput(f"the showpiece {wanted} is not played in the example record of {plugin.name}")


def empty_boards(plugin: Plugin) -> dict[str, Example]:
    """Each shipped board by name, the default first. A fixed board goes by its game's name."""
    if not plugin.has("diagram") and not plugin.definition.places:
        return {}
    games = {name: regelwerk.load(plugin, board=name) for name in shipped_boards(plugin)}
    return {
        name: Example(game, None) for name, game in (games or {plugin.name: regelwerk.load(plugin)}).items()
    }
