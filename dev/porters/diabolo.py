"""The faults that porters of Diabolo are likely to make."""

from dev.porters.faults import PorterFaults
from regelwerk.game.registry import printed
from regelwerk.games.diabolo import play, rules, terms
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    ORANGE,
    PASS,
    RED,
    START,
    Action,
    Board,
    Colour,
    Field,
    Move,
    Position,
    Setting,
)
from regelwerk.games.diabolo.space import actions_to_try, moves_to_try

FAULTS = PorterFaults()
PRINTED = printed("diabolo")


def _legal(setting: Setting, position: Position, *overlooked: str) -> list[Action]:
    tried = actions_to_try(setting, position)
    return [action for action in tried if PRINTED.refusal(setting, position, action) in (None, *overlooked)]


@FAULTS.instead_of("distance")
def overshoots_the_goal(setting: Setting, position: Position, move: Move) -> bool:
    """Any throw that is high enough reaches the centre."""
    short = move.target == CENTRE and terms.step_count(move) < position.throw
    return short or rules.distance(setting, position, move)


@FAULTS.instead_of("is_step")
def bounces_off_the_goal(board: Board, colour: Colour, here: Field, there: Field) -> bool:
    """Pips that are left over lead out of the centre again."""
    return terms.is_step(board, colour, *((there, here) if here == CENTRE else (here, there)))


@FAULTS.instead_of("distance")
def needs_a_six_to_enter(setting: Setting, position: Position, move: Move) -> bool:
    """As in Ludo, only a six brings a figure in."""
    return rules.distance(setting, position, move) and (move.source != START or position.throw == 6)


@FAULTS.instead_of("legal_actions")
def search_ignores_barriers(setting: Setting, position: Position) -> list[Action]:
    """The path search runs over barriers, though a single move is judged rightly."""
    return _legal(setting, position, "diabolo.barrier")


@FAULTS.instead_of("legal_actions")
def search_ignores_bare_green(setting: Setting, position: Position) -> list[Action]:
    """The path search looks for a bridge on the last field only."""
    found = _legal(setting, position, "diabolo.green")
    return [it for it in found if not it.path or not terms.is_bare_green(setting.board, position, it.target)]


@FAULTS.instead_of("legal_actions")
def search_stops_at_figures(setting: Setting, position: Position) -> list[Action]:
    """The path search does not jump figures."""
    legal = _legal(setting, position)
    return [
        it for it in legal if not any(terms.has_figure(position, field) for field in terms.passed_fields(it))
    ]


@FAULTS.instead_of("legal_actions")
def search_visits_a_field_once(setting: Setting, position: Position) -> list[Action]:
    """The path search keeps one path to each field."""
    return list({(it.kind, it.source, it.target, it.throw): it for it in _legal(setting, position)}.values())


@FAULTS.instead_of("legal_actions")
def lists_a_move_for_each_figure(setting: Setting, position: Position) -> list[Action]:
    """Two figures on start give each path twice."""
    own = position.figures[position.turn]
    return [it for it in _legal(setting, position) for _ in range(own.count(it.source) or 1)]


@FAULTS.instead_of("legal_actions")
def lost_throw_lists_nothing(setting: Setting, position: Position) -> list[Action]:
    """A throw that allows no move gets an empty list, not `pass`."""
    return [it for it in _legal(setting, position) if it != PASS or position.phase != "move"]


@FAULTS.instead_of("successor")
def lost_throw_is_repeated(setting: Setting, position: Position, action: Action) -> Position:
    """A player who cannot move throws again."""
    after = play.successor(setting, position, action)
    return after._replace(turn=position.turn) if action == PASS and position.phase == "move" else after


@FAULTS.instead_of("forfeit")
def lost_throw_by_the_first_figure(setting: Setting, position: Position, action: Action) -> bool:
    """Only the rearmost figure is asked whether it can move."""
    rearmost = position.figures[position.turn][0]
    return not any(move.source == rearmost for move in _legal(setting, position))


@FAULTS.instead_of("forfeit")
def lost_throw_if_only_a_barrier_is_in_reach(setting: Setting, position: Position, action: Action) -> bool:
    """Taking a barrier does not count as having a move."""
    moves = (move for move in _legal(setting, position) if move != PASS)
    return all(terms.is_barrier(setting.board, position, move.target) for move in moves)


