"""All that the pages say of one game, gathered from the specification, the code and the solver's results."""

import inspect
import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate, islice
from pathlib import Path
from textwrap import dedent
from types import FunctionType
from typing import Any, NamedTuple

import regelwerk
from regelwerk.game.game import AnyGame
from regelwerk.game.house_rules import told_by
from regelwerk.game.linking import names_in
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import Reading, Rule, parse_readings, read_data
from regelwerk.game.values import Function
from regelwerk.language.source import is_ours
from regelwerk.shipped import DOCS
from regelwerk.translations import LANGUAGES, Text
from regelwerk_proofs.prover.problem import Problem
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.coverage.branches import observable_rules
from regelwerk_tools.proofs.proving import tasks_for
from regelwerk_tools.site import playground
from regelwerk_tools.site.changes import Changes, as_printed
from regelwerk_tools.site.examples import (
    Example,
    empty_boards,
    example_of,
    in_edition,
    notes_of,
    scenarios,
    showpiece,
    vector_examples,
)
from regelwerk_tools.site.played import from_play
from regelwerk_tools.site.results import COMPARISONS, NEEDS, PROOFS, REFRESH


class Line(NamedTuple):
    """A game from the start: how many actions it has, and its address in the playground."""

    length: int
    address: str


class Code(NamedTuple):
    file: str
    text: str


class Failure(NamedTuple):
    """Where a theorem fails, and the house rules that decide there. `line` is a game that gets there."""

    example: Example
    house_rules: list[Rule]
    line: Line | None


