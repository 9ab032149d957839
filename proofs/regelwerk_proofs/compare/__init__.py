"""Whether two interpretations differ: a proof that they never do, or a smallest position and a real game.

It may import the model, `symbolic`, `prover` and `search`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from regelwerk import load
from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk.text import in_words
from regelwerk_proofs.compare.difference import Difference, EquivalenceCheck, Kind, Play, Witness
from regelwerk_proofs.compare.never import InGames
from regelwerk_proofs.compare.own_view import OwnView
from regelwerk_proofs.compare.simplify import outcome, simplified
from regelwerk_proofs.prover.session import SolverSession
from regelwerk_proofs.prover.solver import EFFORT
from regelwerk_proofs.prover.world import world_of
from regelwerk_proofs.search import EFFORT as SEARCH_EFFORT
from regelwerk_proofs.search import Line, find_line, seatings_toward

__all__ = ["Comparison", "Witness", "compare"]


Games = tuple[AnyGame, AnyGame]


class Divergence(NamedTuple):
    """A game from the start that both sides accept up to its last action. `seating` is as `load` takes it."""

    kind: Kind
    line: Line
    seating: dict[str, Any]


class Comparison(NamedTuple):
    """The result. `never` is a proved fact of every game that keeps the difference from arising."""

    difference: Difference
    divergence: Divergence | None = None
    never: str | None = None


def compare(
    left: AnyGame,
    right: AnyGame,
    *,
    seed: int = 0,
    timeout: float | None = None,
    advance: Callable[[], None] = lambda: None,
) -> Comparison:
    """Compares two interpretations of a game, which have the same board and state, for each open seating.

    `timeout` is in seconds, for each query.
    `advance` is called after each of three parts: the position, the proof that it never arises, and the game.
    """
    games = (left, right)
    if reason := _start_apart(games):
        return Comparison(Difference(True, reason=reason))
    check = _check(games, left.board, timeout, EFFORT)
    difference = check.decide(smallest=True)
    agree_where_valid = difference.differ is False
    if agree_where_valid:
        difference = _on_every_board(games, timeout) or InGames(games, check).decide()
    advance()
    if difference.witness is None:
        return Comparison(difference)
    if (witness := _replayed(games, difference.witness)) is None:
        reason = "a rule looks at a position as a whole, and the sides' positions have other state"
        return Comparison(Difference(None, reason=reason))
    never = InGames(games, check).why_never(witness.position)
    advance()
    divergence = None if never else _divergence(games, witness, seed)
    advance()
    if agree_where_valid and divergence is None:
        return Comparison(
            Difference(None, reason=f"{difference.reason}, and no game was found in which they part")
        )
    return Comparison(Difference(True, witness), divergence, never)


def _start_apart(games: Games) -> str:
    """Says how the sides start differently, for the first seating in which they do."""
    for seating in games[0].open_seatings():
        seated = [game.seated(**seating) for game in games]
        left, right = map(_start, seated)
        if left != right or seated[0].start() != seated[1].start():
            who = "for {players} players, with {first} first, ".format(**seating) if seating else ""
            return f"{who}the left starts at {left}, and the right at {right}"
    return ""


def _start(game: AnyGame) -> str:
    own, start = OwnView(game), game.start()
    alone = load(
        game.plugin,
        game.readings,
        board=game.board_content(),
        without=own.alone.without,
        house_rules=own.alone.house,
    )
    ending, is_chance = alone.status(own.narrowed(start))
    said = [game.format_position(start)]
    if ending.winner:
        said.append(f"won by {in_words(ending.winners)}")
    if ending.draw:
        said.append("drawn")
    if is_chance:
        said.append("with a die")
    return ", ".join(said)


def _check(games: Games, board: Any, timeout: float | None, effort: int) -> EquivalenceCheck:
    world = world_of(games, games[0].readings, board, **games[0].fixed_seating)
    return EquivalenceCheck(SolverSession(world, timeout), Play.of(games[0]), Play.of(games[1]), effort)


def _replayed(games: Games, witness: Witness) -> Witness | None:
    """Simplifies a witness. None says that it does not show in the games that carry each other's state."""
    position, action = witness.position, witness.action
    # A user's rule that fails here is bad input, and says so with its line.
    left, right = (None if it.refusal(position, action) else outcome(it, position, action) for it in games)
    return None if left == right else simplified(*games, witness)


def _on_every_board(games: Games, timeout: float | None) -> Difference | None:
    """A proof for any board, if one comes easily. A rule that acts may start otherwise on another board."""
    for game in games:
        if not game.board or game.plugin.terms.board or not game.plugin.part("world").real_boards:
            return None
        if (declared := game.rules.declared) and declared.results.keys() & declared.redefined.keys():
            return None
    check = _check(games, None, timeout, EFFORT // 30)
    if check.decide(smallest=False).differ is not False:
        return None
    found = InGames(games, check).decide()
    return found if found.differ is False else None


def _divergence(games: Games, witness: Witness, seed: int) -> Divergence | None:
    def only_one_allows(before: Position, action: Action, after: Position) -> bool:
        return None in after

    def play_out_differently(before: Position, action: Action, after: Position) -> bool:
        if None in after:
            return False
        return bool(after[0] != after[1] or games[0].status(after[0]) != games[1].status(after[1]))

    goals: dict[Kind, Any] = {"legality": (only_one_allows, 1), "outcome": (play_out_differently, 3)}
    for seating, effort in seatings_toward(games[0], witness.position, SEARCH_EFFORT):
        seated = [game.seated(**seating) for game in games]
        for kind, (goal, parts) in goals.items():
            if line := find_line(seated, goal, near=witness.position, seed=seed, effort=effort // parts):
                return Divergence(kind, line, seating)
    return None
