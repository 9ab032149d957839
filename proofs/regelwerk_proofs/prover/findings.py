"""A verdict as users get it: with its theorem's words, its scope, and examples in the notation."""

from typing import Any, NamedTuple

from regelwerk.game import AnyGame
from regelwerk.records import game_as_json
from regelwerk.spec import format_readings
from regelwerk.text import in_words
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import Example, Played
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import Theorem
from regelwerk_proofs.prover.verdicts import Verdict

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
    problem: Problem
    name: Name
    verdict: Verdict

    @property
    def theorem(self) -> Theorem:
        return self.name.resolve(self.problem)

    @property
    def scope(self) -> str:
        problem, theorem, world = self.problem, self.theorem, self.problem.session.world
        parts = [_SPEAKS_OF[theorem.about] + (", and every start" if theorem.at_start else "")]
        if self.name.given:
            parts = ["by induction from the start, given " + ", ".join(self.name.given)]
        if theorem.about != "exhaustive":
            parts += [self._readings(), world.scope()]
        if problem.without:
            parts.append("without " + ", ".join(problem.without))
        if problem.plugin.terms.file:
            parts.append(f"in the edition {problem.plugin.name}")
        if problem.house_rules:
            parts.append(f"under the house rules in {in_words([it.name for it in problem.house_rules])}")
        return "; ".join(parts)

    def _readings(self) -> str:
        world = self.problem.session.world
        limits = [format_readings(world.fixed)] if world.fixed else []
        limits += [
            f"{name}={' or '.join(values)}"
            for name, values in self.theorem.only.items()
            if name not in world.fixed
        ]
        return "all readings" + (" with " + " and ".join(limits) if limits else "")

    @property
    def is_given_up(self) -> bool:
        """Whether the edition breaks this theorem on purpose."""
        return self.name.id in self.problem.plugin.terms.gives_up

    def game_of(self, example: Example) -> AnyGame:
        return self.problem.load(example.readings, board=example.board)

    def data(self) -> dict[str, Any]:
        """What `prove --json` says of it."""
        verdict, theorem = self.verdict, self.theorem
        conditions = self.problem.session.world.conditions
        return {
            "id": self.name.id,
            "game": self.problem.plugin.name,
            "statement": theorem.statement,
            "status": verdict.status,
            "given_up": self.is_given_up,
            "scope": self.scope,
            "reason": verdict.reason or None,
            "assumes": [condition.id for condition in conditions if condition.id in verdict.assumed],
            "lemmas": [],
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
            data["game"] = game_as_json(game, played.start, played.actions)
        return data
