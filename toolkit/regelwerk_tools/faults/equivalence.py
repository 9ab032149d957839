"""Shows that a mutant which no vector catches plays just as the model does."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from regelwerk import InvalidGame, load
from regelwerk.game.play import Code
from regelwerk.game.plugin import Plugin
from regelwerk_proofs.compare.difference import EquivalenceCheck, Play, Witness, allows, state_condition
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.world import world_of
from regelwerk_proofs.symbolic.terms import and_, iff, implies, not_
from regelwerk_proofs.symbolic.values import aligned, equal
from regelwerk_tools.faults.material import material_of


class Equivalence(NamedTuple):
    """How a mutant was shown to be equivalent. If it was not, `note` has a difference or the reason."""

    how: Literal["solver", "exhaustion"] | None
    note: str = ""
    witness: Witness | None = None


class Prover:
    """Proves equivalence for all valid positions, actions, and mixes with `readings`.

    That is on the `board`; or without one, on every valid board if the game's world has an unknown one.
    """

    def __init__(
        self, plugin: Plugin, readings: Mapping[str, str], board: Any = None, effort: int = EFFORT // 4
    ) -> None:
        self.game, self.hints, self.effort = load(plugin, board=board), material_of(plugin), effort
        self.ours = self.game.rules.code
        # One session for all mutants, since it remembers the functions that they share.
        self.session = SolverSession(world_of([self.game], readings))

    def equivalent(self, code: Code, *, by_rule: bool, real_only: bool = False) -> Equivalence:
        """Tries to show that `code` plays as ours. With `by_rule`, refusals must name the same rule."""
        if not self._starts_alike(code):
            return Equivalence(None, "it starts differently")
        valid = (*self.game.input_conditions(), state_condition(self.game))
        ours, theirs = (Play(it.refusal, it.successor, None, it.status, valid) for it in (self.ours, code))
        if getattr(code, "only_sets_up", False):
            return Equivalence("exhaustion")
        check, world = EquivalenceCheck(self.session, ours, theirs, self.effort), self.session.world
        is_plain = (
            self.hints.usually_enough
            and self.game.rules.is_standard
            and all(
                getattr(code, it, None) is getattr(self.ours, it, None)
                for it in ("winner", "is_draw", "is_chance")
            )
        )
        if is_plain and not real_only and self._agree_slot_by_slot(check, by_rule=by_rule):
            return Equivalence("solver")
        is_real = self.session.call(self.hints.is_real, world.setting, world.position).holds
        among = and_(check.valid(), is_real if real_only else True)
        found = check.decide(smallest=False, by_rule=by_rule, among=among)
        if found.witness is None:
            return Equivalence("solver" if found.differ is False else None, found.reason)
        model, (kind, setting, position, action, *_) = self.game, found.witness
        where = f"{model.format_position(position)}, {model.format_action(action)}, {setting.readings}"
        return Equivalence(None, f"it differs in {kind}: {where}", found.witness)

    def _agree_slot_by_slot(self, check: EquivalenceCheck, *, by_rule: bool) -> bool:
        """Tries a stronger claim that is quicker to prove: it assumes less, and pieces keep their slots."""
        among = self.session.valid(self.hints.usually_enough)
        for action in self.session.world.actions.values():
            ours, theirs = check.refusals(action)
            judged = equal(ours.value, theirs.value) if by_rule else iff(allows(ours), allows(theirs))
            after, other = check.successors(action)
            played = and_(iff(after.fault, other.fault), aligned(after.value, other.value))
            for claim in (and_(iff(ours.fault, theirs.fault), judged), implies(allows(ours), played)):
                if self.session.solve([among, not_(claim)], effort=EFFORT // 20).status != "unsat":
                    return False
        return True

    def _starts_alike(self, code: Code) -> bool:
        """Tries every start that there is, and compares them as the protocol shows them."""
        plugin, content = self.game.plugin, self.game.board_content() or {}
        sides = [code.start, self.ours.start]
        if getattr(code, "starts_alike", False):
            return True
        boards: list[Any] = [content | dict(change) for change in self.hints.boards] or [None]
        seated = [load(plugin, board=it, **seats) for it in boards for seats in plugin.spec.all_seatings()]
        with suppress(InvalidGame):  # the fault may take the start out of its bounds
            return all(
                len({game.format_position(it(game.setting, *game.start_arguments)) for it in sides}) == 1
                for game in (one.with_readings(mix) for one in seated for mix in plugin.mixes.all)
            )
        return False
