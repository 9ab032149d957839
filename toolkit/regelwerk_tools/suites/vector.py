"""A vector, and a game's suite of them. `spec/vectors/README.md` describes each key."""

from typing import Any, Literal, NamedTuple

from regelwerk import load
from regelwerk.game.game import AnyGame
from regelwerk.game.play import Ending
from regelwerk.game.plugin import Plugin

Kind = Literal["start", "legal", "result", "illegal", "game"]
KINDS: tuple[Kind, ...] = ("start", "result", "illegal", "legal", "game")
STUDY, PLANTED = "study", "planted"


class Left(NamedTuple):
    """A planted fault that no vector exposes, and that is not proved to be harmless."""

    file: str
    line: int
    change: str


class Strength(NamedTuple):
    """What became of the faults that were planted in the rules while a suite was made."""

    planted: int
    exposed: int
    equivalent: int
    left: list[Left]

    def as_json(self) -> dict[str, Any]:
        return self._asdict() | {"left": [it._asdict() for it in self.left]}

    def __str__(self) -> str:
        said = f"{self.exposed:,} of {self.planted:,} planted faults are exposed"
        return f"{said}, {self.equivalent:,} are proved to change nothing, and {len(self.left):,} are left"


class Vector(NamedTuple):
    id: str
    kind: Kind
    sentence: str
    rules: list[str]
    tags: list[str]
    readings: dict[str, list[str]]
    position: str
    board: str | None = None
    players: int | None = None
    first: str | None = None
    action: str | None = None
    actions: list[str] | None = None
    result: str | None = None
    illegal: str | None = None
    plies: list[dict[str, str]] | None = None
    winner: str | None = None
    draw: bool = False
    winners: list[str] | None = None

    @property
    def ending(self) -> Ending:
        return Ending(self.winner, self.draw, tuple((self.winners or ())[1:]))

    @property
    def is_study(self) -> bool:
        return STUDY in self.tags

    @property
    def played(self) -> list[dict[str, str]]:
        """The legal actions that the vector plays, each with its result."""
        single = [{"action": self.action, "result": self.result}] if self.action and self.result else []
        return self.plies or single

    @property
    def size(self) -> tuple[int, ...]:
        """Sorts first what is easiest to take in: one action before many, then few pieces and steps."""
        many = {"legal": 1, "game": 2}.get(self.kind, 0)
        clutter = self.position.count(",") + 2 * (self.action or "").count("-")
        return many, clutter, len(self.action or self.actions or self.plies or ())

    def as_json(self) -> dict[str, Any]:
        keys = {key: value for key, value in self._asdict().items() if value is not None and key != "draw"}
        return keys if self.kind in ("start", "illegal") else keys | self.ending.data()


class Suite:
    """A game's vectors, with the content of each board that they name, and their seed and count."""

    has_rules = True

    def __init__(
        self,
        plugin: Plugin,
        boards: dict[str, dict[str, Any]],
        vectors: list[Vector],
        made_with: dict[str, int] | None = None,
        strength: Strength | None = None,
    ) -> None:
        self.plugin, self.game, self.mixes = plugin, plugin.name, plugin.mixes
        self.boards, self.vectors, self.made_with, self.strength = boards, vectors, made_with, strength
        self._models: dict[object, AnyGame] = {}

    def model(self, board: str | None, mix: dict[str, str] | None = None) -> AnyGame:
        """Our own implementation, on one of the boards."""
        key = (board, *(mix or {}).values())
        if key not in self._models:
            self._models[key] = (
                self.model(board).with_readings(mix)
                if mix
                else load(self.plugin, board=None if board is None else self.boards[board])
            )
        return self._models[key]
