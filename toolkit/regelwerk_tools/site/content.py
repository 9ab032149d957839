"""All that the pages say of one game, gathered from the specification, the code and the solver's results."""

import inspect
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from textwrap import dedent
from types import FunctionType
from typing import Any, NamedTuple

import regelwerk
from regelwerk.game.house_rules import told_by
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import Reading, Rule, parse_readings, read_data
from regelwerk.language.source import is_ours
from regelwerk.shipped import DOCS
from regelwerk.translations import LANGUAGES, Text
from regelwerk_proofs.prover.problem import Problem
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.proofs.proving import tasks_for
from regelwerk_tools.site import playground
from regelwerk_tools.site.examples import (
    Example,
    empty_boards,
    example_of,
    from_vectors,
    in_edition,
    notes_of,
    scenarios,
    showpiece,
)
from regelwerk_tools.site.results import COMPARISONS, NEEDS, PROOFS, REFRESH


class Code(NamedTuple):
    file: str
    text: str


class Divergence(NamedTuple):
    """One action under the default and another value. `actions` are a game that parts them, if any."""

    sides: tuple[Example, Example]
    kind: str
    size: int
    is_smallest: bool
    board: str | None
    actions: list[str]

    @property
    def address(self) -> str:
        game = self.sides[1].game
        return playground.address(game, game.start(), map(game.parse_action, self.actions))

    def results(self, lang: str) -> list[str]:
        """Says what holds after the action on each side, and not on the other."""
        left, right = (side.after.told(lang) for side in self.sides)
        return [
            " ".join(it for it in one if it not in other) for one, other in ((left, right), (right, left))
        ]

    @property
    def is_pass(self) -> bool:
        """Whether the action moves nothing, so that only what follows it can be pictured."""
        return self.sides[0].action_text == "pass"


