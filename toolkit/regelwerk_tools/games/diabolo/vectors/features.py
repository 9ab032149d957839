"""What is remarkable about a Diabolo action."""

from collections.abc import Iterator

from regelwerk.game.registry import printed
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    HIGHEST_THROW,
    OUTER_RING,
    START,
    Action,
    Board,
    Field,
    Position,
    Setting,
)
from regelwerk.games.diabolo.space import moves_to_try
from regelwerk.games.diabolo.terms import (
    has_enemy_figure,
    has_figure,
    has_own_figure,
    is_anticlockwise,
    is_clockwise,
    is_inward,
    is_step,
    passed_fields,
    player_count,
    step_count,
    steps_of,
)
from regelwerk_tools.suites.hints import Feature, detail

_BASIC = {
    "roll": ("die", "turn"),
    "move": ("steps", "distance", "no-return", "turning", "turn", "board"),
    "put": ("free-field", "outer-ring", "turn", "board"),
    "shift": ("shift", "free-field", "outer-ring", "turn", "board"),
}
_PHASES = {
    "setup": "comes in the set-up",
    "roll": "comes before the throw",
    "move": "comes when a move is due",
    "put": "comes with a taken barrier in hand",
    "shift": "comes when a bridge may be shifted",
    "over": "comes after the win",
}
_RULES = {"a bridge": "diabolo.green", "a barrier": "diabolo.barrier"}


def basic_rules(position: Position, action: Action) -> list[str]:
    names = _BASIC.get(action.kind) or ("forfeit" if position.phase == "move" else "shift", "turn")
    return [f"diabolo.{name}" for name in names]


def features(
    setting: Setting, position: Position, action: Action, after: Position | None
) -> Iterator[Feature]:
    board, legal = setting.board, after is not None
    if legal:
        yield detail(player_count(position), position.turn, position.phase, action.kind)
    else:
        yield detail(position.phase, action.kind)
    yield Feature(COLOUR_NAMES[position.turn], None, "context")
    if action.kind == position.phase == "move":
        for of_part in (_of_source, _of_way, _of_passing, _of_target):
            yield from of_part(board, position, action, legal=legal)
        if legal and action.target == CENTRE:
            yield Feature("wins", "diabolo.end")
    elif action.kind == "pass" and position.phase == "move":
        yield from _of_forfeit(setting, position)
    elif action.kind == position.phase == "roll":
        yield detail("throws", action.throw)
    else:
        if action.kind != "shift" or position.phase != "shift":
            yield Feature(
                _PHASES[position.phase], "diabolo.components" if position.phase == "setup" else None
            )
        if action.kind == position.phase or (action.kind, position.phase) == ("put", "setup"):
            yield from _of_stone(board, position, action, after)
        elif legal:
            yield detail("declines", min(len(position.crossed), 2))


def _ground(board: Board, position: Position, field: Field) -> str:
    if field in (START, CENTRE):
        return "start" if field == START else "the centre"
    if field not in board.fields:
        return "a field that the board lacks"
    if field in position.stones:
        return "a bridge" if field in board.greens else "a barrier"
    return "bare green" if field in board.greens else "yellow"


def _of_source(board: Board, position: Position, move: Action, *, legal: bool) -> Iterator[Feature]:
    left = _ground(board, position, move.source)
    if not has_own_figure(position, move.source):
        yield Feature(
            "moves another's figure" if has_figure(position, move.source) else "finds no figure to move"
        )
        yield detail("no figure on", left == "start")
    elif move.source == START:
        yield Feature("leaves start")
    elif legal:
        if left == "a bridge":
            yield Feature("leaves a bridge", "diabolo.shift")
        if position.figures[position.turn].count(move.source) > 1:
            yield Feature("leaves a stack", "diabolo.own-figure")


