"""Plants faults in the rules in force, and looks for a question to which each gives a wrong answer."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import BadInput
from regelwerk.game.mixes import Mix
from regelwerk.game.play import Code, Ending
from regelwerk.game.values import Action, Position, Setting
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.search import find_line
from regelwerk_proofs.search.strategies import States
from regelwerk_tools.coverage.branches import Trace
from regelwerk_tools.faults.equivalence import Prover
from regelwerk_tools.faults.planting import Fault, Planter
from regelwerk_tools.suites.budget import Budget
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.vector import Left, Strength

_SEARCH_EFFORT = 4000


class Question(NamedTuple):
    """An action in a position; or for None, its legal actions and how it stands."""

    oracle: Oracle
    mix: Mix
    state: Position
    action: Any


class Case:
    """An action to try faults on. `is_asked` says that the suite has it."""

    def __init__(self, question: Question, setting: Setting, *, is_asked: bool = False) -> None:
        self.question, self.setting, self.is_asked = question, setting, is_asked

    @cached_property
    def right(self) -> tuple[Any, Ending] | None:
        return _outcome(self.question.oracle.code, self.setting, *self.question[2:])

    @cached_property
    def as_usual(self) -> "Case | None":
        """The same under the usual readings, if the position is a real one there."""
        oracle, mix, state, _ = self.question
        game = oracle.game
        if mix == game.readings:
            return self
        if game.is_valid(game.setting, state) and oracle.material.is_real(game.setting, state):
            return Case(self.question._replace(mix=game.readings), game.setting)
        return None

    def exposing(self, code: Code) -> Question | None:
        """The question to which faulty code gives a wrong answer here, if there is one."""
        question, right = self.question, self.right
        try:
            got = _outcome(code, self.setting, question.state, question.action)
        except Exception:
            return question
        if got is None or right is None:
            return None if got is right else question
        if got[0] != right[0] and not self._reads_as(got[0], right[0]):
            return question
        if got[1] == right[1]:
            return None
        return question if any(right[1]) else question._replace(state=right[0], action=None)

    def _reads_as(self, got: Any, right: Any) -> bool:
        """What the notation does not show, or shows in another order, is no difference."""
        with suppress(Exception):  # the notation need not write what is outside its type
            game = self.question.oracle.game
            return bool(game.read_position(game.format_position(got)) == right)
        return False


def _outcome(code: Code, setting: Setting, state: Position, action: Action) -> tuple[Any, Ending] | None:
    if code.refusal(setting, state, action) is not None:
        return None
    after = code.successor(setting, state, action)
    return after, code.ending(setting, after)


def _in_time(faults: dict[int, Fault], deadline: float) -> Iterator[tuple[int, Fault]]:
    return (it for it in [*faults.items()] if time.process_time() < deadline)


class Exposer:
    """`needed` gets the questions that the suite must ask. `oracles` has the usual board first."""

    def __init__(self, oracles: Iterable[Oracle], budget: Budget) -> None:
        self.oracles, self.budget = [*oracles], budget
        self.planter = Planter(self.oracles[0].game.rules)
        self.faults, self.needed = self.planter.faults(), list[Question]()
        # By a function's name, the cases that call it, gathered by what happens in them.
        self._cases: dict[str, dict[Hashable, list[Case]]] = defaultdict(lambda: defaultdict(list))
        self._asked: dict[str, list[Case]] = defaultdict(list)
        self._orders: dict[str, list[Case]] = {}

    def add(self, case: Case, trace: Trace) -> None:
        for name, path in trace.calls:
            if not case.is_asked:
                self._cases[name][path, trace.refusal, trace.ending].append(case)
        for name in dict(trace.calls) if case.is_asked else ():
            self._asked[name].append(case)

    def run(self, until: Callable[[float], float], advance: Callable[[], None]) -> Strength:
        """Tries every fault briefly, and those that are left for longer. Then it asks the solver."""
        left, codes, equivalent = dict(enumerate(self.faults)), dict[int, Code](), 0
        for least, most in ((0, 30), (30, 300), (300, self.budget.cases)):
            for at, fault in _in_time(left, until(0.8)):
                if least == 0:
                    codes[at] = self.planter.code(fault)
                is_exposed = least == 0 and self._starts_wrongly(codes[at])
                if is_exposed or self._expose(fault, codes[at], least, most):
                    del left[at], codes[at]
                    advance()
        for at, _ in islice(_in_time(left, until(1)), self.budget.queries):
            if at in codes and (is_equivalent := self._solve(codes[at], until(1))) is not None:
                equivalent += is_equivalent
                del left[at]
            advance()
        told = sorted(Left(Path(it.file).name, it.line, it.change) for it in left.values())
        return Strength(len(self.faults), len(self.faults) - equivalent - len(told), equivalent, told)

    def _starts_wrongly(self, code: Code) -> bool:
        """The suite has every start."""
        if code.starts_alike:
            return False
        for oracle in self.oracles:
            for game in (oracle.game.seated(**it) for it in oracle.game.spec.all_seatings()):

                def is_wrong(setting: Setting, game: Any = game) -> bool:
                    starts = (it.start(setting, *game.start_arguments) for it in (code, game.rules.code))
                    return len({*map(game.format_position, starts)}) > 1

                try:
                    if True in oracle.outcomes(is_wrong, oracle.mixes.every):
                        return True
                except Exception:
                    return True
        return False

    def _expose(self, fault: Fault, code: Code, least: int, most: int) -> bool:
        """Tries some of the cases: what the suite asks before what it does not, and usual readings first."""
        names = [it.__name__ for it in fault.functions]
        asked = [it for name in names for it in self._asked[name][least:most]]
        others = [it for name in names for it in self._in_order(name)[least:most]]
        usual = (it.as_usual for it in chain(asked, others))
        unusual = (it for it in chain(asked, others) if it.as_usual is not it) if least else ()
        for case in chain(usual, unusual):
            if case and (question := case.exposing(code)):
                if question is not case.question or not case.is_asked:
                    self.needed.append(question)
                case.is_asked |= question is case.question
                for name in names:  # it is likely to expose the next fault too
                    self._orders[name].insert(0, case)
                return True
        return False

    def _in_order(self, name: str) -> list[Case]:
        """One case of each sort, then a second of each, and so on."""
        if name not in self._orders:
            rounds = chain.from_iterable(zip_longest(*self._cases[name].values()))
            self._orders[name] = [*islice(filter(None, rounds), self.budget.cases)]
        return self._orders[name]

    @cached_property
    def _provers(self) -> list[Prover]:
        """The last is on the usual board. One before it is on every board, where no position can be shown."""
        game = self.oracles[0].game
        prover = Prover(game.plugin, {}, effort=EFFORT // 20)
        if prover.session.world.is_real:
            return [prover]
        return [prover, Prover(game.plugin, {}, game.board_content(), EFFORT // 20)]

    def _solve(self, code: Code, deadline: float) -> bool | None:
        """True if the fault is proved to change nothing, False if it is now exposed, and otherwise None."""
        oracle = self.oracles[0]
        for prover in self._provers:
            prover.session.evaluator.deadline = deadline
            with suppress(BadInput):  # what is too hard for the prover is left
                found = prover.equivalent(code, by_rule=False, real_only=True)
                if found.how:
                    return True if prover is self._provers[0] else None
                if found.witness and oracle.can_write(found.witness.position, found.witness.action):
                    _, setting, state, action, *_ = found.witness
                    mix = dict(zip(oracle.game.spec.readings, setting.readings, strict=True))
                    case = Case(Question(oracle, mix, state, action), setting)
                    cases = filter(None, (case.as_usual, case))
                    exposing = next((it for it in cases if it.exposing(code)), None)
                    if exposing and (question := self._in_a_game(exposing, code)):
                        self.needed.append(question)
                        return False
        return None

    def _in_a_game(self, case: Case, code: Code) -> Question | None:
        """Looks briefly for a game from the start that exposes the fault too.

        Without one, the case serves only if it meets all conditions, even those that changed rules waive.
        """
        oracle, mix, state, _ = case.question
        game, found = oracle.game.with_readings(mix), []

        def exposes(before: States, action: Action, after: States) -> bool:
            question = Case(Question(oracle, mix, before[0], action), game.setting).exposing(code)
            found.extend([question] if question else [])
            return question is not None

        find_line((game,), exposes, near=state, effort=_SEARCH_EFFORT)
        if found:
            return found[-1]
        return case.exposing(code) if game.is_valid(game.setting, state) else None
