"""Finds a game from the start in which a refuted theorem fails. A solver's position may never arise."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Position
from regelwerk.records.records import game_as_json
from regelwerk_proofs.prover import obligations
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.obligations import Obligation, cases_of, offered, run_plainly
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.verdicts import GAME_EFFORT
from regelwerk_proofs.search import game_reaching, seatings_toward
from regelwerk_proofs.symbolic.terms import not_
from regelwerk_tools.faults.material import material_of
from regelwerk_tools.site.changes import differs, disputed
from regelwerk_tools.site.examples import Example
from regelwerk_tools.site.played import moments


def counterexample_in_a_game(finding: Finding) -> dict[str, Any] | None:
    """A counterexample as `prove --json` has it, at the end of a game if one is found."""
    verdict = finding.verdict
    if verdict.played:
        return finding.example_data(verdict.played.end, verdict.played)
    if (near := verdict.counterexample) is None:
        return None
    found = Example(finding.game_of(near), near.position, near.action)
    if near.is_start:
        return _data(found, near.position)
    fails = _test(finding, found)
    searched = (_searched(it, fails) for it in chain([found], _with_real_pieces(finding, near)))
    reached = next(filter(fails, _met_in_play(found)), None) or next(filter(None, searched), None)
    return _data(reached, reached.game.start()) if reached else finding.example_data(near)


def _met_in_play(near: Example) -> Iterator[Example]:
    """The positions of some games; or, if `near` has an action, those that the house rules decide there."""
    for moment in moments(near.game.plugin):
        if near.action is not None:
            yield from disputed(moment)
        else:
            yield moment.after


def _with_real_pieces(finding: Finding, near: obligations.Example) -> Iterator[Example]:
    """Asks the solver for counterexamples that lack no piece, as a smallest one does."""
    plugin, theorem = finding.problem.plugin, finding.theorem
    if not plugin.has("material") or theorem.about == "validity":
        return
    players = len(finding.game_of(near).colours_in(near.position))
    problem = finding.problem._replace(
        board=near.board, readings=tuple(near.readings.items()), players=players
    )
    for case in cases_of(problem, theorem):
        wanted = Obligation(problem, theorem, case, problem.session.conditions)
        is_real = wanted.ask(material_of(plugin).is_real).holds
        query = [*wanted.premises, wanted.runs, not_(wanted.claim), is_real]
        values = problem.session.solve(
            query, replay=partial(_is_counterexample, wanted), effort=EFFORT // 4
        ).values
        if values and (found := wanted.replayed(values, holds=False)):
            yield Example(finding.game_of(found), found.position, found.action)


def _is_counterexample(wanted: Obligation, values: Any) -> bool:
    return wanted.replayed(values, holds=False) is not None


def _searched(near: Example, fails: Callable[[Example], bool]) -> Example | None:
    """Steers toward a position, until its action breaks the theorem. The default readings come first."""
    usual = near.game.with_readings(near.game.spec.mix({}))
    for readings in [usual, near.game] if near.game.changed_readings else [usual]:
        game = readings.seated(**seatings_toward(readings, near.state, GAME_EFFORT)[0][0])

        def is_goal(state: Position, game: AnyGame = game) -> bool:
            there = Example(game, state, near.action)
            return (near.action is None or differs(there)) and fails(there)

        if line := game_reaching(game, is_goal, near=near.state, effort=GAME_EFFORT):
            return Example(game, line.after, near.action, history=line.actions)
    return None


def _data(example: Example, start: Position) -> dict[str, Any]:
    game, last = example.game, [] if example.action is None else [example.action]
    return {
        "position": example.position_text,
        "action": example.action_text if last else None,
        "readings": game.readings,
        "board": game.board_content(),
        "game": game_as_json(game, start, [*example.history, *last]),
    }


def _test(finding: Finding, near: Example) -> Callable[[Example], bool]:
    """Makes a function that runs the theorem on an example with the same kind of action as `near`."""
    theorem, world = finding.theorem, finding.problem.session.world
    unknowns = finding.verdict.counterexample.unknowns if finding.verdict.counterexample else {}

    def fails(example: Example) -> bool:
        game, refusal = example.game, example.refusal
        if (refusal and theorem.about != "actions") or type(example.action) is not type(near.action):
            return False
        after = None if refusal or example.action is None else example.after.state
        if theorem.about == "validity":
            return after is not None and not game.is_valid(game.setting, after)
        values = {"position": example.state, "action": example.action, "after": after, "refusal": refusal}
        return run_plainly(theorem, {**offered(game, world), **unknowns, **values}) == (False, "")

    return fails
