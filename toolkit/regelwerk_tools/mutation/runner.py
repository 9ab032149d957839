"""Runs the vectors against a faulty copy of the model, in this process, as `conform` would over a pipe."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Literal, NamedTuple

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.play import Code
from regelwerk.game.values import Action, Position, Setting
from regelwerk_tools.conformance.plan import Selection, plan
from regelwerk_tools.suites.vector import Suite, Vector

Outcome = Literal["right", "wrong", "wrong-rule"]


class Case(NamedTuple):
    """One question of a vector. `ask` takes the faulty code and a setting, for each of the mixes `among`."""

    id: str
    setting: Setting
    among: int
    ask: Callable[[Code, Any], Outcome]


class Runner:
    """Holds a suite's cases. Those about one action are quick, and the legal sets are slow."""

    def __init__(self, suite: Suite, selection: Selection) -> None:
        self.mixes = suite.mixes
        self.quick: list[Case] = []
        self.slow: list[Case] = []
        for _, group in groupby(plan(suite, selection), key=lambda check: check.vector.id):
            checks = list(group)
            model, vector = checks[0].model, checks[0].vector
            among = sum(self.mixes.matching(check.mix) for check in checks)
            cases = self.slow if vector.kind in ("legal", "game") else self.quick
            cases += (Case(vector.id, model.setting, among, ask) for ask in _probes(model, vector))

    def first_wrong(self, code: Code, cases: list[Case], *, crashes: bool = True) -> dict[Outcome, str]:
        """Finds a vector that gets a wrong answer, and one seen on the way that gets a wrong rule.

        Code that `crashes` fails by that. Where it is not meant to, the exception is let through.
        """
        found: dict[Outcome, str] = {}
        for at, case in enumerate(cases):
            try:
                outcomes: Iterable[Outcome] = self.mixes.outcomes(
                    case.setting, partial(case.ask, code), case.among
                )
            except Exception:
                if not crashes:
                    raise
                outcomes = ("wrong",)
            if "wrong-rule" in outcomes:
                found.setdefault("wrong-rule", case.id)
            if "wrong" in outcomes:
                cases.insert(0, cases.pop(at))  # it is likely to catch the next fault too
                return found | {"wrong": case.id}
        return found


def _probes(model: AnyGame, vector: Vector) -> Iterable[Callable[[Code, Any], Outcome]]:
    """Turns a vector into questions for faulty code under a setting."""

    def starts(arguments: Sequence[Any], state: Position, code: Code, setting: Setting) -> Outcome:
        return _compared(model, code.start(setting, *arguments), state)

    def plays(state: Position, action: Action, after: Position, code: Code, setting: Setting) -> Outcome:
        is_legal = code.refusal(setting, state, action) is None
        return _compared(model, code.successor(setting, state, action), after) if is_legal else "wrong"

    def refuses(state: Position, action: Action, code: Code, setting: Setting) -> Outcome:
        refusal = code.refusal(setting, state, action)
        return "wrong" if refusal is None else "right" if refusal == vector.illegal else "wrong-rule"

    def lists(state: Position, actions: Counter[Action], code: Code, setting: Setting) -> Outcome:
        if hasattr(code, "own_legal_actions"):  # as a porter's fault may have
            legal = code.own_legal_actions(setting, state)
        else:
            tried = dict.fromkeys(model.rules.code.actions_to_try(setting, state))
            legal = [action for action in tried if code.refusal(setting, state, action) is None]
        ending = code.ending(setting, state)
        right = Counter(legal) == actions and ending == vector.ending
        return "right" if right else "wrong"

    state = model.parse_position(vector.position)
    if vector.kind in ("start", "game"):
        yield partial(starts, model.seated(vector.players, vector.first).start_arguments, state)
    if vector.action and vector.illegal:
        yield partial(refuses, state, model.parse_action(vector.action))
    for ply in vector.played:
        before, state = state, model.parse_position(ply["result"])
        yield partial(plays, before, model.parse_action(ply["action"]), state)
    if any(vector.ending) or vector.kind == "legal":
        yield partial(lists, state, Counter(map(model.parse_action, vector.actions or ())))


def _compared(model: AnyGame, got: Any, expected: Any) -> Outcome:
    """Compares by meaning: what the notation does not show, or shows in another order, is no difference."""
    try:
        same = got == expected or model.parse_position(model.format_position(got)) == expected
    except BadInput:
        return "wrong"
    return "right" if same else "wrong"
