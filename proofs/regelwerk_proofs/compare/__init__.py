"""Whether two interpretations differ: a proof that they never do, or a smallest position and a real game."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from regelwerk.game import Action, Game, State
from regelwerk_proofs.compare.difference import Difference, EquivalenceCheck, Kind, Play, Witness
from regelwerk_proofs.compare.never import keeps_valid, why_never
from regelwerk_proofs.compare.simplify import outcome, simplified
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.world import world_of
from regelwerk_proofs.search import EFFORT as SEARCH_EFFORT
from regelwerk_proofs.search import Line, find_line

__all__ = ["Comparison", "Witness", "compare"]


class Divergence(NamedTuple):
    """A game from the start that both sides accept up to its last action."""

    kind: Kind
    line: Line


class Comparison(NamedTuple):
    """The result. `never` is a proved fact of every game that keeps the difference from arising."""

    difference: Difference
    divergence: Divergence | None = None
    never: str | None = None


def compare(
    left: Game[State, Action],
    right: Game[State, Action],
    *,
    seed: int = 0,
    timeout: float | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Comparison:
    """Compares two interpretations of a game, which have the same board, players and state.

    `timeout` is in seconds, for each query.
    `advance` is called after each of three parts: the position, the proof that it never arises, and the game.
    """
    if (starts := [_start(game) for game in (left, right)])[0] != starts[1]:
        return Comparison(
            Difference(True, reason="the left starts at {}, and the right at {}".format(*starts))
        )
    world = world_of((left, right), left.readings, left.board, len(left.colours))
    check = EquivalenceCheck(SolverSession(world, timeout), Play.of(left), Play.of(right))
    difference = _smallest(left, right, check)
    advance()
    if difference.witness is None:
        return Comparison(difference)
    never = why_never(left, check, difference.witness.position)
    advance()
    divergence = None if never else _divergence(left, right, difference.witness, seed)
    advance()
    return Comparison(difference, divergence, never)


def _start(game: Game[State, Action]) -> str:
    (winner, draw, _), is_chance = game.status(start := game.start())
    return (
        game.format_position(start)
        + f", won by {winner}" * bool(winner)
        + ", drawn" * draw
        + ", with a die" * is_chance
    )


def _smallest(left: Game[State, Action], right: Game[State, Action], check: EquivalenceCheck) -> Difference:
    found = check.decide(smallest=True)
    if (
        found.differ is False
        and (left.plugin.is_derived or _acts_otherwise(left, right))
        and not keeps_valid(left, check)
    ):
        # Agreement in valid positions says little of games that leave them.
        found = check.decide(smallest=True, among=check.session.valid(()))
    if found.witness is None:
        return _on_every_board((left, right), check) or found
    for game in (left, right):  # a user's rule that fails here is bad input, and says so with its line
        if game.refusal(found.witness.position, found.witness.action) is None:
            outcome(game, found.witness.position, found.witness.action)
    return found._replace(witness=simplified(left, right, found.witness))


def _acts_otherwise(*games: Game[State, Action]) -> bool:
    """Whether a house rule redefines one of the rules that act, and so may lead anywhere."""
    acting = games[0].plugin.vocabulary.RESULTS
    return any(acting.keys() & game.rules.declared.redefined.keys() for game in games if game.rules.declared)


def _on_every_board(games: Sequence[Game[State, Action]], check: EquivalenceCheck) -> Difference | None:
    """A proof for any board and any number of players, if one comes easily."""
    if not check.world.real_boards or _acts_otherwise(*games):
        return None
    anywhere = SolverSession(world_of(games, games[0].readings), check.session.timeout)
    found = EquivalenceCheck(anywhere, *check.plays, EFFORT // 30).decide(smallest=False)
    return found if found.differ is False else None


def _divergence(
    left: Game[State, Action], right: Game[State, Action], witness: Witness, seed: int
) -> Divergence | None:
    games, near = (left, right), witness.position
    if line := find_line(games, lambda _, __, after: None in after, near=near, seed=seed):
        return Divergence("legality", line)

    def play_out_differently(before: Any, action: Any, after: Any) -> bool:
        if None in after:
            return False
        return bool(after[0] != after[1] or left.status(after[0]) != right.status(after[1]))

    line = find_line(games, play_out_differently, near=near, seed=seed, effort=SEARCH_EFFORT // 3)
    return Divergence("outcome", line) if line else None
