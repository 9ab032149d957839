"""The rules of Dyade, one function to a rule. A rule that refuses answers whether it is kept.

`rules.toml` has the order in which they are asked, and names the rulebook and the sections that are cited.
"""

from regelwerk.vocabulary import can_move

from .pieces import BLACK, SILVER, Action, Dyade, Move, Pass, Position, Setting, Side, Square, Stride
from .terms import (
    are_diagonal_neighbours,
    chains_cross,
    colour_of,
    far_rank,
    feet,
    has_foot_on,
    has_won,
    is_occupied,
    is_on_board,
    mover,
    opponent,
    progress,
    stepped,
)


def setup(setting: Setting) -> Position:
    """Eight dyades a side fill that side's colour on its four home ranks, and Silver starts. Rulebook: §4."""
    silver, black = home_dyades(ranks=(1, 3)), home_dyades(ranks=(8, 10))
    return Position(own=silver, enemy=black, own_spare=True, enemy_spare=True, turn=SILVER)


def home_dyades(ranks: tuple[int, int]) -> tuple[Dyade, ...]:
    """Four plain dyades on each of the two ranks, each with its other foot one rank up."""
    return tuple(
        Dyade(Square(rank, file), Square(rank + 1, file + 1), False)
        for rank in ranks
        for file in (1, 3, 5, 7)
    )


def end(setting: Setting, position: Position, move: Action) -> bool:
    """A side with no dyade has lost, and nothing is legal afterwards. Rulebook: §3, §8."""
    return not (
        wins(setting, position, SILVER) or wins(setting, position, BLACK) or is_draw(setting, position)
    )


def wins(setting: Setting, position: Position, side: Side) -> bool:
    """A side has won once the other has no dyade left. Rulebook: §3, §8."""
    return has_won(position, side)


def is_draw(setting: Setting, position: Position) -> bool:
    """No game is ever drawn. Not in the rulebook."""
    return False


def pass_(setting: Setting, position: Position, move: Pass) -> bool:
    """A side may pass only if it has no other action. Not in the rulebook."""
    return not can_move(setting, position, Move)


def next_player(setting: Setting, position: Position, move: Action) -> Side:
    """After every action, the other side is on turn. Rulebook: §5."""
    return opponent(position.turn)


def turn(setting: Setting, position: Position, move: Move) -> bool:
    """A move starts by lifting a foot of the side on turn. Rulebook: §5."""
    return has_foot_on(position.own, move.steps[0].lifted)


def one_foot(setting: Setting, position: Position, move: Move) -> bool:
    """A plain dyade makes exactly one step. Rulebook: §5."""
    return len(move.steps) == 1 or mover(position, move).gold


def board(setting: Setting, position: Position, step: Stride) -> bool:
    """Feet stay on the board. Rulebook: §2."""
    return is_on_board(step.landing)


def own_colour(setting: Setting, position: Position, step: Stride) -> bool:
    """A side's feet stand only on squares of its colour. Rulebook: §4, §6."""
    return colour_of(step.landing) == position.turn


def chain(setting: Setting, position: Position, step: Stride) -> bool:
    """The foot lands on another diagonal neighbour of the standing foot. Rulebook: §5, §6."""
    return step.landing != step.lifted and are_diagonal_neighbours(step.landing, step.standing)


def free_square(setting: Setting, position: Position, step: Stride) -> bool:
    """No two feet share a square. Not in the rulebook."""
    return step.landing == step.lifted or not is_occupied(position, step.landing)


def direction(setting: Setting, position: Position, step: Stride) -> bool:
    """A step may go in any direction, or under `no-retreat` never toward home. Rulebook: §5."""
    if setting.readings.direction == "any":
        return True
    return progress(position.turn, step.landing) >= progress(position.turn, step.lifted)


def gold_move(setting: Setting, position: Position, move: Move) -> bool:
    """A gold dyade may make a second step with its other foot, unless the first ended the move.

    Rulebook: §7.
    """
    if len(move.steps) == 1:
        must_go_on = setting.readings.gold_steps == "both" and mover(position, move).gold
        return not must_go_on or first_step_ends_move(setting, position, move)
    same_foot = move.steps[1].lifted == move.steps[0].landing
    if same_foot and setting.readings.gold_steps != "any-two":
        return False
    return not first_step_ends_move(setting, position, move)


def first_step_ends_move(setting: Setting, position: Position, move: Move) -> bool:
    """Whether the first step takes the last enemy, or under `ends-move` any enemy."""
    if setting.readings.gold_capture == "final-only":
        return False
    halfway = stepped(mover(position, move), move.steps[0])
    if setting.readings.gold_capture == "ends-move":
        return any(capture(setting, position, halfway, other) for other in position.enemy)
    return all(capture(setting, position, halfway, other) for other in position.enemy)


def capture(setting: Setting, position: Position, dyade: Dyade, enemy: Dyade) -> bool:
    """A dyade that has just stepped takes the enemy whose chain it crosses. Rulebook: §6."""
    return chains_cross(dyade, enemy)


def exchange(setting: Setting, position: Position, move: Move) -> bool:
    """Only a plain dyade that has just reached the far rank may become gold. Rulebook: §7."""
    if not move.exchange:
        return True
    dyade, far = mover(position, move), far_rank(position.turn)
    was_there = any(foot.rank == far for foot in feet(dyade))
    lands_there = any(step.landing.rank == far for step in move.steps)
    return not dyade.gold and lands_there and (not was_there or setting.readings.arrival == "foot")


def gold_supply(setting: Setting, position: Position, move: Move) -> bool:
    """An exchange needs the side's spare gold dyade. Rulebook: §2, §7."""
    return not move.exchange or (position.own_spare and setting.readings.gold_supply != "none")