@FAULTS.instead_of("forfeit")
def lost_throw_overlooks_own_figures(setting: Setting, position: Position, action: Action) -> bool:
    """A path that ends on an own figure counts as a move, so the player can neither move nor pass."""
    refusals = (PRINTED.refusal(setting, position, move) for move in moves_to_try(setting, position))
    return not any(rule in (None, "diabolo.own-figure") for rule in refusals)


@FAULTS.instead_of("successor")
def six_throws_again(setting: Setting, position: Position, action: Action) -> Position:
    """As in Ludo, a six earns another throw."""
    after = play.successor(setting, position, action)
    return after._replace(turn=position.turn) if position.throw == 6 else after


@FAULTS.instead_of("successor")
def red_throws_first(setting: Setting, position: Position, action: Action) -> Position:
    """After the stones are put Red begins, whoever put the first."""
    after = play.successor(setting, position, action)
    return after._replace(turn=RED) if (position.phase, after.phase) == ("setup", "roll") else after


@FAULTS.instead_of("successor")
def taken_barrier_cancels_the_shift(setting: Setting, position: Position, action: Action) -> Position:
    """A move earns a put or a shift, never both."""
    after = play.successor(setting, position, action)
    return after._replace(crossed=()) if after.phase == "put" else after


@FAULTS.instead_of("successor")
def shifts_from_under_a_figure(setting: Setting, position: Position, action: Action) -> Position:
    """A bridge that was passed over may be shifted even if a figure stands on it."""
    after = play.successor(setting, position, action)
    missed = [it for it in terms.passed_fields(action) if it in position.stones and it not in after.crossed]
    if not missed or after.phase in ("over", "put"):
        return after
    return after._replace(crossed=tuple(sorted((*after.crossed, *missed))), turn=position.turn, phase="shift")


@FAULTS.instead_of("successor", {"own-figure": "stacks"})
def captures_one_of_a_stack(setting: Setting, position: Position, action: Action) -> Position:
    """Of stacked enemies only the top one goes back."""
    after = play.successor(setting, position, action)
    figures = (
        tuple(sorted((*now[1:], action.target)))
        if before.count(action.target) > now.count(action.target) + 1
        else now
        for before, now in zip(position.figures, after.figures, strict=True)
    )
    return after._replace(figures=tuple(figures))


@FAULTS.instead_of("capture")
def bridges_are_safe(setting: Setting, position: Position, move: Action, enemy: Colour) -> bool:
    """As on Pachisi's castles, a figure on a bridge cannot be captured."""
    return rules.capture(setting, position, move, enemy) and move.target not in setting.board.greens


@FAULTS.instead_of("next_seat")
def two_seats_only(position: Position) -> Colour:
    """Red and Orange alternate, however many play."""
    return ORANGE if position.turn == RED else RED


@FAULTS.instead_of("is_step")
def ring_is_open_one_way(board: Board, colour: Colour, here: Field, there: Field) -> bool:
    """A remainder is negative, so no step leads from field 1 back to the last."""
    seam = here.ring == there.ring and here.number == 1 and there.number > 2
    return not seam and terms.is_step(board, colour, here, there)


@FAULTS.instead_of("is_inward")
def rounds_the_links(board: Board, here: Field, there: Field) -> bool:
    """The formula for links that a board file leaves out is rounded, not floored."""
    if len(board.links) < sum(board.sizes) or there.ring != here.ring + 1 or there == CENTRE:
        return terms.is_inward(board, here, there)
    return there.number == round((here.number - 1) * board.sizes[there.ring] / board.sizes[here.ring]) + 1


@FAULTS.instead_of("no_return")
def forbids_only_turning_back(setting: Setting, position: Position, move: Action) -> bool:
    """A move may come full circle on a short ring."""
    return all(one != other for one, other in zip(move.path, move.path[2:], strict=False))


@FAULTS.instead_of("is_step")
def one_entry_for_a_colour(board: Board, colour: Colour, here: Field, there: Field) -> bool:
    """Only the first of a colour's entries is read."""
    first = min(entry for owner, entry in board.entries if owner == colour)
    return there == first if here == START else terms.is_step(board, colour, here, there)


@FAULTS.instead_of("components")
def always_four_figures(setting: Setting, seating: tuple[Colour, ...], first: Colour) -> Position:
    """The board file's `figures` is ignored."""
    start = rules.components(setting, seating, first)
    return start._replace(figures=tuple(fields[:1] * 4 for fields in start.figures))
