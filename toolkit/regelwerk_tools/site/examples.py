"""Examples: a position and an action, judged by the model, drawn, and ready to open in the playground."""

import re
from collections.abc import Iterator, Mapping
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
from regelwerk_tools.suites.vector import Vector


@dataclass(frozen=True)
class Example:
    game: AnyGame
    state: Any
    action: Any = None
    id: str = ""
    rule: str = ""
    sentence: Text | None = None
    # The actions that led to the position, if it is from a game.
    history: tuple[Any, ...] = ()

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
    def is_playable(self) -> bool:
        """Whether the playground has its board."""
        return not self.game.board or self.game.board_content() is not None

    @property
    def outcome(self) -> object:
        """What the action comes to, apart from the state that house rules add. None if it is refused."""
        if self.refusal:
            return None
        after = self.game.successor(self.state, self.action)
        return after[: len(self.game.plugin.position_type._fields)], self.game.status(after)

    @property
    def before(self) -> Self:
        return replace(self, action=None)

    @property
    def after(self) -> Self:
        state = self.game.apply(self.state, self.action)
        return replace(self, state=state, action=None, history=(*self.history, self.action))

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
        sentences = (it for it in re.split(r"(?<=\.) ", description) if self.position_text not in it)
        return [title.rpartition(": ")[2] + ".", *sentences]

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
    game = regelwerk.load(plugin)  # house rules may alter the board that is played on
    is_usual = not plugin.terms.board and (game.board is None or game.setting.board == game.board)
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


def small_board(plugin: Plugin) -> str | None:
    """The board for examples, if the usual one is too large to take in."""
    return None if plugin.terms.board else notes_of(plugin).get("small_board")


def vector_examples(plugin: Plugin, reporter: Reporter, rule: str | None = None) -> Iterator[Example]:
    """The vectors with one action, or those of one rule: small ones under the default readings first."""
    mixes, suite = plugin.mixes, usual_suite(plugin, reporter)

    def rank(vector: Vector) -> tuple[object, ...]:
        is_unshipped = vector.board not in shipped_boards(plugin)
        return not mixes.product(vector.readings) & 1, is_unshipped, bool(vector.tags), len(vector.position)

    for vector in sorted((it for it in suite.vectors if it.action), key=rank):
        if rule is None or rule in vector.rules or (rule == plugin.id("end") and any(vector.ending)):
            readings, board = (
                mixes.first(mixes.product(vector.readings)),
                suite.boards.get(vector.board or ""),
            )
            data = {"position": vector.position, "action": vector.action}
            yield example_of(plugin, data | {"readings": readings, "board": board})


@cache
def in_edition(plugin: Plugin, id: str) -> Example | None:
    """A scenario's position and action, whatever an edition makes of them, if it has that position."""
    old = scenarios(plugin.original)[id]
    readings = old.game.readings | dict(plugin.terms.readings)
    try:
        game = regelwerk.load(plugin, readings, board=old.game.board_content())
    except regelwerk.BadInput:  # it settles another board, and its rules hold on this one too
        game = regelwerk.load(plugin, readings).on_board(old.game.board)
    try:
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
