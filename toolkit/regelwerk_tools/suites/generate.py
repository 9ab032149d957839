"""Makes a game's suite: scenarios, starts, whole games, each branch, and a vector for each planted fault."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice, zip_longest
from typing import Any

from regelwerk.game.boards import shipped_boards
from regelwerk.game.mixes import Mix
from regelwerk.game.plugin import Plugin
from regelwerk.game.values import Action, Position, Setting
from regelwerk.language.chance import Chance
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.coverage.steering import Ply, branches_of
from regelwerk_tools.faults.material import starts_otherwise
from regelwerk_tools.suites import budget as budgets
from regelwerk_tools.suites.budget import Budget
from regelwerk_tools.suites.choosing import Candidate, Coverage, fewest
from regelwerk_tools.suites.exposing import Case, Exposer, Question
from regelwerk_tools.suites.games import played_games, start_of, start_vectors
from regelwerk_tools.suites.oracle import Oracle, tracer_of
from regelwerk_tools.suites.scenarios import agreed_scenarios
from regelwerk_tools.suites.situations import Explorer
from regelwerk_tools.suites.stored import asked_again, stored_suite
from regelwerk_tools.suites.vector import KINDS, PLANTED, Suite, Vector

# After so many drawn vectors in a row that the suite has already, a small game is taken to have no more.
MOST_REPEATS = 2000


def generate(
    plugin: Plugin, seed: int = 0, count: int = 0, reporter: Reporter = SILENT, budget: Budget | None = None
) -> Suite:
    """Makes a game's suite, with `count` more vectors that are drawn at random."""
    budget = budget or budgets.USUAL
    maker, until = _Maker(plugin, seed, budget), budget.clock()
    with reporter.progress(
        f"Making vectors for {plugin.name}: positions", budget.plies + budget.changes
    ) as advance:
        maker.begin(partial(_is_before, until(0.3)))
        maker.explore(until, advance)
    with reporter.progress(f"Making vectors for {plugin.name}: faults", len(maker.exposer.faults)) as advance:
        strength = maker.exposer.run(until, advance)
    for oracle, mix, state, action in maker.exposer.needed:
        vector = oracle.widest_vector(state, action, mix)
        maker.keep([vector._replace(tags=[*vector.tags, PLANTED])])
    if strength.left and not _is_before(until(0.8)):
        reporter.note(f"the time for the vectors of {plugin.name} ran out, so another run may give others")
    if count:
        _add_drawn(maker, count, reporter)
    ordered = sorted(maker.vectors.values(), key=lambda vector: (KINDS.index(vector.kind), vector.id))
    return Suite(plugin, maker.suite.boards, ordered, {"seed": seed, "count": count}, strength)


def _is_before(moment: float) -> bool:
    return time.process_time() < moment


def _add_drawn(maker: "_Maker", count: int, reporter: Reporter) -> None:
    name, wanted, repeats = maker.plugin.name, len(maker.vectors) + count, 0
    with reporter.progress(f"Drawing vectors for {name}", count) as advance:
        for vector in maker.drawn():
            repeats = repeats + 1 if vector.id in maker.vectors else 0
            maker.keep([vector])
            advance(not repeats)
            if len(maker.vectors) == wanted or repeats == MOST_REPEATS:
                break
    if len(maker.vectors) < wanted:
        reporter.note(f"{name} is small: only {count - wanted + len(maker.vectors):,} more vectors turned up")