class Divergence(NamedTuple):
    """One action under the default and another value. `line` is a game that parts them, if any."""

    sides: tuple[Example, Example]
    kind: str
    size: int
    is_smallest: bool
    board: str | None
    line: Line | None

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
        self._reporter, self.changes, self.notes = reporter, Changes(plugin, reporter), notes_of(plugin)
        self.spec, self.house_rules = self.changes.spec, self.changes.house_rules
        self.original, self.settled = plugin.original.spec, dict(plugin.terms.readings)
        self.is_edition = plugin.original is not plugin
        self.scenarios, self.boards = scenarios(plugin), empty_boards(plugin)
        self.start = Example(self.game, self.game.start())
        self._proofs = PROOFS.results(plugin, reporter)
        self.comparisons = COMPARISONS.results(plugin, reporter)
        # Stale needs could be wrong, and a build cannot wait for new ones.
        self._needs = NEEDS.shipped(plugin) or {"theorems": {}, "redundant": []}
        self.knows_needs = bool(self._needs["theorems"])
        self.redundant: list[str] = self._needs["redundant"]
        if plugin.stored("results") and not self.knows_needs:
            reporter.note(
                f"the site will not say which rules the theorems of {self.name} rest on; run: {REFRESH}"
            )
        self.pictured = {id: self._pictured(rule) for id, rule in self.spec.rules.items()}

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

    def house_rules_on(self, *ids: str) -> list[Rule]:
        """The house rules that take the place of these rules, or touch them."""
        touching = [it for id in ids for it in self.changes.touching(id)]
        return [it for it in self.house_rules if it.id in ids or it in touching]

    @property
    def states(self) -> list[tuple[str, Text, Code]]:
        """Each part that house rules add to a position: its key, what it means, and its function."""
        written = [(it.key, vars(it.update)["unchecked"]) for it in self.game.rules.states]
        return [(key, told_by(function)[1], _code(function)) for key, function in written]

    @cached_property
    def asked(self) -> dict[str, Text]:
        """For the search: how players ask for each rule and reading."""
        pages = self.plugin.manifest.pages
        return read_data(pages / "asked.toml") if pages else {}

    @cached_property
    def answers(self) -> list[tuple[Text, Example, str]]:
        """Questions that players dispute, each with the example and the rule that answer it."""
        found = []
        for id, question in self.notes["disputes"].items():
            printed, here = scenarios(self.plugin.original)[id], in_edition(self.plugin, id)
            if here is None:
                continue
            if self.changes.holds(id):
                found.append((question, printed if self.originally(here) else here, printed.rule))
            else:
                found.append((question, here, here.refusal or here.rule))
        return found

    def ids(self, names: str) -> list[str]:
        return [*map(self.plugin.id, names.split())]

    def holds(self, names: str) -> bool:
        """Whether these rules and scenarios are right in this edition as the original words them."""
        return all(map(self.changes.holds, self.ids(names)))

    def scenario(self, id: str) -> Example:
        """A scenario for the lesson. If an edition cannot play it as it is told, it is the original's."""
        here = in_edition(self.plugin, id := self.plugin.id(id))
        return here if here and not self.originally(here) else scenarios(self.plugin.original)[id]

    def is_overturned(self, example: Example) -> bool:
        """Whether one of the original's scenarios comes to something else in this edition."""
        return bool(example.id) and not self.changes.holds(example.id)

    def instead_of(self, example: Example, house_rules: list[Rule]) -> Example | None:
        """A case of one of these house rules, if a scenario no longer shows what it is meant to."""
        cases = map(self.changes.case, house_rules if self.is_overturned(example) else ())
        return next(filter(None, cases), None)

    @property
    def untied_house_rules(self) -> list[Rule]:
        """The house rules that neither take the place of a printed rule nor touch one."""
        tied = self.house_rules_on(*self.original.rules)
        return [it for it in self.house_rules if it not in tied]

    def examples(self, rule: Rule) -> list[Example]:
        """A rule's scenarios. Those of the original do not speak of a house rule that takes its place."""
        printed = {} if self.changes.holds(rule.id) else scenarios(self.plugin.original)
        own = (it for it in self.scenarios.values() if it.rule == rule.id)
        return [it for it in own if it.id not in printed or it.sentence != printed[it.id].sentence]

    def _pictured(self, rule: Rule) -> list[Example]:
        """The examples that a rule's pictures show: a legal one, and an illegal one if the rule refuses."""
        if rule in self.house_rules and rule.id not in self.game.rules.game.sets_up:
            case = self.changes.case(rule)
            others = [it for it in self.examples(rule) if not case or bool(it.refusal) != bool(case.refusal)]
            return [case, *others[:1]] if case else others[:2]
        if self.changes.holds(rule.id) and (
            borrowed := self.scenarios.get(self.notes["borrowed"].get(rule.id))
        ):
            return [*self._first(rule, legal=True), borrowed]
        if rule.id in self.game.rules.game.sets_up:
            return [self.start]
        return self._first(rule, legal=True) + (self._first(rule, legal=False) if rule.refuses else [])

    def _first(self, rule: Rule, *, legal: bool) -> list[Example]:
        refusal = None if legal else rule.id
        return [*islice((it for it in self._candidates(rule, legal=legal) if it.refusal == refusal), 1)]

    def _candidates(self, rule: Rule, *, legal: bool) -> Iterator[Example]:
        """Scenarios; then a moment of a real game; and last vectors, whose positions may never arise."""
        yield from self.examples(rule)
        if self.plugin.terms.board:  # the original's scenarios may all be on other boards
            printed = (it for it in scenarios(self.plugin.original).values() if it.rule == rule.id)
            here = (in_edition(self.plugin, it.id) for it in printed if self._agrees_with(it, rule))
            yield from (it for it in here if it and not self.originally(it))
        if rule.id in observable_rules(self.game.rules):
            yield from filter(None, [from_play(self.plugin, rule, legal=legal)])
            if not self.plugin.original.stored("vectors"):  # whose scenarios show all that can be shown
                yield from vector_examples(self.plugin, self._reporter, rule.id)

    def _agrees_with(self, scenario: Example, rule: Rule) -> bool:
        """Whether a scenario of the original is told under the answers that this edition settles."""
        return all(scenario.game.readings[id] == it for id, it in self.settled.items() if id in rule.readings)

    def shows_result(self, example: Example, rule: Rule) -> bool:
        """Whether a second picture shows what comes of an action, since that is what its caption tells."""
        if example.refusal:
            return False
        is_unseen = example.ends_game and not self.plugin.has("diagram")  # ours draw the piece as landed
        return is_unseen or len(self.pictured[rule.id]) == 1 or self.originally(example) == "went_otherwise"

    def originally(self, example: Example) -> str | None:
        """The key of the words for what the original makes of an action, if that is something else."""
        old = as_printed(example)
        if old is None or old.outcome == example.outcome:
            return None
        return "was_illegal" if old.refusal else "was_legal" if example.refusal else "went_otherwise"

    def code(self, rule: Rule) -> Code | None:
        """The rule's function. `end` may have none, and follow from two others."""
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
                "example": shown(self._proofs[id]["example"]),
                "failure": self._failure(self._proofs[id]["counterexample"]),
            }
            for id, theorem in theorems.items()
        ]

    def _failure(self, data: Mapping[str, Any] | None) -> Failure | None:
        if data is None:
            return None
        example = example_of(self.plugin, data)
        plies, line = _replayed(example.game, data.get("game"))
        # If the last position does not tell, a house rule has led to it.
        blamed = map(self.changes.breaking, (example, *reversed(plies)))
        return Failure(example, next(filter(None, blamed), []), line)

    def divergence(self, change: str) -> Divergence | None:
        """Where two answers part: in a real game, unless the game's editor wants the smallest positions."""
        found = self.comparisons[change]
        if "position" not in found:
            return None
        default, other = (
            example_of(self.plugin, found | {"readings": one}) for one in ({}, parse_readings(change))
        )
        plies, line = _replayed(other.game, found["game"])
        if plies and not self.plugin.has("pages"):
            both = zip(_replayed(default.game, found["game"])[0], plies, strict=True)
            count, (ours, theirs) = next(it for it in enumerate(both, 1) if _part(*it[1]))
            line = _replayed(other.game, found["game"] | {"actions": found["game"]["actions"][:count]})[1]
            kind = "legality" if ours.refusal or theirs.refusal else "outcome"
            return Divergence((ours, theirs), kind, 0, False, found["board"], line)
        facts = (found[key] for key in ("kind", "size", "smallest", "board"))
        divergence = Divergence._make(((default, other), *facts, line))
        if divergence.kind == "outcome" and default.ends_game and other.ends_game:
            # What differs no longer matters there, so a scenario shows it better.
            pairs = ((it, it.under(*change.split("="))) for it in self.scenarios.values())
            sides = next(filter(_part_and_go_on, pairs), None)
            return divergence._replace(sides=sides, size=0) if sides else divergence
        return divergence


