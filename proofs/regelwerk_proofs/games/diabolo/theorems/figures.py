"""Theorems about the figures: none is lost, and none changes place without cause."""

from regelwerk.games.diabolo.pieces import COLOURS, START, Action, Colour, Field, Position, Setting
from regelwerk_proofs.games.diabolo.theorems.predicates import each_field, lands_on, sets_out_from
from regelwerk_proofs.prover.theorem import theorem


def figures_in_play(setting: Setting, position: Position, colour: Colour) -> int:
    """Counted as a player would: those that stand on start, on a ring or on the centre."""
    return sum(field in setting.board.fields for field in position.figures[colour])


def full_sets(setting: Setting, position: Position) -> bool:
    return all(fields.count(START) == setting.board.figures for fields in position.figures if fields)


@theorem("legal actions", at_start=full_sets, assumes=("figures-on-board",), split=True)
def figure_conservation(setting: Setting, position: Position, after: Position) -> bool:
    """Each colour keeps its figures: it begins with a full set, and no action changes how many of them stand
    on the board, start and the centre included."""
    return all(figures_in_play(setting, after, c) == figures_in_play(setting, position, c) for c in COLOURS)


def expected_on(position: Position, action: Action, colour: Colour, field: Field) -> int:
    standing = position.figures[colour].count(field)
    if colour == position.turn:
        return standing - sets_out_from(action, field) + lands_on(action, field)
    return 0 if lands_on(action, field) else standing


def is_past_start(field: Field) -> bool:
    """The field is not the start."""
    return field != START


@theorem("legal actions", unknowns=each_field, when=is_past_start, assumes=("centre-ends-game",), split=True)
def one_figure_moves(position: Position, action: Action, after: Position, field: Field) -> bool:
    """A move takes one figure of the mover's from its first field to its last, and clears that field of
    enemies. Apart from that, no action brings a figure to a field past start, or takes one from it."""
    return all(after.figures[c].count(field) == expected_on(position, action, c, field) for c in COLOURS)


def back_on_start(position: Position, action: Action, colour: Colour) -> int:
    """How many more of the colour's figures should be on start after the action."""
    if colour == position.turn:
        return -1 if sets_out_from(action, START) else 0
    return sum(lands_on(action, field) for field in position.figures[colour])


@theorem("legal actions", assumes=("centre-ends-game",), split=True)
def only_captured_go_back(position: Position, action: Action, after: Position) -> bool:
    """Only a captured figure goes back to start: start gains just the enemy figures on which a move ends, and
    loses just the figure that sets out from it."""
    return all(
        after.figures[c].count(START) == position.figures[c].count(START) + back_on_start(position, action, c)
        for c in COLOURS
    )
