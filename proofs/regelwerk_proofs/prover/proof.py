"""Proofs in steps. A step may use only the premises and earlier steps, so they add up by construction."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, partial
from typing import Any

from regelwerk.game.values import Function
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.symbolic.arithmetic import at_most
from regelwerk_proofs.symbolic.terms import Bool, Term, all_of, and_, conjuncts, iff, implies, not_, or_, walk
from regelwerk_proofs.symbolic.values import Value, aligned, is_bool, is_number


class Proof:
    """One case of a theorem. If none of its `queries` can be satisfied, the premises imply all that is known.

    Each rule of inference gives the fact that it has made known, or raises ValueError if it does not apply.
    """

    def __init__(self, obligation: Any) -> None:
        self.obligation = obligation
        self.session: SolverSession = obligation.session
        self.world = self.session.world
        self.premises, self.queries = obligation.premises, list[list[Bool]]()
        self._known = {part for it in (*self.premises, self.world.facts) for part in conjuncts(it)}

    def holds(self, function: Function, *arguments: Value) -> Bool:
        return self.session.call(function, *arguments).holds

    def open_parts(self, fact: Bool) -> list[Bool]:
        return [part for part in conjuncts(fact) if part not in self._known]

    def have(self, fact: Bool, *using: Bool) -> Bool:
        """Asks the solver to derive a fact from some that are known."""
        self._require(*using)
        self.queries.append([*using, not_(fact)])
        return self._conclude(fact)

    def instances(
        self, fact: Callable[..., Bool], unknowns: tuple[Value, ...], cases: Iterable[tuple[Value, ...]]
    ) -> Bool:
        """What is known of unknowns that no premise mentions holds of all values within their bounds.

        `fact` must build its formula from its arguments' values, and not ask which terms they are.
        """
        if not set(_leaves(unknowns)).isdisjoint(walk([self.world.slot_order])):
            raise ValueError("the order of slots depends on this unknown; use `in_any_order`")
        return self._instances(fact, unknowns, cases)

    def in_any_order(
        self, function: Callable[..., bool], unknowns: tuple[Value, ...], cases: Iterable[tuple[Value, ...]]
    ) -> Bool:
        """The same for a function in the language of the rules, setting and position, which sees no slots."""
        given = (self.obligation.rules, self.world.setting, self.world.position)
        return self._instances(partial(self.holds, function, *given), unknowns, cases)

    def _instances(self, fact: Callable[..., Bool], unknowns: Value, cases: Iterable[Value]) -> Bool:
        self._require(fact(*unknowns))
        made = all_of(implies(self._fit(unknowns, values), fact(*values)) for values in cases)
        if not set(_leaves(unknowns)).isdisjoint(walk([made])):
            raise ValueError("an instance must replace each unknown everywhere")
        return self._conclude(made)

    def found(self, search: Term, move: Value) -> Bool:
        """A search succeeds if this move passes its test."""
        return self._conclude(self.session.ruled_out(search, move))

    def of_moves(self) -> dict[str, Bool]:
        """The pass may use what the theorem's other cases show."""
        theorem = self.obligation.theorem
        if self.obligation.case != "pass" or theorem.about != "actions" or theorem.when or theorem.on:
            raise ValueError("only the pass, in a theorem about all actions, may use the other cases")
        return {kind: self._conclude(self.obligation.of_case(kind).claim) for kind in self.world.searched}

    def alike(
        self,
        one: Term,
        other: Term,
        using: Mapping[str, Iterable[Bool]],
        *,
        where: Bool = True,
        via: Callable[[Any], Any] | None = None,
    ) -> Bool:
        """Two searches agree if their tests do on each move, or on each and its image `via` a mirror.

        `using` has the known facts that show this, by kind of move.
        """

        def passes(search: Term, move: Value) -> Bool:
            return self.session.passes(search, move).holds

        for kind in self.world.searched:
            move = image = self.world.actions[kind]
            if via:
                image = self.session.call(via, move).value
                if aligned(self.session.call(via, image).value, move) is not True:
                    raise ValueError("a mirror must undo itself")
                is_tried = or_(passes(one, move), passes(other, move))
                self.have(implies(is_tried, self._fit(move, image)), self.session.valid(()))
            if not set(_leaves(move)).isdisjoint((*self._mentioned, *walk([where]))):
                raise ValueError("the move must be any move")
            self.have(implies(where, iff(passes(one, move), passes(other, image))), *using[kind])
        return self._conclude(implies(where, iff(one, other)))

    def _require(self, *facts: Bool) -> None:
        if any(map(self.open_parts, facts)):
            raise ValueError(f"a step of {self.obligation.theorem.id} uses what has not been shown")

    def _conclude(self, fact: Bool) -> Bool:
        self._known.update(conjuncts(fact))
        return fact

    @cached_property
    def _mentioned(self) -> set[Term]:
        """What the premises speak of. The order of slots is chosen to suit any action, so it is left out."""
        parts = {part for it in (*self.premises, self.world.facts) for part in conjuncts(it)}
        return set(walk(parts.difference(conjuncts(self.world.slot_order))))

    def _fit(self, unknowns: Value, values: Value) -> Bool:
        pairs = list(zip(_leaves(unknowns), _leaves(values), strict=True))
        free = {it for it, _ in pairs if isinstance(it, Term) and it.op == "var"} - self._mentioned
        if len(free) < len(pairs) or not all(is_number(b) and is_bool(a) == is_bool(b) for a, b in pairs):
            raise ValueError("only distinct unknowns that no premise mentions can stand for other values")
        return all_of(
            it.is_bool or and_(at_most(it.low, value), at_most(value, it.high)) for it, value in pairs
        )


def _leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, tuple):
        yield from (leaf for item in value for leaf in _leaves(item))
    else:
        yield value
