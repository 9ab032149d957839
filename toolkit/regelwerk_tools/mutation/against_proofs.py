"""Runs the mutants against the prover, to find the lines that no theorem constrains.

Proving everything of each mutant would take hours. So the theorems are first run where the mutant goes astray
in a vector. A valid position in which one is false is a counterexample, and no proof of it can exist.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any, Literal, NamedTuple

from regelwerk import BadInput, HouseRuleWarning, InvalidGame, load
from regelwerk.game.edition import edition_of
from regelwerk.game.game import AnyGame
from regelwerk.game.play import Code
from regelwerk.game.values import Action, Position
from regelwerk_proofs.pool import Pool
from regelwerk_proofs.prover.cache import Settings
from regelwerk_proofs.prover.jobs import Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.obligations import POSITION, START, cases_of
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.run import Run
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.conformance.plan import Selection, plan
from regelwerk_tools.faults.equivalence import Prover
from regelwerk_tools.faults.mutants import Mutant
from regelwerk_tools.mutation.planting import edition_with_fault, mutants_in_force, planted
from regelwerk_tools.suites.store import usual_suite
from regelwerk_tools.testing.failures import step_of
from regelwerk_tools.testing.properties import Properties

Fate = Literal["refuted", "unproved", "equivalent", "survived"]
_MOST_LEADS = 12


class Result(NamedTuple):
    """What became of a mutant. `theorem` is the one that is no longer proved."""

    mutant: Mutant
    fate: Fate
    theorem: str = ""

    @property
    def rule(self) -> str | None:
        """The rule whose own function was changed."""
        rules = load(self.mutant.plugin).rules
        added = {it.allows.__name__: it.id for it in rules.added}
        implied = dict.fromkeys(("winner", "is_draw"), rules.plugin.id("end"))
        asked = {it.__name__: rules.plugin.id(id) for id, it in rules.game.askers.items()}
        named = {it.function_name: it.id for it in rules.spec.rules.values()}
        return (implied | asked | named | added).get(self.mutant.function)


def coverage(
    problem: Problem,
    proved: Sequence[Name],
    run: Run,
    reporter: Reporter = SILENT,
    *,
    by_solver: bool = False,
) -> list[Result]:
    """Tries each mutant against the theorems and claims that are `proved` without it.

    With `by_solver`, the prover must find each counterexample itself, which takes ten times as long.
    """
    game = problem.load()
    if game.rules.without and not game.rules.files:
        raise BadInput("--coverage plants faults in a game's rules or in house rules; leave out --without")
    settled = problem._replace(plugin=edition_of(game), without=(), house_rules=(), readings=(), board=None)
    usual_suite(settled.plugin, reporter)  # made once, for all workers
    # As in `prove`, a claim or a theorem begins in its plain form.
    names = tuple(Name("claim" if it.file else "theorem", it.id, it.file) for it in proved)
    # A planted fault changes the code, and not its files.
    trial = (settled, names, run.cache and run.cache._replace(by_source=False), by_solver)
    mutants, results = mutants_in_force(settled.plugin), []
    with Pool(run.jobs) as pool, reporter.progress(f"Mutants of {game.name}", len(mutants)) as advance:
        futures = (pool.submit(_judged, trial, it) for it in mutants)
        for future in [*futures] if run.jobs > 1 else futures:
            results.append(future.result())
            advance()
    return results


def _judged(trial: tuple[Any, ...], mutant: Mutant) -> Result:
    judge = _judge(*trial)
    with warnings.catch_warnings(action="ignore", category=HouseRuleWarning):
        try:
            return Result(mutant, *judge.fate(mutant))
        except BadInput:  # `prove` would stop with this message
            return Result(mutant, "unproved", mutant.plugin.id("never-faults"))


class _Lead(NamedTuple):
    """A position of a vector with an action or none, and what the real rules make of them."""

    game: AnyGame
    board: Any
    state: Position | None
    action: Action | None
    seen: object = None

    def seen_by(self, code: Code) -> object:
        setting, state, action = self.game.setting, self.state, self.action
        with suppress(Exception):
            if state is None:
                state = code.start(setting, *self.game.start_arguments)
            elif action is not None:
                if refusal := code.refusal(setting, state, action):
                    return refusal
                state = code.successor(setting, state, action)
            return state, code.ending(setting, state)
        return None


class _Judge:
    def __init__(
        self, problem: Problem, names: tuple[Name, ...], cache: Settings | None, by_solver: bool
    ) -> None:
        self.cache, self.by_solver = cache, by_solver
        self.problem, self.names, self.prover = problem, names, Prover(problem.plugin, {})
        suite, self.quick, self.slow = usual_suite(problem.plugin), list[_Lead](), list[_Lead]()
        for check in plan(suite, Selection(breadth="pairs", study=True)):
            game, vector = check.model, check.vector
            board, state = vector.board and suite.boards[vector.board], game.parse_position(vector.position)
            if problem.players not in (None, len(game.colours_in(state))):
                continue
            if vector.kind == "start":
                self.quick.append(_Lead(game.seated(vector.players, vector.first), board, None, None))
            if vector.kind == "legal":
                self.slow += (
                    _Lead(game, board, state, it)
                    for it in game.rules.code.actions_to_try(game.setting, state)
                )
            if vector.action and vector.illegal:
                self.quick.append(_Lead(game, board, state, game.parse_action(vector.action)))
            for ply in vector.played:
                leads = self.slow if vector.kind == "game" else self.quick
                leads.append(_Lead(game, board, state, game.parse_action(ply["action"])))
                state = game.parse_position(ply["result"])
            self.quick.append(_Lead(game, board, state, None))
        for leads in (self.quick, self.slow):
            leads[:] = (it._replace(seen=it.seen_by(it.game.rules.code)) for it in leads)

    def fate(self, mutant: Mutant) -> tuple[Fate, str]:
        changed = load(edition_with_fault(mutant)) if mutant.plugin.terms.house_rules else None
        code = changed.rules.code if changed else mutant.code(is_checked=True)
        if theorem := self._refuted(mutant, code, self.quick):
            return "refuted", theorem
        is_dealt_alike = changed is None or changed.setting == self.prover.game.setting
        if is_dealt_alike and self.prover.equivalent(code, by_rule=False).how:
            return "equivalent", ""
        if theorem := self._refuted(mutant, code, self.slow):
            return "refuted", theorem
        with planted(mutant) as plugin:
            tasks = [(self.problem._replace(plugin=plugin), name) for name in self.names]
            load(plugin)  # a mutant that is refused as it loads has no counterexample
            try:
                findings = Run(cache=self.cache).findings(tasks, lambda it: it.verdict.status == "refuted")
            except InvalidGame:  # the prover has run its code into an error
                return "refuted", plugin.id("never-faults")
        if findings and findings[-1].verdict.status == "refuted":
            return "refuted", findings[-1].name.id
        failed = (it.name.id for it in findings if it.verdict.status != "proved")
        return ("unproved", theorem) if (theorem := next(failed, None)) else ("survived", "")

    def _refuted(self, mutant: Mutant, code: Code, leads: list[_Lead]) -> str | None:
        """A theorem that fails where the mutant goes astray."""
        astray = [*islice((it for it in leads if it.seen_by(code) != it.seen), _MOST_LEADS)]
        if not astray:
            return None
        with planted(mutant) as plugin:
            problem = self.problem._replace(plugin=plugin)
            properties = Properties(load(plugin), ())
            broken = (it for lead in astray for it in islice(self._broken(problem, properties, lead), 1))
            # That no move exists is slow to show, so the solver gets a pass last.
            for name, cases in (
                sorted(set(broken), key=lambda it: ("pass" in it[1], it)) if self.by_solver else broken
            ):
                if not self.by_solver or Refute(problem, name, cases, small=False).run(False).example:
                    return plugin.id("stays-valid") if name.kind == "condition" else name.id
        return None

    def _broken(
        self, problem: Problem, properties: Properties, lead: _Lead
    ) -> Iterator[tuple[Name, tuple[str, ...]]]:
        """The theorems and conditions that the faulty rules break at this point, each with its cases."""
        old, world, id = lead.game, problem.session.world, problem.plugin.id
        game = load(problem.plugin, old.readings, board=lead.board).seated(len(old.colours), old.first)
        kinds = tuple(
            it for it in world.actions if lead.action is not None and properties.is_of_kind(it, lead.action)
        )
        cases, proved = (
            kinds or ((START,) if lead.state is None else (POSITION,)),
            {it.id for it in self.names if not it.file},
        )
        with suppress(Exception):  # a theorem or a condition that fails is left to the prover
            if lead.state is not None and not game.is_valid(game.setting, lead.state):
                return
            try:
                step = step_of(game, game.start() if lead.state is None else lead.state, lead.action)
                game.rules.code.shown(game.setting, step.state)
            except Exception:
                if lead.state is not None and id("never-faults") in proved:
                    yield Name("theorem", id("never-faults")), kinds or (*world.actions,)
                return
            for it in (Name("theorem", it) for it in properties.theorems if it in proved):
                name = (
                    it._replace(kind="inductive theorem")
                    if properties.is_of_games(it.resolve(problem))
                    else it
                )
                if cases[0] in cases_of(problem, theorem := name.resolve(problem)) and properties.refuted(
                    theorem, step
                ):
                    yield name, cases
            if (
                step.after
                and id("stays-valid") in proved
                and (condition := game.broken_condition(step.after))
            ):
                yield Name("condition", condition.id), cases


_judge = lru_cache(maxsize=2)(_Judge)
