"""Examples: a position and an action, judged by the model, drawn, and ready to open in the playground."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

from markupsafe import Markup

import regelwerk
from regelwerk import Game
from regelwerk.records import read_record
from regelwerk.shipped import ROOT, SPEC
from regelwerk.spec import Text, read_data
from regelwerk_tools import diagrams, playground
from regelwerk_tools.site.notes import notes_of


@dataclass(frozen=True)
class Example:
    game: Game[Any, Any]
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

    def under(self, reading: str, value: str) -> Self:
        return replace(self, game=self.game.with_readings({reading: value}))

    def why(self, lang: str) -> str:
        """What the referee says of an illegal action."""
        said = self.game.explain(self.state, self.action, self.refusal or "").text[lang]
        return said.rstrip(".") + "."

    def open_questions(self) -> list[str]:
        """The readings of the example's rule that can reverse its verdict, or that are all of that rule."""
        rule = self.game.spec.rules[self.rule]
        return [name for name in rule.readings if rule.standing == ["reading"] or self._hangs_on(name)]

    def _hangs_on(self, reading: str) -> bool:
        others = (self.under(reading, value) for value in self.game.spec.readings[reading].values)
        return any(bool(other.refusal) != bool(self.refusal) for other in others)

    def svg(self, lang: str, *, styled: bool = False, **options: Any) -> Markup:
        rule = self.refusal
        faults = self.game.explain(self.state, self.action, rule).places if rule else ()
        return Markup(
            diagrams.svg(self.game, self.state, self.action, faults, lang, styled=styled, **options)
        )


def example_of(game: str, data: Mapping[str, Any]) -> Example:
    """From a scenario, or from anything else with its keys `position`, `action`, `readings` and `board`."""
    loaded = regelwerk.load(game, data.get("readings"), board=data.get("board"))
    action = loaded.parse_action(data["action"]) if data.get("action") else None
    told = {key: data[key] for key in ("id", "rule", "sentence") if key in data}
    return Example(loaded, loaded.parse_position(data["position"]), action, **told)


def played(game: Game[Any, Any], actions: str) -> str:
    """The playground's address for a game from the start."""
    return playground.address(game, game.start(), map(game.parse_action, actions.split()))


@cache
def scenarios(game: str) -> dict[str, Example]:
    return {data["id"]: example_of(game, data) for data in read_data(game, "scenarios.toml")["scenarios"]}


def showpiece(name: str) -> Example:
    """A telling moment of the game's example record."""
    game, wanted = regelwerk.load(name), notes_of(name)["showpiece"]
    state = game.start()
    for typed in read_record(ROOT / "examples" / "records" / f"{name}.txt").actions():
        action = game.parse_action(typed.text)
        if game.format_action(action) == wanted:
            return Example(game, state, action)
        state = game.apply(state, action)
    raise regelwerk.BadInput(f"the showpiece {wanted} is not played in the example record of {name}")


def empty_boards(game: str) -> dict[str, Example]:
    """Each shipped board by name, the default first. A fixed board goes by its game's name."""
    default = regelwerk.load(game)
    first = (default.board_content() or {"name": game})["name"]
    others = sorted({file.stem for file in (SPEC / game).glob("boards/*.toml")} - {first})
    games = {first: default} | {name: regelwerk.load(game, board=name) for name in others}
    return {name: Example(loaded, None) for name, loaded in games.items()}
