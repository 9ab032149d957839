"""A verdict as users get it: with its theorem's words, its scope, and examples in the notation."""

from __future__ import annotations

from typing import Any, NamedTuple

from regelwerk import Game
from regelwerk.spec import format_readings
from regelwerk_proofs.names import Name
from regelwerk_proofs.obligations import Example, Played
from regelwerk_proofs.question import Question
from regelwerk_proofs.theorem import Theorem
from regelwerk_proofs.verdicts import Verdict

_SPEAKS_OF = {
    "invariant": "by induction from the start",
    "validity": "by induction from the start",
    "legal actions": "every valid position and legal action",
    "actions": "every valid position and well-formed action",
    "positions": "every valid position",
    "start": "every start",
    "exhaustive": "by going through every case",
}


class Finding(NamedTuple):
    question: Question
    name: Name
    verdict: Verdict

    @property
    def theorem(self) -> Theorem:
        return self.name.resolve(self.question)

    @property
    def scope(self) -> str:
        question, theorem, world = self.question, self.theorem, self.question.stage.world
        parts = [_SPEAKS_OF[theorem.about] + (", and every start" if theorem.at_start else "")]
        if self.name.given:
            parts = ["by induction from the start, given " + ", ".join(self.name.given)]
        if theorem.about != "exhaustive":
            parts += [self._readings(), world.scope()]
        if question.without:
            parts.append("without " + ", ".join(question.without))
        if question.house_rules:
            parts.append(f"under the house rules in {question.house_rules.name}")
        parts += [
            f"given a lemma that is argued and not solved: {lemma.rstrip('.')}" for lemma in theorem.lemmas
        ]
        return "; ".join(parts)

    def _readings(self) -> str:
        world = self.question.stage.world
        limits = [format_readings(world.fixed)] if world.fixed else []
        limits += [
            f"{name}={' or '.join(values)}"
            for name, values in self.theorem.only.items()
            if name not in world.fixed
        ]
        return "all readings" + (" with " + " and ".join(limits) if limits else "")

    def game_of(self, example: Example) -> Game[Any, Any]:
        return self.question.load(example.readings, board=example.board)

    def data(self) -> dict[str, Any]:
        """What `prove --json` says of it."""
        verdict, theorem = self.verdict, self.theorem
        conditions = self.question.stage.world.conditions
        return {
            "id": self.name.id,
            "game": self.question.game,
            "statement": theorem.statement,
            "status": verdict.status,
            "scope": self.scope,
            "reason": verdict.reason or None,
            "assumes": [condition.id for condition in conditions if condition.id in verdict.assumed],
            "lemmas": list(theorem.lemmas),
            "counterexample": self.example_data(verdict.counterexample, verdict.played),
            "example": self.example_data(verdict.example),
            "outside_scope": [
                {"reading": reading, "counterexample": self.example_data(example)}
                for reading, example in verdict.beyond.items()
            ],
        }

    def example_data(self, example: Example | None, played: Played | None = None) -> dict[str, Any] | None:
        if example is None:
            return None
        game = self.game_of(example)
        data: dict[str, Any] = {
            "position": game.format_position(example.position),
            "action": None if example.action is None else game.format_action(example.action),
            "readings": example.readings,
            "board": game.board_content(),
        }
        if example.fault:
            data["fault"] = example.fault
        if played:
            data["game"] = {
                "start": game.format_position(played.start),
                "actions": [game.format_action(action) for action in played.actions],
            }
        return data
