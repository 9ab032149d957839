"""What must be true of every position and action of a game, checked on the running model."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import product
from typing import Any, NamedTuple

from regelwerk import BadInput, InvalidGame, InvalidHouseRules
from regelwerk.game.game import AnyGame
from regelwerk.game.user_code import UserFile
from regelwerk.game.values import Action, Position
from regelwerk.records.records import split_actions
from regelwerk_proofs.prover.names import Name, claims_in
from regelwerk_proofs.prover.obligations import offered, run_plainly
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import Theorem, given_up, theorems_of
from regelwerk_proofs.symbolic.values import equal
from regelwerk_tools.suites.scenarios import differing_fields


class Step(NamedTuple):
    """An action in a position, with the position after it if it is legal; or a position alone."""

    game: AnyGame
    state: Position
    action: Action | None = None
    after: Position | None = None


class Property(NamedTuple):
    """`broken` says how a step breaks it, if it does. One that `needs_a_game` holds only where play gets."""

    id: str
    statement: str
    broken: Callable[[Step], str | None]
    needs_a_game: bool = False


class Properties:
    """A game's properties. `exercised` has the theorems and claims whose premises some step has met."""

    def __init__(self, game: AnyGame, claims: Sequence[UserFile]) -> None:
        rules = game.rules
        problem = Problem(game.plugin, tuple(sorted(rules.without)), rules.house)
        self._world, self.is_of_kind = (
            problem.session.world,
            lru_cache(maxsize=1 << 16)(self._is_of_kind_anew),
        )
        self._claims = {
            id: Name("claim", id, file).resolve(problem)
            for file in (*game.plugin.terms.claims, *claims)
            for id in claims_in(rules, file)
        }
        theorems = theorems_of(game.plugin, rules)
        self.validity = Property(
            game.plugin.id("stays-valid"), "Every position of a game is valid.", _invalid
        )
        own = (self.validity.id, game.plugin.id("never-stuck"), *given_up(game.plugin))
        self.theorems = {id: it for id, it in theorems.items() if id not in own} | self._claims
        self.exercised = set[str]()
        self.all = [
            Property("notation", "Positions and actions are read back as they are written.", _misread),
            Property(
                "legal-actions", "The legal actions are exactly those that no rule refuses.", _mislisted
            ),
            Property("never-stuck", "A game that is not over has a legal action.", _stuck, needs_a_game=True),
            *(
                Property(id, it.statement, partial(self.refuted, it), self.is_of_games(it))
                for id, it in self.theorems.items()
            ),
        ]

    def is_of_games(self, theorem: Theorem) -> bool:
        """Whether it may be proved by induction, and so be false where no game gets."""
        return theorem.tries_induction or theorem.id in self._claims

    def refuted(self, theorem: Theorem, step: Step) -> str | None:
        game, state, action, after = step
        if any(game.readings[name] not in values for name, values in theorem.only.items()):
            return None
        at_start = action is None and theorem.about != "positions"
        if at_start:
            speaks = theorem.about in ("start", "exhaustive", "invariant") or bool(theorem.at_start)
            speaks = (
                speaks
                and state == game.start()
                and (theorem.about != "exhaustive" or theorem.id not in self.exercised)
            )
        elif action is not None:
            speaks = theorem.about == "actions" or (
                theorem.about in ("legal actions", "invariant") and after is not None
            )
            speaks = speaks and (not theorem.on or any(self.is_of_kind(kind, action) for kind in theorem.on))
        if (at_start or action is not None) and not speaks:
            return None
        given = offered(game, self._world) | {"position": state, "action": action, "after": after}
        given["refusal"] = None if action is None or after is not None else game.refusal(state, action)
        for unknowns in self._unknowns(theorem, step):
            holds, fault = run_plainly(theorem, {**given, **unknowns}, at_start)
            if holds is not None:
                self.exercised.add(theorem.id)
            if fault and (theorem.id in self._claims or theorem.source or game.rules.is_standard):
                error = InvalidHouseRules if theorem.id in self._claims else InvalidGame
                raise error(fault if "\n" in fault else f"{fault}\nPosition: {game.format_position(state)}")
            if holds is False:
                return fault or "it does not hold"
        return None

    def _is_of_kind_anew(self, kind: str, action: Action) -> bool:
        return equal(self._world.actions[kind], action) is not False

    def _unknowns(self, theorem: Theorem, step: Step) -> Iterator[Mapping[str, Any]]:
        """For a theorem that speaks of every value of some type, those that occur in the step."""
        wanted = theorem.unknowns(self._world) if theorem.unknowns else {}
        found = (dict.fromkeys(_parts_of_type(step[1:], type(it))) for it in wanted.values())
        return (dict(zip(wanted, values, strict=True)) for values in product(*found))


def _parts_of_type(value: Any, wanted: type) -> Iterator[Any]:
    if isinstance(value, wanted):
        yield value
    elif isinstance(value, tuple):
        yield from (part for item in value for part in _parts_of_type(item, wanted))


def _invalid(step: Step) -> str | None:
    """A condition is waived only by a change to a rule that it names."""
    changed = step.game.rules.changed
    kept = [it for it in step.game.conditions if changed.isdisjoint(it.kept_by or ())]
    condition = step.game.broken_condition(step.state, kept) if step.action is None else None
    return condition and f'it breaks the condition {condition.id}: "{condition.statement}"'


def _misread(step: Step) -> str | None:
    game, state, action, _ = step
    text = game.format_position(state) if action is None else game.format_action(action)
    try:
        if action is None:
            lost = differing_fields(game.parse_position(text), state)
            return f"{text} is read as a position that differs in {lost}" if lost else None
        is_same = list(map(game.parse_action, split_actions(f"1. {text}", game.plugin))) == [action]
    except BadInput as failure:
        return f"{text} cannot be read: {failure}"
    return None if is_same else f"{text} is not read as this action in a record"


def _mislisted(step: Step) -> str | None:
    game, state, action, after = step
    if action is not None and after is None:
        return None  # the whole list is compared in each position
    listed = Counter(game.legal_actions(state))
    allowed = Counter(game.legal_by_refusal(state)) if action is None else listed | Counter([action])
    for wrong, said in (
        (allowed - listed, "is allowed, but not listed"),
        (listed - allowed, "is listed once too often"),
    ):
        if wrong:
            return f"{game.format_action(next(iter(wrong)))} {said}"
    return None


def _stuck(step: Step) -> str | None:
    game, state, action, _ = step
    is_stuck = action is None and not game.is_over(state) and not game.legal_actions(state)
    return "nobody has won, it is no draw, and no action is legal" if is_stuck else None
