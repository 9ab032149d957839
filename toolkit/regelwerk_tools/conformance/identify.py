"""Finds the readings that a port follows when it is given none."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from regelwerk import BadInput
from regelwerk.game.mixes import Mix
from regelwerk.game.values import Action, Position, Setting
from regelwerk_tools.conformance.judge import request_for
from regelwerk_tools.conformance.plan import Check, Selection
from regelwerk_tools.conformance.port import Breakdown, Message
from regelwerk_tools.conformance.run import Run
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.vector import Suite

# A question is asked at most so often in one shape: on one board, and dividing the mixes in one way.
_REPEATS = 5
_REFUSED = "refused"


class Identity(NamedTuple):
    """A port's readings: the first mix that fits best, and those readings in which the best ones differ."""

    mix: Mix
    undetermined: dict[str, list[str]]
    answered: int
    unexplained: int


def identify(run: Run, suite: Suite, selection: Selection) -> Identity | None:
    """Finds a port's readings. Each answer votes for the mixes that explain it, so few faults do no harm."""
    mixes, answered = suite.mixes, 0
    votes = [0] * len(mixes.all)
    for check, outcomes in _questions(suite, selection):
        if run.why_not(suite.game):
            break
        request = request_for(check, "apply", {}, position=check.vector.position, action=check.vector.action)
        try:
            outcome = _outcome(check, run.port.ask(request))
        except Breakdown as breakdown:
            run.count(suite.game, breakdown)
            continue
        run.count(suite.game, None)
        if outcome is not None:
            answered += 1
            votes = [count + (outcomes.get(outcome, 0) >> at & 1) for at, count in enumerate(votes)]
    if not answered:
        return None
    best = sum(1 << at for at, count in enumerate(votes) if count == max(votes))
    open_ones = {name: values for name, values in mixes.lists(best).items() if len(values) > 1}
    return Identity(mixes.first(best), open_ones, answered, answered - max(votes))


def _questions(suite: Suite, selection: Selection) -> Iterator[tuple[Check, dict[Any, int]]]:
    """Actions whose outcome depends on the readings, in positions that are valid whatever those are."""
    mixes, asked, shapes = suite.mixes, set(), Counter[object]()
    for vector in sorted(suite.vectors, key=lambda vector: vector.size):
        question = (vector.board, vector.position, vector.action)
        is_chosen = not vector.is_study and selection.has_board(vector.board)
        if vector.action is None or question in asked or not is_chosen:
            continue
        asked.add(question)
        box = mixes.product(vector.readings)
        if box == mixes.every:
            continue
        check = Check(suite, vector, mixes.first(box))
        oracle = Oracle(check.model, vector.board)
        state, action = oracle.game.parse_position(vector.position), oracle.game.parse_action(vector.action)
        outcomes = oracle.outcomes(partial(_ours, oracle, state, action), mixes.every)
        shape = (vector.board, *outcomes.values())
        if len(outcomes) > 1 and shapes[shape] < _REPEATS and sum(oracle.validity(state)) == mixes.every:
            shapes[shape] += 1
            yield check, outcomes


def _ours(oracle: Oracle, state: Position, action: Action, setting: Setting) -> object:
    if oracle.code.refusal(setting, state, action) is not None:
        return _REFUSED
    return oracle.game.format_position(oracle.code.successor(setting, state, action))


def _outcome(check: Check, answer: Message) -> object:
    """The canonical position or _REFUSED; None if the port has not said."""
    if isinstance(answer.get("illegal"), str):
        return _REFUSED
    if not isinstance(answer.get("position"), str):
        return None
    # Under the port's readings the position may be valid, and not under the vector's.
    for mix in (check.mix, *check.suite.mixes.all[::-1]):
        with suppress(BadInput):
            model = check.suite.model(check.vector.board, mix)
            return model.format_position(model.parse_position(answer["position"]))
    return "invalid"
