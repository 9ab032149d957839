"""Which Diabolo positions are valid.

A stone's side follows from its field. So it is the notation that checks that bridges lie on green, and
barriers on yellow.
"""

from regelwerk.vocabulary import are_distinct, condition

from .pieces import (
    BLUE,
    CENTRE,
    COLOURS,
    ORANGE,
    OUTER_RING,
    RED,
    START,
    VIOLET,
    Colour,
    Position,
    Setting,
)
from .rules import faces, wins
from .terms import (
    figures,
    hand,
    has_figure,
    is_bare_green,
    is_barrier,
    is_bridge,
    is_over,
    is_playing,
    is_ring_field,
)


@condition(kept_by=())
def seating(setting: Setting, position: Position) -> bool:
    """The colours are red and orange, those and blue, or all four, and include the one on turn."""
    return (
        is_playing(position, RED)
        and is_playing(position, ORANGE)
        and (is_playing(position, BLUE) or not is_playing(position, VIOLET))
        and is_playing(position, position.turn)
    )


@condition(kept_by=())
def figure_count(setting: Setting, position: Position) -> bool:
    """No colour has more figures than the board deals."""
    return all(len(fields) <= setting.board.figures for fields in position.figures)


@condition(kept_by=())
def figures_on_board(setting: Setting, position: Position) -> bool:
    """Every figure stands on a field of the board."""
    return all(field in setting.board.fields for fields in position.figures for field in fields)


@condition(kept_by=("free-field",))
def stones_on_rings(setting: Setting, position: Position) -> bool:
    """Every stone lies on a ring field of the board."""
    return all(is_ring_field(setting.board, stone) for stone in position.stones)


@condition(kept_by=("free-field", "send-back"))
def off_barriers(setting: Setting, position: Position) -> bool:
    """No figure stands on a barrier."""
    return not any(
        is_barrier(setting.board, position, field) for fields in position.figures for field in fields
    )


@condition(kept_by=("green", "shift", "send-back"))
def off_bare_green(setting: Setting, position: Position) -> bool:
    """No figure stands on a green field without a bridge."""
    return not any(
        is_bare_green(setting.board, position, field) for fields in position.figures for field in fields
    )


@condition(kept_by=("capture", "send-back"))
def enemies_apart(setting: Setting, position: Position) -> bool:
    """Figures of different colours share no field but start and the centre."""
    return all(
        field in (START, CENTRE) or field not in figures(position, other)
        for colour in COLOURS
        for other in COLOURS
        if colour < other
        for field in figures(position, colour)
    )


@condition(kept_by=("own-figure", "send-back"))
def own_figures_apart(setting: Setting, position: Position) -> bool:
    """Unless figures stack, those of one colour share no field but start and the centre."""
    return setting.readings.own_figure == "stacks" or all(
        are_distinct(tuple(field for field in fields if field not in (START, CENTRE)))
        for fields in position.figures
    )


@condition(kept_by=("free-field",))
def stones_apart(setting: Setting, position: Position) -> bool:
    """A field holds at most one stone."""
    return are_distinct(position.stones)


@condition(kept_by=("outer-ring",))
def outer_ring_clear(setting: Setting, position: Position) -> bool:
    """No stone lies on the outer ring while the ban holds."""
    banned = setting.readings.outer_ring == "always" or position.phase == "setup"
    return not banned or all(stone.ring != OUTER_RING for stone in position.stones)


@condition(kept_by=())
def stone_count(setting: Setting, position: Position) -> bool:
    """There are no more stones, on the board and in hands, than the board deals to these players."""
    dealt = sum(setting.board.stones for colour in COLOURS if is_playing(position, colour))
    return len(position.stones) + sum(position.hands) <= dealt


@condition(kept_by=())
def hands_fit_phase(setting: Setting, position: Position) -> bool:
    """In setup the mover holds stones, and clockwise from there hands never rise and differ by one at most.
    In put only the mover holds a stone. Otherwise hands are empty."""
    if position.phase != "setup":
        held = 1 if position.phase == "put" else 0
        return all(hand(position, colour) == (held if colour == position.turn else 0) for colour in COLOURS)
    most = hand(position, position.turn)
    return 1 <= most <= setting.board.stones and all(
        is_dealt_in_order(position, colour) if is_playing(position, colour) else hand(position, colour) == 0
        for colour in COLOURS
    )


def is_dealt_in_order(position: Position, colour: Colour) -> bool:
    return hand(position, colour) >= hand(position, position.turn) - 1 and all(
        hand(position, colour) <= hand(position, other)
        for other in COLOURS
        if is_playing(position, other) and (other - position.turn) % 4 < (colour - position.turn) % 4
    )


@condition(kept_by=(), restates=("components",))
def waiting_in_setup(setting: Setting, position: Position) -> bool:
    """In setup all figures are on start."""
    return position.phase != "setup" or all(field == START for fields in position.figures for field in fields)


@condition(kept_by=("shift", "free-field"))
def crossed_are_free_bridges(setting: Setting, position: Position) -> bool:
    """Crossed lists bridges with no figure, each once."""
    return are_distinct(position.crossed) and all(
        is_bridge(setting.board, position, field) and not has_figure(position, field)
        for field in position.crossed
    )


@condition(kept_by=())
def crossed_fits_phase(setting: Setting, position: Position) -> bool:
    """Crossed is not empty in shift, and is empty outside put and shift."""
    return position.phase == "put" or (len(position.crossed) > 0) == (position.phase == "shift")


@condition(kept_by=())
def throw_fits_phase(setting: Setting, position: Position) -> bool:
    """There is a throw, of a face of the die, exactly while a move is due."""
    return position.throw in faces(setting) if position.phase == "move" else position.throw == 0


@condition(kept_by=(), restates=("wins",))
def centre_ends_game(setting: Setting, position: Position) -> bool:
    """Once the game is over, one figure is on the centre, and it is the winner's, who stays on turn.
    Until then none is."""
    if not is_over(position):
        return not has_figure(position, CENTRE)
    arrived = tuple(field for fields in position.figures for field in fields if field == CENTRE)
    return CENTRE in figures(position, position.turn) and are_distinct(arrived)


@condition(kept_by=())
def over_when_won(setting: Setting, position: Position) -> bool:
    """If a position is marked as over, the player on turn has won."""
    return not is_over(position) or wins(setting, position, position.turn)
