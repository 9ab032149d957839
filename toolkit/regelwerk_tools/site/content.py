"""All that the pages say of one game, gathered from the specification, the code and the solver's results."""

import inspect
from collections.abc import Callable
from functools import cached_property
from types import FunctionType
from typing import Any, NamedTuple

import regelwerk
from regelwerk.plugin import Plugin
from regelwerk.spec import Rule, parse_readings
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_tools.progress import SILENT, Reporter
from regelwerk_tools.site.examples import (
    Example,
    empty_boards,
    example_of,
    notes_of,
    played,
    scenarios,
    showpiece,
)
from regelwerk_tools.site.results import COMPARISONS, NEEDS, PROOFS, REFRESH


class Code(NamedTuple):
    file: str
    text: str


class Divergence(NamedTuple):
    """One action under the default and another value. `game` is the address of a game that parts them."""

    sides: tuple[Example, Example]
    kind: str
    size: int
    is_smallest: bool
    board: str | None
    game: str | None
    length: int

    def results(self) -> list[str]:
        """Gives the parts of each side's next position in which the two differ."""
        left, right = (side.after.position_text.split() for side in self.sides)
        return [
            " ".join(part for part in one if part not in other)
            for one, other in ((left, right), (right, left))
        ]


class GameContent:
    def __init__(self, plugin: Plugin, reporter: Reporter = SILENT) -> None:
        self.plugin, self.name, self.game = plugin, plugin.name, regelwerk.load(plugin)
        self.spec, self.notes = plugin.spec, notes_of(plugin)
        self.scenarios, self.boards = scenarios(plugin), empty_boards(plugin)
        self.start = Example(self.game, self.game.start())
        self.showpiece = showpiece(plugin)
        self.comparisons, self._proofs = (
            COMPARISONS.results(plugin, reporter),
            PROOFS.results(plugin, reporter),
        )
        # Stale needs could be wrong, and a build cannot wait for new ones.
        self._needs = NEEDS.shipped(plugin) or {"theorems": {}, "redundant": []}
        self.knows_needs = bool(self._needs["theorems"])
        self.redundant: list[str] = self._needs["redundant"]
        if not self.knows_needs:
            reporter.note(
                f"the site will not say which rules the theorems of {self.name} rest on; run: {REFRESH}"
            )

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

    def resting_on(self, rule: Rule) -> list[dict[str, Any]]:
        return [verdict for verdict in self.verdicts if rule.id in (verdict["needs"] or ())]

    @cached_property
    def verdicts(self) -> list[dict[str, Any]]:
        """Lists the theorems with their stored verdicts. `needs` is None where it is not known."""

        def shown(data: dict[str, Any] | None) -> Example | None:
            return example_of(self.plugin, data) if data else None

        return [
            {
                **self._proofs[id],
                "id": id,
                "topic": theorem.holds.__module__.rpartition(".")[2],
                "statement": theorem.statement,
                "is_in_steps": theorem.proof is not None,
                "needs": self._needs["theorems"].get(id, {}).get("needs"),
                "code": _code(theorem.holds),
                "outside_scope": {name: shown(it) for name, it in self._proofs[id]["outside_scope"].items()},
                **{key: shown(self._proofs[id][key]) for key in ("example", "counterexample")},
            }
            for id, theorem in theorems_of(self.plugin).items()
        ]

    def divergence(self, change: str) -> Divergence | None:
        found = self.comparisons[change]
        if not found["differ"]:
            return None
        default, other = (
            example_of(self.plugin, found | {"readings": one}) for one in ({}, parse_readings(change))
        )
        actions = found["game"]["actions"] if found["game"] else []
        game = played(other.game, actions) if actions else None
        facts = (found[key] for key in ("kind", "size", "smallest", "board"))
        return Divergence._make(((default, other), *facts, game, len(actions)))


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