def _of_passing(board: Board, position: Position, move: Action, *, legal: bool) -> Iterator[Feature]:
    passed = [_ground(board, position, field) for field in passed_fields(move)]
    if "a bridge" in passed:
        yield Feature(
            "passes over " + ("bridges" if passed.count("a bridge") > 1 else "a bridge"), "diabolo.shift"
        )
    for index, (field, ground) in enumerate(zip(passed_fields(move), passed, strict=True)):
        if ground not in ("yellow", "a bridge"):
            yield Feature(f"passes over {ground}")
        if ground != "yellow":
            yield detail("passes", ground, "at step", index, "with more to come", index + 1 < len(passed))
            yield detail("passes", ground, field.ring == OUTER_RING, field.ring == move.path[index].ring)
        if legal and has_figure(position, field):
            own, bridge = has_own_figure(position, field), ground == "a bridge"
            text = (
                "jumps " + ("a figure of its own" if own else "an enemy") + (" on a bridge" if bridge else "")
            )
            yield Feature(text, "diabolo." + ("shift" if bridge else "own-figure" if own else "capture"))


def _of_target(board: Board, position: Position, move: Action, *, legal: bool) -> Iterator[Feature]:
    landed = _ground(board, position, move.target)
    if landed != "yellow" and not (legal and move.target == CENTRE):
        yield Feature(f"ends on {landed}", _RULES.get(landed))
        yield detail("ends on", landed, step_count(move), move.target.ring == OUTER_RING)
    on_target = sum(fields.count(move.target) for fields in position.figures) if move.target != START else 0
    if has_enemy_figure(position, move.target) and on_target:
        yield Feature("ends on stacked enemies" if on_target > 1 else "ends on an enemy", "diabolo.capture")
        victim = next(colour for colour, fields in enumerate(position.figures) if move.target in fields)
        if legal:
            yield detail(position.turn, "captures", victim)
            yield detail(
                "leaves out", sum(field not in (START, move.target) for field in position.figures[victim])
            )
    elif on_target and move.target != move.source:
        yield Feature("ends on a figure of its own", "diabolo.own-figure")


def _of_way(board: Board, position: Position, move: Action, *, legal: bool) -> Iterator[Feature]:
    ways, count = [], step_count(move)
    for index, (here, there) in enumerate(steps_of(move)):
        if not is_step(board, position.turn, here, there):
            yield Feature(_misstep(board, here, there))
            yield detail("missteps", "first" if index == 0 else "last" if index + 1 == count else "midway")
        elif here == START:
            if legal:
                yield detail(board.name, position.turn, "enters on", there)
        else:
            way = _way(board, here, there)
            ways.append(way)
            seam = way != "inward" and abs(here.number - there.number) > 1
            listed = way == "inward" and board.name in ("labyrinth", "hoop", "button")
            if legal and (seam or listed):
                yield detail(board.name, here, there)
            elif legal and way == "inward":
                yield detail(
                    board.name, "inward", board.sizes[here.ring], board.sizes[there.ring], here.number % 3
                )
    if len(set(ways)) > 1:
        both = "clockwise" in ways and "anticlockwise" in ways
        yield Feature("goes both ways round" if both else "goes round and inward", "diabolo.turning")
        yield detail("turns", *list(dict.fromkeys(ways))[:2], both, move.source == START)
        yield detail("turns toward the centre", move.target == CENTRE)
    elif ways and legal:
        yield Feature(f"goes {ways[0]}")
    if len(set(move.path)) < len(move.path):
        yield Feature(
            "returns to its first field" if move.source in move.path[1:] else "visits a field twice"
        )
        yield detail("returns", len(set(ways)), move.path.count(move.target) > 1)
    if count != position.throw:
        yield Feature("is longer than the throw" if count > position.throw else "is shorter than the throw")
        yield detail(
            "off by one", abs(count - position.throw) == 1, count > position.throw, count > HIGHEST_THROW
        )
        yield detail(
            "stops on", _ground(board, position, move.target), count > position.throw, move.source == START
        )
    if legal:
        yield detail("takes", count, "steps", move.source == START, move.target == CENTRE)


