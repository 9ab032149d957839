"""Shows that a mutant which no vector catches plays just as the model does."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any, Literal, NamedTuple

from regelwerk import load
from regelwerk_proofs.compare.difference import Duel, Play, allows
from regelwerk_proofs.solver import EFFORT
from regelwerk_proofs.stage import Stage
from regelwerk_proofs.symbolic.terms import and_, iff, implies, not_
from regelwerk_proofs.symbolic.values import aligned, equal
from regelwerk_proofs.world import world_of
from regelwerk_tools.mutation.mutants import model_with, setup_name
from regelwerk_tools.per_game import part_for
from regelwerk_tools.vectors.part import part_of


class Shown(NamedTuple):
    """If `how` is None it has not been shown, and `note` has a difference or the solver's doubt."""

    how: Literal["solver", "exhaustion"] | None
    note: str = ""


class Prover:
    """Speaks of all valid positions and boards, all well-formed actions, and all mixes with `readings`."""

    def __init__(self, game: str, readings: Mapping[str, str]) -> None:
        self.game, self.part, self.ours = game, part_for(__package__, game), model_with(game, {})
        # One stage for all mutants, since it remembers the functions that they share.
        self.stage = Stage(world_of(game)(readings))

    def equivalent(self, code: SimpleNamespace, *, by_rule: bool, real_only: bool = False) -> Shown:
        """Without `by_rule`, it may refuse an action under another rule than we do."""
        if not self._starts_alike(code):
            return Shown(None, "it starts differently")
        ours, theirs = (Play(side.refusal, side.successor) for side in (self.ours, code))
        if ours == theirs:
            return Shown("exhaustion")
        duel, world = Duel(self.stage, ours, theirs, EFFORT // 4), self.stage.world
        if not real_only and self._agree_slot_by_slot(duel, by_rule=by_rule):
            return Shown("solver")
        is_real = self.stage.call(part_of(self.game).is_real, world.setting, world.position).holds
        among = and_(duel.valid(), is_real if real_only else True)
        found = duel.decide(smallest=False, by_rule=by_rule, among=among)
        if found.witness is None:
            return Shown("solver" if found.differ is False else None, found.reason)
        model, (kind, setting, position, action, *_) = load(self.game), found.witness
        where = f"{model.format_position(position)}, {model.format_action(action)}, {setting.readings}"
        return Shown(None, f"it differs in {kind}: {where}")

    def _agree_slot_by_slot(self, duel: Duel, *, by_rule: bool) -> bool:
        """A stronger claim that is far quicker to prove: it assumes less, and each piece keeps its slot."""
        among = self.stage.valid(self.part.USUALLY_ENOUGH)
        for action in self.stage.world.actions.values():
            ours, theirs = duel.refusals(action)
            judged = equal(ours.value, theirs.value) if by_rule else iff(allows(ours), allows(theirs))
            after, other = duel.successors(action)
            played = and_(iff(after.fault, other.fault), aligned(after.value, other.value))
            for claim in (and_(iff(ours.fault, theirs.fault), judged), implies(allows(ours), played)):
                if self.stage.solve([among, not_(claim)], effort=EFFORT // 20).status != "unsat":
                    return False
        return True

    def _starts_alike(self, code: SimpleNamespace) -> bool:
        """Tries every start that there is, and compares them as the protocol shows them."""

        def start(side: SimpleNamespace, game: Any) -> str:
            state = getattr(side, setup_name(self.game))(game.setting, *self.part.setup_arguments(game))
            return str(game.format_position(state))

        if getattr(code, setup_name(self.game)) is getattr(self.ours, setup_name(self.game)):
            return True
        return all(start(code, game) == start(self.ours, game) for game in self.part.every_start())
