"""The faults that porters of Dyade are likely to make."""

from collections.abc import Callable

from dev.porters.faults import PorterFaults
from regelwerk.game.registry import printed
from regelwerk.games.dyade import play, rules
from regelwerk.games.dyade.pieces import PASS, RANKS, Action, Dyade, Move, Position, Setting, Square, Stride
from regelwerk.games.dyade.space import actions_to_try
from regelwerk.games.dyade.terms import chains_cross, far_rank, feet, is_occupied, is_over, mover, placements

FAULTS = PorterFaults()
refusal: Callable[[Setting, Position, Action], str | None] = printed("dyade").refusal


def _legal(setting: Setting, position: Position) -> list[Action]:
    return [move for move in actions_to_try(setting, position) if refusal(setting, position, move) is None]


def _captures(setting: Setting, position: Position, move: Action) -> bool:
    return len(play.successor(setting, position, move).own) < len(position.enemy)


def _once_more(setting: Setting, after: Position) -> Position:
    return play.successor(setting, after, PASS)


@FAULTS.instead_of("successor")
def new_gold_moves_again(setting: Setting, position: Position, move: Action) -> Position:
    """A promoted piece keeps moving: its side stays on turn."""
    after = play.successor(setting, position, move)
    return _once_more(setting, after) if move.exchange else after


@FAULTS.instead_of("one_foot")
def new_gold_steps_on(setting: Setting, position: Position, move: Move) -> bool:
    """A promoted piece keeps moving: it takes gold's second step in the same move."""
    arrives = move.exchange and move.steps[0].landing.rank == far_rank(position.turn)
    return arrives or rules.one_foot(setting, position, move)


@FAULTS.instead_of("refusal")
def changes_dyades_halfway(setting: Setting, position: Position, move: Action) -> str | None:
    """The second step of a double move may be made by any dyade of the side."""
    if len(move.steps) == 2 and not move.exchange:
        first, second = (Move((step,)) for step in move.steps)
        if refusal(setting, position, first) is None and mover(position, first).gold:
            halfway = _once_more(setting, play.successor(setting, position, first))
            if second.steps[0].lifted not in feet(placements(position, first)[0]):
                return refusal(setting, halfway, second)
    return refusal(setting, position, move)


@FAULTS.instead_of("legal_actions")
def search_ignores_blocks_halfway(setting: Setting, position: Position) -> list[Action]:
    """The list of double moves looks only at where the second foot lands."""
    blocked = [
        move
        for move in actions_to_try(setting, position)
        if len(move.steps) == 2
        and is_occupied(position, move.steps[0].landing)
        and not is_occupied(position, move.steps[1].landing)
        and refusal(setting, position._replace(own=(mover(position, move),)), move) is None
    ]
    return _legal(setting, position) + blocked


@FAULTS.instead_of("legal_actions")
def one_route_to_a_place(setting: Setting, position: Position) -> list[Action]:
    """Moves that lead to one position are listed as one."""
    return list(
        {play.successor(setting, position, move): move for move in _legal(setting, position)}.values()
    )


@FAULTS.instead_of("legal_actions")
def must_capture(setting: Setting, position: Position) -> list[Action]:
    """As in draughts, a side that can capture has to."""
    legal = _legal(setting, position)
    return [move for move in legal if _captures(setting, position, move)] or legal


@FAULTS.instead_of("legal_actions")
def must_exchange(setting: Setting, position: Position) -> list[Action]:
    """As in chess, a piece that arrives has to be promoted."""
    legal = _legal(setting, position)
    return [move for move in legal if move == PASS or move.exchange or Move(move.steps, True) not in legal]


@FAULTS.instead_of("legal_actions", {"direction": "no-retreat"})
def forgets_to_list_pass(setting: Setting, position: Position) -> list[Action]:
    """A side that is stuck gets an empty list."""
    return [move for move in _legal(setting, position) if move != PASS]


@FAULTS.instead_of("legal_actions")
def files_wrap_round(setting: Setting, position: Position) -> list[Action]:
    """Squares are numbered in one row, so a step off the left edge comes out at the right."""
    wrapped = [
        Move((move.steps[0]._replace(landing=Square(move.steps[0].landing.rank - 1, 8)),))
        for move in _legal(setting, position)
        if move != PASS
        and move.steps[0].lifted.file == 2
        and min(f.file for f in feet(mover(position, move))) == 1
    ]
    return _legal(setting, position) + wrapped


@FAULTS.instead_of("successor")
def capture_earns_a_move(setting: Setting, position: Position, move: Action) -> Position:
    """A side that captures stays on turn."""
    after = play.successor(setting, position, move)
    return _once_more(setting, after) if _captures(setting, position, move) else after


@FAULTS.instead_of("successor")
def winner_stays_on_turn(setting: Setting, position: Position, move: Action) -> Position:
    """The turn does not pass after the winning move."""
    after = play.successor(setting, position, move)
    return _once_more(setting, after) if is_over(after) else after


@FAULTS.instead_of("successor")
def spare_goes_to_the_captor(setting: Setting, position: Position, move: Action) -> Position:
    """Captured gold becomes the spare of the side that took it."""
    after = play.successor(setting, position, move)
    return (
        after._replace(own_spare=False, enemy_spare=True) if after.own_spare > position.enemy_spare else after
    )


@FAULTS.instead_of("capture")
def plain_cannot_take_gold(setting: Setting, position: Position, dyade: Dyade, enemy: Dyade) -> bool:
    """As in Italian draughts, only a promoted piece takes a promoted one."""
    return chains_cross(dyade, enemy) and dyade.gold >= enemy.gold


@FAULTS.instead_of("capture")
def crosses_one_way_only(setting: Setting, position: Position, dyade: Dyade, enemy: Dyade) -> bool:
    """The test for a crossing knows only the chain that leans to the right."""
    return chains_cross(dyade, enemy) and dyade.low.file < dyade.high.file


@FAULTS.instead_of("gold_move")
def steps_on_after_the_win(setting: Setting, position: Position, move: Action) -> bool:
    """The end of the game is looked for only after the whole move."""
    return len(move.steps) == 1 or move.steps[1].lifted != move.steps[0].landing


@FAULTS.instead_of("free_square")
def swing_needs_room(setting: Setting, position: Position, step: Stride) -> bool:
    """A foot in the middle of a step along a rank or a file is in its way."""
    middle = Square((step.lifted.rank + step.landing.rank) // 2, (step.lifted.file + step.landing.file) // 2)
    return rules.free_square(setting, position, step) and (
        middle == step.standing or not is_occupied(position, middle)
    )


@FAULTS.instead_of("far_rank")
def one_far_rank_for_both(side: str) -> int:
    """Black is promoted on Silver's far rank."""
    return RANKS


@FAULTS.instead_of("direction", {"direction": "no-retreat"})
def sideways_counts_as_back(setting: Setting, position: Position, step: Stride) -> bool:
    """Without retreat, only steps forward are allowed."""
    return step.landing.rank != step.lifted.rank and rules.direction(setting, position, step)


@FAULTS.instead_of("winner")
def side_on_turn_has_won(setting: Setting, position: Position) -> str | None:
    """The winner is read from `turn`."""
    return position.turn if is_over(position) else None