class _Maker:
    """Our own games keep their stored vectors, and their editions are asked the same questions."""

    def __init__(self, plugin: Plugin, seed: int, budget: Budget) -> None:
        self.plugin, self.seed, self.budget, self.mixes = plugin, seed, budget, plugin.mixes
        stored = stored_suite(plugin.original) if plugin.original.stored("vectors") else Suite(plugin, {}, [])
        self.stored = [it for it in stored.vectors if not (plugin.stored("vectors") and PLANTED in it.tags)]
        has_them = not (plugin.terms.board or starts_otherwise(plugin))
        self.suite = Suite(plugin, shipped_boards(plugin) | (stored.boards if has_them else {}), [])
        names: list[str | None] = [*self.suite.boards] or [None]
        self.oracles = {name: Oracle(self.suite.model(name), name) for name in names}
        self.usual, self.vectors = self.oracles[names[0]], dict[str, Vector]()
        self.exposer, self.tracer = Exposer(self.oracles.values(), budget), tracer_of(self.usual.game.rules)
        # Boards of the same name are the same, unless an edition has brought its own.
        self.stored = [
            it
            for it in self.stored
            if self.suite.boards.get(it.board or "") == stored.boards.get(it.board or "")
        ]

    def keep(self, vectors: Iterable[Vector]) -> None:
        for vector in vectors:
            self.vectors.setdefault(vector.id, vector)

    def begin(self, has_time: Callable[[], bool]) -> None:
        """Keeps what needs no search: the stored vectors, the scenarios, the starts, and whole games."""
        if self.plugin.stored("vectors"):
            self.keep(self.stored)
        for scenario in agreed_scenarios(self.plugin):
            vector = self.oracles[scenario.board].widest_vector(
                scenario.state, scenario.action, scenario.game.readings
            )
            rules = vector.rules if vector.illegal else list(dict.fromkeys((scenario.rule, *vector.rules)))
            self.keep([vector._replace(id=scenario.id, sentence=scenario.sentence["en"], rules=rules)])
        if self.plugin.stored("vectors"):
            return
        for oracle in self.oracles.values():
            for seating in self.plugin.spec.all_seatings():
                self.keep(start_vectors(oracle, seating))
            self._list(oracle, start_of(oracle, self.plugin.spec.all_seatings()[0]), oracle.game.readings)
        chance = Chance(self.plugin.name, "games", self.seed)
        self.keep(played_games(self.usual, chance, 2 * self.budget.plies, has_time))
        share = len(self.stored) * self.budget.plies // budgets.Budget().plies
        for vector in islice(_rule_by_rule(self.stored), share):
            if has_time():
                self.keep(asked_again(vector, self.oracles[vector.board]))

    def explore(self, until: Callable[[float], float], advance: Callable[[], None]) -> None:
        """Keeps a vector for each branch, and gives the exposer all that was tried."""
        asked = [*self._questions(self.vectors.values())]
        seeds = [(it.oracle, it.state) for it in asked]
        explorer = Explorer(
            [*self.oracles.values()], seeds, Chance(self.plugin.name, "situations", self.seed)
        )
        candidates, shown = list[Candidate](), Coverage()
        for question in asked:
            for it in self._candidates(
                question.oracle, question.state, question.action, self.mixes.matching(question.mix)
            ):
                shown.add(it.traits, it.box)
        for source, share in ((explorer.played, 0.45), (explorer.changed, 0.55)):
            for oracle, ply in source(self.budget, partial(_is_before, until(share))):
                for action, trace in ply.tried:
                    question = Question(oracle, ply.game.readings, ply.state, action)
                    self.exposer.add(Case(question, ply.game.setting), trace)
                candidates += self._news(oracle, ply)
                for state in () if self.stored else explorer.to_list(ply):
                    self._list(oracle, state, ply.game.readings)
                advance()
        for oracle, state, action, box, _ in fewest(candidates, shown):
            found = oracle.findings(state, action, oracle.validity(state)[0] | box)
            vectors = [oracle.action_vector(state, action, *it) for it in found if it[1] & box]
            self.keep(vectors)
            asked += self._questions(vectors)
        for question in asked:
            setting = self.suite.model(question.oracle.board, question.mix).setting
            self.exposer.add(
                Case(question, setting, is_asked=True), self.tracer.trace(setting, *question[2:])
            )

    def drawn(self) -> Iterator[Vector]:
        """Draws vectors without end: an action that play has tried, or now and then the legal set."""
        chance = Chance(self.plugin.name, "extras", self.seed)
        explorer = Explorer([*self.oracles.values()], (), chance)
        for ply in islice(explorer.steering.plies(), None, None, 2):
            action = None if chance.one_in(4) else chance.pick((ply.tried[0], ply.tried[-1]))[0]
            yield explorer.oracles[ply.game].widest_vector(ply.state, action, ply.game.readings)

    def _news(self, oracle: Oracle, ply: Ply) -> Iterator[Candidate]:
        """The stored vectors have the branches of their game."""
        for action, trace in () if self.plugin.stored("vectors") else ply.news:
            if trace.branches or not self.stored:
                among = oracle.real_under(ply.state, ply.game.readings)
                yield from self._candidates(oracle, ply.state, action, among)

    def _candidates(self, oracle: Oracle, state: Position, action: Action, among: int) -> Iterator[Candidate]:
        def traits(setting: Setting) -> tuple[Any, ...]:
            trace = self.tracer.trace(setting, state, action)
            broken = oracle.examine(setting, state, action).broken if trace.refusal else ()
            own = (
                [(trace.refusal, it) for it in trace.branches] if self.stored else branches_of(action, trace)
            )
            # What breaks several rules tests only their order. Alone it would let a port off that has one.
            shown = [broken] if broken[1:] else [(broken, oracle.board), *own]
            return (*shown,), (trace.refusal, trace.after, trace.ending)

        found = oracle.outcomes(traits, among)
        for (shown, outcome), some in found.items():
            # Where readings decide an action, each side of that is wanted, whichever branches it takes.
            others = [
                (outcome[0], it[0], it[2], _differing(outcome[1], it[1])) for _, it in found if it != outcome
            ]
            yield Candidate(oracle, state, action, some, (*shown, *others))

    def _list(self, oracle: Oracle, state: Position, mix: Mix) -> None:
        among = oracle.real_under(state, mix)
        self.keep(oracle.legal_vector(state, *it) for it in oracle.legal_sets(state, among))

    def _questions(self, vectors: Iterable[Vector]) -> Iterator[Question]:
        """What some vectors ask about single actions, each under its first mix."""
        for vector in vectors:
            if vector.action and not vector.is_study:
                oracle, mix = (
                    self.oracles[vector.board],
                    self.mixes.first(self.mixes.product(vector.readings)),
                )
                state, action = (
                    oracle.game.read_position(vector.position),
                    oracle.game.parse_action(vector.action),
                )
                yield Question(oracle, mix, state, action)


def _rule_by_rule(vectors: Iterable[Vector]) -> Iterator[Vector]:
    """Single questions, one about each rule and then a second, so that the first few cover them all."""
    about: dict[tuple[str, str], list[Vector]] = defaultdict(list)
    for vector in vectors:
        if vector.kind in ("result", "illegal", "legal"):
            about[vector.kind, vector.rules[0]].append(vector)
    return filter(None, chain.from_iterable(zip_longest(*about.values())))


def _differing(one: Any, other: Any) -> tuple[bool, ...]:
    """For each field, whether two results differ in it."""
    return tuple(a != b for a, b in zip(one or (), other or (), strict=False))