def _replayed(game: AnyGame, played: Mapping[str, Any] | None) -> tuple[list[Example], Line | None]:
    """Each position of a stored game with its action. The last action may be illegal."""
    if played is None:
        return [], None
    start, actions = game.read_position(played["start"]), [*map(game.parse_action, played["actions"])]
    states = accumulate(actions[:-1], game.successor, initial=start)
    plies = [Example(game, state, action) for state, action in zip(states, actions, strict=False)]
    return plies, Line(len(actions), playground.address(game, start, actions))


def _part(one: Example, other: Example) -> bool:
    return one.outcome != other.outcome or (not one.refusal and one.after.state != other.after.state)


def _part_and_go_on(sides: tuple[Example, Example]) -> bool:
    if sides[0].game.changed_readings or any(it.action is None or it.refusal or it.ends_game for it in sides):
        return False
    return bool(sides[0].after.state != sides[1].after.state)


def _code(*functions: Function) -> Code:
    """The functions' source, followed by that of the functions of their own module that they call."""
    first = functions[0]
    named = (one.__globals__.get(name) for one in functions for name in names_in(one))
    helpers = [one for one in named if isinstance(one, FunctionType) and one.__module__ == first.__module__]
    shown: list[Function] = [*functions, *helpers]
    text = "\n\n".join(dedent(inspect.getsource(it)) for it in dict.fromkeys(shown))
    file = first.__code__.co_filename
    return Code(first.__module__.replace(".", "/") + ".py" if is_ours(file) else Path(file).name, text)
