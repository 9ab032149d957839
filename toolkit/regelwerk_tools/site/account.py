"""All that the pages say of one game, gathered from the specification, the code and the solver's results."""

import inspect
import sys
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

import regelwerk
from regelwerk.spec import Rule, parse_readings
from regelwerk_proofs import stored_needs
from regelwerk_proofs.theorem import theorems_of
from regelwerk_tools.site.examples import Example, empty_boards, example_of, played, scenarios, showpiece
from regelwerk_tools.site.notes import notes_of
from regelwerk_tools.site.results import COMPARISONS, PROOFS, REFRESH


class Code(NamedTuple):
    file: str
    text: str


class Verdict(NamedTuple):
    """`needs` is None where the rules that the theorem rests on are not known."""

    id: str
    topic: str
    statement: str
    status: str
    scope: str
    reason: str | None
    assumes: list[str]
    lemmas: tuple[str, ...]
    is_in_steps: bool
    needs: list[str] | None
    example: Example | None
    counterexample: Example | None
    outside_scope: dict[str, Example | None]
    code: Code


class Parting(NamedTuple):
    """One action under the default and another value. `game` is the address of a game that parts them."""

    sides: tuple[Example, Example]
    kind: str
    size: int
    is_smallest: bool
    board: str | None
    game: str | None
    length: int

    def results(self) -> list[str]:
        """Of each side's next position, the parts in which the two differ."""
        left, right = (side.after.position_text.split() for side in self.sides)
        return [
            " ".join(part for part in one if part not in other)
            for one, other in ((left, right), (right, left))
        ]


class Account:
    def __init__(self, name: str) -> None:
        self.name, self.game = name, regelwerk.load(name)
        self.spec, self.notes = self.game.spec, notes_of(name)
        self.scenarios, self.boards = scenarios(name), empty_boards(name)
        self.start = Example(self.game, self.game.start())
        self.showpiece = showpiece(name)
        self.comparisons = COMPARISONS.results(name)
        self._needs = _needs_of(name)
        self.knows_needs = bool(self._needs["theorems"])
        self.redundant: list[str] = self._needs["redundant"]

    def scenario(self, id: str) -> Example:
        return self.scenarios[f"{self.name}.{id}"]

    def examples(self, rule: Rule) -> list[Example]:
        return [example for example in self.scenarios.values() if example.rule == rule.id]

    def pair(self, rule: Rule) -> tuple[Example, Example]:
        """The rule's first legal and first illegal example."""
        legal = next(example for example in self.examples(rule) if not example.refusal)
        if not rule.refuses:
            return legal, self.scenarios[self.notes["borrowed"][rule.id]]
        return legal, next(example for example in self.examples(rule) if example.refusal == rule.id)

    def code(self, rule: Rule) -> Code:
        return _code(self.game.rules.function(rule.id))

    def resting_on(self, rule: Rule) -> list[Verdict]:
        return [verdict for verdict in self.verdicts if rule.id in (verdict.needs or ())]

    @cached_property
    def verdicts(self) -> list[Verdict]:
        found = PROOFS.results(self.name)

        def shown(data: dict[str, Any] | None) -> Example | None:
            return example_of(self.name, data) if data else None

        return [
            Verdict(
                id=id,
                topic=theorem.holds.__module__.rpartition(".")[2],
                statement=theorem.statement,
                lemmas=theorem.lemmas,
                is_in_steps=theorem.proof is not None,
                needs=self._needs["theorems"].get(id, {}).get("needs"),
                code=_code(theorem.holds),
                outside_scope={name: shown(data) for name, data in found[id]["outside_scope"].items()},
                example=shown(found[id]["example"]),
                counterexample=shown(found[id]["counterexample"]),
                **{key: found[id][key] for key in ("status", "scope", "reason", "assumes")},
            )
            for id, theorem in theorems_of(self.name).items()
        ]

    def parting(self, change: str) -> Parting | None:
        found = self.comparisons[change]
        if not found["differ"]:
            return None
        default, other = (
            example_of(self.name, found | {"readings": one}) for one in ({}, parse_readings(change))
        )
        actions = found["game"] or ""
        game = played(other.game, actions) if actions else None
        facts = (found[key] for key in ("kind", "size", "smallest", "board"))
        return Parting._make(((default, other), *facts, game, len(actions.split())))


def _needs_of(game: str) -> dict[str, Any]:
    """Stale ones are left out: they could be wrong, and a build cannot wait for new ones."""
    if not stored_needs.is_stale(game):
        return stored_needs.stored(game)
    print(
        f"The site will not say which rules the theorems of {game} rest on; run: {REFRESH}", file=sys.stderr
    )
    return {"theorems": {}, "redundant": []}


def _code(function: Callable[..., Any]) -> Code:
    """The function's source, followed by that of the functions of its own module that it calls."""
    module = function.__module__
    named = (function.__globals__.get(name) for name in _names(function.__code__))
    helpers = [one for one in named if isinstance(one, FunctionType) and one.__module__ == module]
    shown: list[Callable[..., Any]] = [function, *helpers]
    text = "\n\n".join(map(inspect.getsource, dict.fromkeys(shown)))
    return Code(module.replace(".", "/") + ".py", text)


def _names(code: Any) -> list[str]:
    """The global names that compiled code uses, those in its generator expressions included."""
    return [
        *code.co_names,
        *(name for inner in code.co_consts if inspect.iscode(inner) for name in _names(inner)),
    ]
