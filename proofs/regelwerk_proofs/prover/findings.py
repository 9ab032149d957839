"""A verdict as users get it: with its theorem's words, its scope, and examples in the notation."""

from typing import Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.spec import format_readings
from regelwerk.records.records import game_as_json
from regelwerk.text import dashed, in_words
from regelwerk_proofs.prover.lemmas import pasted
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import Example, Played
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.sampling import Tested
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


class Undecided(NamedTuple):
    """A case of a theorem or a condition, with the files, lines and percentages that make up its query."""

    id: str
    case: str
    lines: tuple[tuple[str, int, int], ...]


class Finding(NamedTuple):
    problem: Problem
    name: Name
    verdict: Verdict
    is_cached: bool = False
    # What is known of a theorem that is unknown.
    undecided: tuple[Undecided, ...] = ()
    tested: Tested | None = None

    @property
    def theorem(self) -> Theorem:
        return self.name.resolve(self.problem)

    @property
    def scope(self) -> str:
        problem, theorem, world = self.problem, self.theorem, self.problem.session.world
        longest = world.longest() if theorem.about == "actions" else ""
        is_narrowed = theorem.on and set(theorem.on) != set(world.actions)
        kinds = f" of the kind {in_words([*map(dashed, theorem.on or ())], 'or')}" if is_narrowed else ""
        parts = [_SPEAKS_OF[theorem.about] + kinds + longest]
        if theorem.premise:
            parts[0] += f" where {theorem.premise}"
        if theorem.at_start:
            parts[0] += ", and every start"
        if self.name.given or self.name.lemmas:
            given = [
                *(it.id for it in self.name.given),
                *(["the lemmas that were found"] if self.name.lemmas else []),
            ]
            parts = ["by induction from the start, given " + ", ".join(given)]
        if theorem.about != "exhaustive":
            parts += [self._readings(), world.scope()]
        if problem.without:
            parts.append("without " + ", ".join(problem.without))
        if problem.plugin.terms.file:
            parts.append(f"in the edition {problem.plugin.name}")
        if problem.house_rules:
            parts.append(f"under the house rules in {in_words([it.name for it in problem.house_rules])}")
        return "; ".join(parts)

    @property
    def lemmas(self) -> list[str]:
        """The lemmas that were found, each as code for the file of claims."""
        written = vars(self.theorem.holds).get("written")
        return pasted(self.problem.plugin, written, self.name.lemmas) if written else []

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

    @property
    def is_as_wanted(self) -> bool:
        return self.verdict.status == ("refuted" if self.is_given_up else "proved")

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
            "lemmas": self.lemmas,
            "cached": self.is_cached,
            "counterexample": self.example_data(verdict.counterexample, verdict.played),
            "example": self.example_data(verdict.example),
            "outside_scope": [
                {"reading": reading, "counterexample": self.example_data(example)}
                for reading, example in verdict.beyond.items()
            ],
        } | (self._what_is_left() if verdict.status == "unknown" else {})

    def _what_is_left(self) -> dict[str, Any]:
        undecided = [
            it._asdict()
            | {"lines": [{"file": file, "line": line, "percent": n} for file, line, n in it.lines]}
            for it in self.undecided
        ]
        tested = self.tested and {"cases": self.tested.cases, "games": self.tested.games}
        return {"undecided": undecided, "tested": tested}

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
