"""Asks the solver where two ways of playing differ in a single action."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.subset import Condition
from regelwerk.text import printable
from regelwerk_proofs.compare.own_view import OwnView
from regelwerk_proofs.prover.session import MOST_REFINEMENTS, UNSETTLED, SolverSession
from regelwerk_proofs.prover.solver import EFFORT, Answer
from regelwerk_proofs.prover.world import SAME_PLAYERS
from regelwerk_proofs.symbolic.arithmetic import at_most
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Result
from regelwerk_proofs.symbolic.terms import Bool, all_of, and_, iff, not_, or_
from regelwerk_proofs.symbolic.values import TooHard, Value, aligned, equal

Kind = Literal["legality", "outcome", "rule"]
_FAULT = object()


class Play(NamedTuple):
    """One way of playing: two functions of (setting, position, action) in the language.

    `setting` is this side's own, if it is not the world's.
    """

    refusal: Callable[..., str | None]
    successor: Function
    setting: Setting | None = None
    # Who has won and whether a die is due, if the rules in force say that, and not the position alone.
    status: Function | None = None
    # What it demands of a typed position, if that is not what the world does.
    conditions: Sequence[Condition] | None = None

    @classmethod
    def of(cls, game: AnyGame) -> "Play":
        own = OwnView(game)
        conditions = map(own.condition, game.input_conditions())
        refusal, successor, status = own.functions()
        return cls(refusal, successor, game.setting, status, (*conditions, state_condition(game)))


def state_condition(game: AnyGame) -> Condition:
    """That each state has one of its values. Play keeps this, since any other value is an error."""
    states = tuple(enumerate((it.values for it in game.rules.states[::-1]), 1))

    def has_its_values(setting: Setting, position: Position) -> bool:
        return all(position[-at] in values for at, values in states)

    return Condition("state", has_its_values)


class Witness(NamedTuple):
    """A position and an action, replayed on both sides. `setting` is the left side's.

    `is_smallest` says that the solver has shown that no position with fewer than `size` pieces has a
    difference of this kind, nor any position one of an earlier kind.
    """

    kind: Kind
    setting: Setting
    position: Position
    action: Action
    size: int
    is_smallest: bool


class Difference(NamedTuple):
    """Whether two sides differ. False is proved, within `scope`; for None, `reason` says why."""

    differ: bool | None
    witness: Witness | None = None
    scope: str = ""
    reason: str = ""


class EquivalenceCheck:
    """Asks two ways of playing about the same unknown position."""

    def __init__(self, session: SolverSession, left: Play, right: Play, effort: int = EFFORT) -> None:
        self.session, self.world, self.plays, self.effort = session, session.world, (left, right), effort
        self.settings = [self._setting(play) for play in self.plays]

    def decide(self, *, smallest: bool, by_rule: bool = False, among: Bool | None = None) -> Difference:
        """Looks for a difference in legality first, among these positions or those valid under both."""
        among = self.valid() if among is None else among
        kinds: tuple[Kind, ...] = ("legality", "outcome", "rule") if by_rule else ("legality", "outcome")
        doubt = ""
        for kind in kinds:
            best: Witness | None = None
            unsettled = dict.fromkeys(self.world.actions, UNSETTLED)
            # That no move exists is slow to settle, and often needless once a small witness is known.
            for rounds in (2, MOST_REFINEMENTS):
                for name in [it for it, reason in unsettled.items() if reason == UNSETTLED]:
                    action, bound = (
                        self.world.actions[name],
                        at_most(self.world.size, best.size - 1) if best else True,
                    )
                    with self.session.refining(rounds):
                        answer, is_least = self._ask(kind, action, and_(among, bound), smallest=smallest)
                    if answer.status == "sat" and not self.world.is_real:
                        return Difference(None, reason="they may differ on some board")
                    unsettled[name] = answer.reason
                    if answer.values:
                        found = map(answer.values, (self.settings[0], self.world.position, action))
                        best = Witness._make((kind, *found, answer.values(self.world.size), smallest))
                        if not smallest:
                            return Difference(True, best)
                        unsettled[name] = "" if is_least else UNSETTLED
            doubt = doubt or next(filter(None, unsettled.values()), "")
            if best:
                return Difference(True, best._replace(is_smallest=not doubt))
        return Difference(None, reason=doubt) if doubt else Difference(False, scope=self.world.scope())

    def valid(self) -> Bool:
        """The position is one that both sides accept as input, with the players that were asked for."""
        demanded = (
            self.meets(side, condition)
            for side, play in enumerate(self.plays)
            for condition in play.conditions or self.world.conditions
        )
        return all_of((self.session.valid(self.session.conditions.keys() & {SAME_PLAYERS}), *demanded))

    def meets(self, side: int, condition: Condition) -> Bool:
        """The position meets a condition, as the left side (0) or the right (1) sees it."""
        return self.session.assumed(
            self.session.call(condition.holds, self.settings[side], self.world.position)
        )

    def refusals(self, action: Value) -> Iterator[Result]:
        for play, setting in zip(self.plays, self.settings, strict=True):
            yield self.session.call(play.refusal, setting, self.world.position, action)

    def successors(self, action: Value) -> Iterator[Result]:
        for play, setting in zip(self.plays, self.settings, strict=True):
            yield self.session.call(play.successor, setting, self.world.position, action)

    def statuses(self, position: Value) -> Iterator[Result]:
        for play, setting in zip(self.plays, self.settings, strict=True):
            if play.status:
                yield self.session.call(play.status, setting, position)

    def _may_stand_differently(self) -> bool:
        """Whether one position may be won, drawn or a die's on one side, and not on the other."""
        if not all(play.status for play in self.plays):
            return False
        ours, theirs = self.statuses(self.world.position)
        return not (ours.fault is False is theirs.fault and aligned(ours.value, theirs.value) is True)

    def _setting(self, play: Play) -> Value:
        if play.setting is None:
            return self.world.setting
        if self.world.is_real:
            return play.setting
        return self.world.setting._replace(readings=play.setting.readings)

    def _ask(self, kind: Kind, action: Value, among: Bool, *, smallest: bool) -> tuple[Answer, bool]:
        try:
            differs = self._differs(kind, action)
        except TooHard as failure:
            return Answer("unknown", reason=printable(str(failure))), False
        if differs is False:
            return Answer("unsat"), True

        def replay(values: Assignment) -> bool:
            position, real = values(self.world.position), values(action)
            left, right = (
                _seen(kind, play, values(setting), position, real)
                for play, setting in zip(self.plays, self.settings, strict=True)
            )
            return bool(left != right or left is _FAULT)

        if smallest:
            return self.session.smallest([among, differs], replay, effort=self.effort)
        return self.session.solve([among, differs], replay=replay, effort=self.effort), False

    def _differs(self, kind: Kind, action: Value) -> Bool:
        """Builds the formula for a difference. An error counts as one, even on both sides."""
        left, right = self.refusals(action)
        if kind == "rule":
            return all_of((not_(left.fault), not_(right.fault), not_(equal(left.value, right.value))))
        if kind == "legality":
            return or_(or_(left.fault, right.fault), not_(iff(allows(left), allows(right))))
        both = and_(allows(left), allows(right))
        if both is False:
            return False
        left, right = self.successors(action)
        same = aligned(left.value, right.value) is True or equal(left.value, right.value)
        if self._may_stand_differently() and left.value is not None:
            ours, theirs = self.statuses(left.value)
            same = all_of((same, not_(ours.fault), not_(theirs.fault), equal(ours.value, theirs.value)))
        return and_(both, or_(or_(left.fault, right.fault), not_(same)))


def allows(refusal: Result) -> Bool:
    return and_(not_(refusal.fault), equal(refusal.value, None))


def _seen(kind: Kind, play: Play, setting: Setting, position: Position, action: Action) -> object:
    """What the running code does with an action, as far as this kind of difference looks."""
    with suppress(Exception):
        rule = play.refusal(setting, position, action)
        if kind == "outcome":
            after = play.successor(setting, position, action) if rule is None else None
            return after, after and play.status and play.status(setting, after)
        return rule if kind == "rule" else rule is None
    return _FAULT
