"""Proves that two sides never part in a game from the start.

Until they part, both play the same game. So each position of it meets whatever either side's play keeps.
"""

from collections.abc import Callable, Iterable
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Position
from regelwerk_proofs.compare.difference import Difference, EquivalenceCheck, allows, state_condition
from regelwerk_proofs.compare.own_view import OwnView
from regelwerk_proofs.minimal import needed
from regelwerk_proofs.prover.induction import invariants
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.verdicts import searches_miss
from regelwerk_proofs.prover.world import SAME_PLAYERS
from regelwerk_proofs.symbolic.terms import Bool, all_of, and_, not_

Fact = Callable[[Any, Any], bool]
# The left side (0) or the right (1), and the id of one of its assumptions.
Assumption = tuple[int, str]


class InGames:
    """Compares two sides among the positions that their games are proved to stay in. They start alike."""

    def __init__(self, games: tuple[AnyGame, AnyGame], check: EquivalenceCheck) -> None:
        self.games, self.check, self.world = games, check, check.world
        self.problems = [self._problem(game) for game in games]
        # The unknown position has the left side's bounds.
        self.bounds: Assumption = (0, self.world.representable.id)
        views = enumerate(
            zip(map(OwnView, games), (self.world.assumptions, games[1].conditions), strict=True)
        )
        self.conditions = {(side, it.id): view.condition(it) for side, (view, some) in views for it in some}
        self.conditions[self.bounds] = self.world.representable

    def decide(self) -> Difference:
        """False is proved of all games. A witness may be a position that no game reaches."""
        if doubt := self._doubt_of_searches():
            return Difference(None, reason=doubt)
        wanted = self._wanted()
        if wanted is not None and self._proved(wanted).issuperset(wanted):
            return Difference(False, scope=self.world.scope())
        if not self.world.is_real:
            return Difference(None, reason="they may differ on some board")
        kept = self._proved(self.conditions)
        if self.bounds not in kept:
            return Difference(None, reason="games were not shown to stay within the bounds of a position")
        found = self.check.decide(smallest=True, among=self._among(kept))
        lost = ", ".join(sorted({id for _, id in self.conditions.keys() - kept}))
        reason = f"they agree in valid positions, but play was not shown to keep {lost}"
        return found._replace(reason=found.reason or reason) if found.differ is not False else found

    def why_never(self, position: Position) -> str | None:
        """A fact that holds throughout every game, and under which the two sides agree, if one is proved.

        No condition of validity is assumed. `position` shows a difference.
        """
        check, setting = self.check, self.games[0].setting
        for fact in self.world.lasting_facts:
            facts = (fact, self.world.representable.holds)
            starts = (game.start() for game in self.world.seatings)
            if fact(setting, position) or not all(it(setting, start) for start in starts for it in facts):
                continue
            given = and_(self._among(()), check.session.call(fact, setting, self.world.position).holds)
            is_kept = all(self._is_kept(it, given) for it in facts)
            if is_kept and check.decide(smallest=False, among=given).differ is False:
                return None if self._doubt_of_searches() else " ".join((fact.__doc__ or "").split())
        return None

    def _problem(self, game: AnyGame) -> Problem:
        problem = Problem.of(game, timeout=self.check.session.timeout)
        board = (problem.board or game.plugin.default_board) if self.world.is_real else None
        readings = tuple(game.readings.items())
        return problem._replace(
            readings=readings, board=board, players=self.world.players, first=self.world.first
        )

    def _doubt_of_searches(self) -> str:
        return next(filter(None, carry_out([searches_miss(problem) for problem in self.problems])), "")

    def _among(self, assumed: Iterable[Assumption]) -> Bool:
        met = [
            self.check.meets(side, self.conditions[side, id])
            for side, id in assumed
            if (side, id) in self.conditions
        ]
        met += (self.check.meets(side, state_condition(game)) for side, game in enumerate(self.games))
        return all_of((self.check.session.valid(()), *met))

    def _wanted(self) -> list[Assumption] | None:
        """A few assumptions under which the sides agree, since each that is used must be proved."""
        quick = EquivalenceCheck(self.check.session, *self.check.plays, EFFORT // 30)

        def suffice(some: list[Assumption]) -> bool:
            return quick.decide(smallest=False, among=self._among(some)).differ is False

        bounds = [(0, id) for id in self.world.for_bounds]
        base = [it for it in self.conditions if it in bounds or it[1] == SAME_PLAYERS]
        more = [it for it in self.conditions if it not in base]
        if suffice(base):
            return base
        return base + needed(base, more, suffice) if suffice(base + more) else None

    def _proved(self, wanted: Iterable[Assumption]) -> set[Assumption]:
        """Those that their side's play keeps."""
        ids = {side: [id for its, id in wanted if its == side] for side in (0, 1)}
        sides = [side for side in ids if ids[side]]
        kept = carry_out([invariants(self.problems[side], ids[side]) for side in sides])
        return {(side, id) for side, some in zip(sides, kept, strict=True) for id in some}

    def _is_kept(self, fact: Fact, given: Bool) -> bool:
        check = self.check
        for action in self.world.actions.values():
            legal = allows(next(check.refusals(action)))
            if legal is False:
                continue
            after = next(check.successors(action))
            kept = and_(not_(after.fault), check.session.call(fact, check.settings[0], after.value).holds)
            if check.session.solve([given, legal, not_(kept)], effort=check.effort).status != "unsat":
                return False
        return True