class GameContent:
    def __init__(self, plugin: Plugin, reporter: Reporter = SILENT) -> None:
        self.plugin, self.name, self.game = plugin, plugin.name, regelwerk.load(plugin)
        self.spec, self.notes = plugin.spec, notes_of(plugin)
        self.original, self.settled = plugin.original.spec, dict(plugin.terms.readings)
        self.is_edition = plugin.original is not plugin
        self.scenarios, self.boards = scenarios(plugin), empty_boards(plugin)
        self.start = Example(self.game, self.game.start())
        self._reporter = reporter
        self._proofs = PROOFS.results(plugin, reporter)
        self.comparisons = COMPARISONS.results(plugin, reporter)
        # Stale needs could be wrong, and a build cannot wait for new ones.
        self._needs = NEEDS.shipped(plugin) or {"theorems": {}, "redundant": []}
        self.knows_needs = bool(self._needs["theorems"])
        self.redundant: list[str] = self._needs["redundant"]
        if plugin.is_shipped and not self.knows_needs:
            reporter.note(
                f"the site will not say which rules the theorems of {self.name} rest on; run: {REFRESH}"
            )

    @cached_property
    def showpiece(self) -> Example:
        return showpiece(self.plugin)

    @property
    def languages(self) -> tuple[str, ...]:
        """English, and German if every rule is told in it. A house rule may lack it."""
        rules = self.original.rules.values()
        is_told = all(rule.statement["de"] != rule.statement["en"] for rule in rules)
        is_own = any(rule.id.partition(".")[2] not in ("start", "end") for rule in rules)
        return LANGUAGES if is_told and is_own else LANGUAGES[:1]

    @property
    def open_readings(self) -> list[Reading]:
        return [it for it in self.spec.readings.values() if it.id not in self.settled]

    @property
    def house_rules(self) -> list[Rule]:
        return [rule for rule in self.spec.rules.values() if rule.standing == ["house"]]

    @property
    def states(self) -> list[tuple[str, Text, Code]]:
        """Each part that house rules add to a position: its key, what it means, and its function."""
        written = [(it.key, vars(it.update)["unchecked"]) for it in self.game.rules.states]
        return [(key, told_by(function)[1], _code(function)) for key, function in written]

    @property
    def answers(self) -> list[tuple[Text, Example]]:
        """Questions that players dispute, each with the example that answers it."""
        asked = ((question, in_edition(self.plugin, id)) for id, question in self.notes["disputes"].items())
        return [(question, example) for question, example in asked if example]

    def scenario(self, id: str) -> Example:
        return self.scenarios[self.plugin.id(id)]

    def examples(self, rule: Rule) -> list[Example]:
        return [example for example in self.scenarios.values() if example.rule == rule.id]

    def pair(self, rule: Rule) -> list[Example]:
        """The rule's first legal and first illegal example. Vectors stand in for missing scenarios."""
        is_own = rule.standing != ["house"]
        if borrowed := is_own and self.scenarios.get(self.notes["borrowed"].get(rule.id)):
            return [*self._first(rule, legal=True), borrowed]
        if rule.id in self.game.rules.game.sets_up:
            return [self.start]
        return self._first(rule, legal=True) + (self._first(rule, legal=False) if rule.refuses else [])

    def _first(self, rule: Rule, *, legal: bool) -> list[Example]:
        written = [it for it in self.examples(rule) if it.refusal == (None if legal else rule.id)]
        found = (
            written[0]
            if written
            else from_vectors(self.plugin, rule.id, legal=legal, reporter=self._reporter)
        )
        return [found] if found else []

    def code(self, rule: Rule) -> Code | None:
        """The rule's function. In a derived game `end` has none, but follows from two others."""
        rules = self.game.rules
        if rule.function_name == "end" not in rules.written:
            return _code(*(rules.written[name] for name in ("winner", "is_draw") if name in rules.written))
        is_written = rule.function_name in rules.written or rule.id not in self.original.rules
        return _code(rules.function(rule.id)) if is_written else None

    def resting_on(self, rule: Rule) -> list[dict[str, Any]]:
        return [verdict for verdict in self.verdicts if rule.id in (verdict["needs"] or ())]

    @cached_property
    def verdicts(self) -> list[dict[str, Any]]:
        """Lists the theorems with their stored verdicts. `needs` is None where it is not known."""

        def shown(data: dict[str, Any] | None) -> Example | None:
            return example_of(self.plugin, data) if data else None

        def title(name: str) -> str:
            return str(titles.get(name, re.sub("[-_]", " ", name).capitalize()))

        titles = read_data(DOCS / "templates" / "theorems.toml") | self.notes.get("theorems", {})
        theorems = {
            name.id: name.resolve(problem) for problem, name in tasks_for(Problem(self.plugin), (), ())
        }
        return [
            {
                **self._proofs[id],
                "is_given_up": id in self.plugin.terms.gives_up,
                "id": id,
                "title": title(id.rpartition(".")[2]),
                "topic": theorem.topic or "claims",
                "statement": theorem.statement,
                "needs": self._needs["theorems"].get(id, {}).get("needs"),
                "code": _code(theorem.source or vars(theorem.holds).get("written", theorem.holds)),
                "outside_scope": {name: shown(it) for name, it in self._proofs[id]["outside_scope"].items()},
                **{key: shown(self._proofs[id][key]) for key in ("example", "counterexample")},
            }
            for id, theorem in theorems.items()
        ]

    def divergence(self, change: str) -> Divergence | None:
        found = self.comparisons[change]
        if "position" not in found:
            return None
        default, other = (
            example_of(self.plugin, found | {"readings": one}) for one in ({}, parse_readings(change))
        )
        actions = found["game"]["actions"] if found["game"] else []
        facts = (found[key] for key in ("kind", "size", "smallest", "board"))
        divergence = Divergence._make(((default, other), *facts, actions))
        if divergence.kind == "outcome" and default.ends_game and other.ends_game:
            # What differs no longer matters there, so a scenario shows it better.
            pairs = ((it, it.under(*change.split("="))) for it in self.scenarios.values())
            sides = next(filter(_part_and_go_on, pairs), None)
            return divergence._replace(sides=sides, size=0) if sides else divergence
        return divergence


def _part_and_go_on(sides: tuple[Example, Example]) -> bool:
    if sides[0].game.changed_readings or any(it.action is None or it.refusal or it.ends_game for it in sides):
        return False
    return bool(sides[0].after.state != sides[1].after.state)


def _code(*functions: Callable[..., Any]) -> Code:
    """The functions' source, followed by that of the functions of their own module that they call."""
    first = functions[0]
    named = (one.__globals__.get(name) for one in functions for name in _names(one.__code__))
    helpers = [one for one in named if isinstance(one, FunctionType) and one.__module__ == first.__module__]
    shown: list[Callable[..., Any]] = [*functions, *helpers]
    text = "\n\n".join(dedent(inspect.getsource(it)) for it in dict.fromkeys(shown))
    file = first.__code__.co_filename
    return Code(first.__module__.replace(".", "/") + ".py" if is_ours(file) else Path(file).name, text)


def _names(code: Any) -> list[str]:
    """The global names that compiled code uses, those in its generator expressions included."""
    return [
        *code.co_names,
        *(name for inner in code.co_consts if inspect.iscode(inner) for name in _names(inner)),
    ]