def _way(board: Board, here: Field, there: Field) -> str:
    if is_clockwise(board, here, there):
        return "clockwise"
    return "anticlockwise" if is_anticlockwise(board, here, there) else "inward"


def _misstep(board: Board, here: Field, there: Field) -> str:
    if here not in board.fields or there not in board.fields:
        return (
            "runs past the end of a ring"
            if board.sizes[there.ring] and here.ring == there.ring
            else "leaves the board"
        )
    if here == START:
        return (
            "enters on another's entry"
            if there in {it for _, it in board.entries}
            else "enters off the entries"
        )
    if here == CENTRE or there == START:
        return "steps off the centre" if here == CENTRE else "steps onto start"
    if there.ring < here.ring:
        return "goes out along a link" if is_inward(board, there, here) else "goes outward"
    if there.ring > here.ring:
        aim = "to the centre" if there == CENTRE else "inward"
        return (
            f"goes {aim} beside the link"
            if any(it == here for it, _ in board.links)
            else f"goes {aim} without a link"
        )
    return "stays on a field" if here == there else "skips a field"


def _of_forfeit(setting: Setting, position: Position) -> Iterator[Feature]:
    board, moves, causes = setting.board, list[Action](), set()
    for move in moves_to_try(setting, position):
        rule = printed("diabolo").broken_rule(setting, position, move)
        if rule is not None:
            causes.add(rule)
        elif len(moves) < 2:
            moves.append(move)
        else:
            break
    if not moves:
        yield Feature("gives up a throw that allows no move", "diabolo.forfeit")
        yield from (detail("stopped by", rule) for rule in sorted(causes))
        yield detail("no move with", position.throw)
        yield detail("no move for", position.turn)
        return
    yield Feature("gives up a throw that allows a move", "diabolo.forfeit")
    if len(moves) == 1:
        only = moves[0]
        yield detail(
            "the only move ends on", _ground(board, position, only.target), has_figure(position, only.target)
        )
        yield detail(
            "the only move is by", only.source == START, only.source == position.figures[position.turn][0]
        )


def _of_stone(board: Board, position: Position, action: Action, after: Position | None) -> Iterator[Feature]:
    target, ground = action.target, _ground(board, position, action.target)
    if target.ring == OUTER_RING:
        yield Feature("uses the outer ring", "diabolo.outer-ring")
        yield detail("outer ring", position.phase, target.number in (1, board.sizes[OUTER_RING]), ground)
    if after is not None:
        yield Feature("makes a bridge" if target in board.greens else "makes a barrier")
        yield detail(position.phase, "then", after.phase, min(len(position.crossed), 3))
        yield detail(position.phase, "on", target.ring == OUTER_RING + 1, not board.sizes[target.ring + 1])
        if position.phase == "setup":
            yield detail("hands", player_count(position), sum(position.hands) <= 4 and sum(position.hands))
        if action.kind == "shift":
            yield detail(
                "shifts", action.source == position.crossed[0], action.source == position.crossed[-1]
            )
            if len(position.crossed) > 1:
                yield Feature("is one of several shifts earned", "diabolo.shift")
        return
    standing = has_figure(position, target) and target != START
    if standing:
        yield Feature(
            "aims at a figure of its own" if has_own_figure(position, target) else "aims at an enemy"
        )
        yield detail("aims at", next(colour for colour, it in enumerate(position.figures) if target in it))
    elif ground not in ("yellow", "bare green"):
        yield Feature("leaves the bridge where it is" if target == action.source else f"aims at {ground}")
    yield detail(position.phase, "at", ground, has_figure(position, target))
    if action.kind == "shift" and action.source not in position.crossed:
        source = _ground(board, position, action.source)
        yield Feature(
            "lifts a bridge that was not crossed" if source == "a bridge" else f"lifts from {source}"
        )
        yield detail("lifts from under a figure", has_figure(position, action.source))
