"""Diabolo positions that are built around an action, so that rare things happen often."""

from collections.abc import Iterator, Sequence
from functools import cache

from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOURS,
    HIGHEST_THROW,
    OUTER_RING,
    PASS,
    SEATINGS,
    START,
    Action,
    Board,
    Colour,
    Field,
    Move,
    Phase,
    Position,
    Put,
    Roll,
    Setting,
    Shift,
)
from regelwerk.games.diabolo.routes import link_from
from regelwerk.games.diabolo.space import next_fields
from regelwerk.games.diabolo.terms import is_anticlockwise, is_clockwise
from regelwerk.language.chance import Chance

_PHASES: tuple[Phase, ...] = ("setup", "setup", "roll", "put", "put", "shift", "shift", "shift", "over")
_THROWS = range(1, HIGHEST_THROW + 1)


@cache
def _ring_fields(board: Board) -> list[Field]:
    return sorted(board.fields - {START, CENTRE})


@cache
def _last_rings(board: Board) -> list[Field]:
    return [field for field in _ring_fields(board) if field.ring >= _ring_fields(board)[-1].ring - 1]


class _Builder:
    """A position in the making. A piece that would make it invalid is quietly not placed."""

    def __init__(self, setting: Setting, chance: Chance, turn: Colour | None = None) -> None:
        self.setting, self.board, self.chance = setting, setting.board, chance
        self.seats = chance.pick([seats for seats in SEATINGS.values() if turn is None or turn in seats])
        self.turn = chance.pick(self.seats) if turn is None else turn
        self.figures: dict[Colour, list[Field]] = {colour: [] for colour in self.seats}
        self.stones: list[Field] = []
        self.stones_left = len(self.seats) * self.board.stones
        self.bans_outer_ring = setting.readings.outer_ring == "always" or not chance.one_in(3)

    def enemy(self) -> Colour:
        return self.chance.pick([colour for colour in self.seats if colour != self.turn])

    def is_empty(self, field: Field) -> bool:
        return not any(field in fields for fields in self.figures.values())

    def add_stone(self, field: Field) -> None:
        allowed = field in self.board.fields and OUTER_RING + self.bans_outer_ring <= field.ring < CENTRE.ring
        if allowed and self.stones_left and field not in self.stones and self.is_empty(field):
            self.stones.append(field)
            self.stones_left -= 1

    def add_figure(self, colour: Colour, field: Field) -> None:
        fields = self.figures[colour]
        if len(fields) == self.board.figures or field == CENTRE or field not in self.board.fields:
            return
        if field in self.board.greens:
            self.add_stone(field)
        stacks = field in fields and self.setting.readings.own_figure == "stacks"
        firm = (field in self.board.greens) == (field in self.stones)
        if field == START or (firm and (stacks or self.is_empty(field))):
            fields.append(field)

    def position(
        self, phase: Phase, throw: int = 0, spared: Sequence[Field] = (), *, waiting: bool = False
    ) -> Position:
        """Places the pieces that are left, if it can on other fields than `spared`."""
        fields, chance = _ring_fields(self.board), self.chance
        tries = 0
        while self.stones_left:
            field, tries = chance.pick(fields), tries + 1
            if field not in spared or tries > 100:
                self.add_stone(field)
        for colour, placed in self.figures.items():
            for _ in range(self.board.figures - len(placed)):
                field = chance.pick(fields)
                if not waiting and field not in spared and chance.one_in(2):
                    self.add_figure(colour, field)
            placed += [START] * (self.board.figures - len(placed))
        figures = tuple(tuple(sorted(self.figures.get(colour, ()))) for colour in COLOURS)
        return Position(figures, tuple(sorted(self.stones)), (0, 0, 0, 0), (), self.turn, phase, throw)


def situation(setting: Setting, chance: Chance) -> tuple[Position, Action]:
    builder = _Builder(setting, chance)
    if chance.one_in(4):
        position = _off_the_move(builder, chance.pick(_PHASES))
        return position, attempt(setting, position, chance)
    if chance.one_in(10):
        return _penned_in(builder), PASS
    fields = chance.pick(((START,), _last_rings(builder.board), *[_ring_fields(builder.board)] * 2))
    path = _walk(
        builder.board, builder.turn, chance.pick(fields), chance.pick((*_THROWS, *_THROWS, 7)), chance
    )
    _furnish(builder, path)
    throw = len(path) - 1 + (chance.pick((-2, -1, -1, 1, 1, 2)) if chance.one_in(12) else 0)
    return builder.position("move", min(max(throw, 1), HIGHEST_THROW), path), Move(path)


def _furnish(builder: _Builder, path: tuple[Field, ...]) -> None:
    chance, source, target = builder.chance, path[0], path[-1]
    if not chance.one_in(25):
        for _ in range(1 + chance.one_in(5)):
            builder.add_figure(builder.turn, source)
    elif chance.one_in(2):
        builder.add_figure(builder.enemy(), source)
    for field in path[1:]:
        green = field in builder.board.greens
        if not chance.one_in(8) if green else chance.one_in(4 if field == target else 30):
            builder.add_stone(field)
        if chance.one_in(2.5 if field == target else 6):
            colour = builder.turn if chance.one_in(2.5) else builder.enemy()
            for _ in range(1 + chance.one_in(3)):
                builder.add_figure(colour, field)


def _walk(board: Board, colour: Colour, source: Field, length: int, chance: Chance) -> tuple[Field, ...]:
    """A path that tends to keep its direction and to seek out green, now and then with one wrong step."""
    path, wrong = [source], chance.pick(range(length)) if chance.one_in(6) else None
    way, straight = chance.pick((is_clockwise, is_anticlockwise, None)), chance.one_in(2)
    returning = chance.one_in(10)
    for index in range(length):
        here = path[-1]
        back_on_board = [Field(here.ring, 1)] if board.sizes[here.ring] else []
        steps = next_fields(board, colour, here) if here in board.fields else back_on_board
        options = [field for field in steps if returning or field not in path] or steps
        ahead = [it for it in steps if (way(board, here, it) if way else it.ring > here.ring)]
        if index == wrong or (not options and index == 0):
            path.append(_stray(board, here, chance))
        elif not options:
            break
        else:
            liked = [field for field in options if field in board.greens or field.ring > here.ring]
            path.append(chance.pick(ahead if straight and ahead else [*options, *liked]))
    return tuple(path)


def _stray(board: Board, here: Field, chance: Chance) -> Field:
    """A field that a careless port might take for a neighbour."""
    if here in (START, CENTRE):
        entries = sorted(field for _, field in board.entries)
        return chance.pick(entries + _ring_fields(board)[:2] if here == START else _last_rings(board))
    behind = sorted(outer for outer, inner in board.links if inner == here)
    inner = link_from(board, here) or CENTRE
    near = [
        Field(here.ring + up, here.number + on)
        for up, on in ((0, 0), (0, 2), (0, -2), (1, 0), (1, 1), (-1, 0))
    ]
    near += [Field(here.ring, board.sizes[here.ring] + 1), Field(inner.ring, inner.number + 1)]
    named = [field for field in near if 1 <= field.ring < CENTRE.ring and field.number >= 1]
    return chance.pick([*named, *behind[:1] * 3, START if here.ring == OUTER_RING else CENTRE])


def _penned_in(builder: _Builder) -> Position:
    """The mover's figures side by side, with barriers on most of the ways out."""
    board, chance = builder.board, builder.chance
    pen = [chance.pick(chance.pick((_last_rings(board), _ring_fields(board), [START])))]
    for _ in range(board.figures + 2):
        builder.add_figure(builder.turn, pen[-1])
        if len(builder.figures[builder.turn]) == board.figures:
            break
        if pen[-1] != START:
            pen.append(Field(pen[-1].ring, pen[-1].number % board.sizes[pen[-1].ring] + 1))
    ways_out = [it for field in pen for it in next_fields(board, builder.turn, field) if it not in pen]
    for field in ways_out:
        if chance.one_in(8):
            builder.add_figure(builder.enemy(), field)
        elif field not in board.greens:
            builder.add_stone(field)
    return builder.position("move", chance.pick(_THROWS), ways_out, waiting=True)


def _off_the_move(builder: _Builder, phase: Phase) -> Position:
    board, chance, seats = builder.board, builder.chance, builder.seats
    hands = dict.fromkeys(COLOURS, 0)
    if phase == "setup":
        builder.bans_outer_ring, seat = True, seats.index(builder.turn)
        for index in range(chance.pick(range(builder.stones_left)) + 1):
            hands[seats[(seat + index) % len(seats)]] += 1
    hands[builder.turn] += phase == "put"
    builder.stones_left -= sum(hands.values())
    if phase in ("put", "shift"):
        greens = [field for field in _ring_fields(board) if field in board.greens and field.ring > OUTER_RING]
        for _ in range(chance.pick((0, 1, 1, 2, 3) if phase == "put" else (1, 1, 2, 3))):
            builder.add_stone(chance.pick(greens))
    crossed = tuple(sorted(builder.stones))
    if phase == "over":
        builder.figures[builder.turn].append(CENTRE)
    position = builder.position(phase, 0, crossed, waiting=phase == "setup")
    return position._replace(hands=tuple(hands.values()), crossed=crossed)


def attempt(setting: Setting, position: Position, chance: Chance) -> Action:
    board, fitting = setting.board, "put" if position.phase == "setup" else position.phase
    kind = (
        chance.pick(("roll", "move", "put", "shift", "pass"))
        if fitting == "over" or chance.one_in(4)
        else fitting
    )
    if kind == "pass":
        return PASS
    if kind == "roll":
        return Roll(chance.pick((*_THROWS, 0, 7, 12, 99)))
    if kind == "move":
        source = chance.pick(position.figures[position.turn])
        return Move(_walk(board, position.turn, source, position.throw or chance.pick(_THROWS), chance))
    source = (
        chance.pick(position.crossed)
        if position.crossed and not chance.one_in(5)
        else _aim(board, position, chance)
    )
    target = source if chance.one_in(20) else _aim(board, position, chance)
    return Put(target) if kind == "put" else Shift(source, target)


def _aim(board: Board, position: Position, chance: Chance) -> Field:
    fields = _ring_fields(board)
    ring = chance.pick(fields).ring
    beyond = [Field(ring, board.sizes[ring] + 1), Field(min(fields[-1].ring + 1, CENTRE.ring - 1), 9)]
    ends = [Field(it, number) for it in (1, 2, fields[-1].ring) for number in (1, board.sizes[it])]
    figures = [field for some in position.figures for field in some]
    return chance.pick(
        chance.pick(
            (fields, fields, fields, ends, figures, position.stones or fields, [START, CENTRE, *beyond])
        )
    )


def tour(setting: Setting, chance: Chance) -> Iterator[tuple[Position, Action | None]]:
    """Each entry, each link, and each ring's seam both ways; the legal throws; and each colour's win."""
    board = setting.board
    seams = [(Field(ring, size), Field(ring, 1)) for ring, size in enumerate(board.sizes) if size]
    steps: list[tuple[Colour | None, tuple[Field, ...]]] = [
        (c, (START, it)) for c, it in sorted(board.entries)
    ]
    steps += [(None, step) for step in (*seams, *(seam[::-1] for seam in seams), *sorted(board.links))]
    for colour, path in steps:
        builder = _Builder(setting, chance, colour)
        for field in path:
            if field in board.greens:
                builder.bans_outer_ring &= field.ring != OUTER_RING
                builder.add_stone(field)
        builder.add_figure(builder.turn, path[0])
        yield builder.position("move", 1, path), Move(path)
    yield _off_the_move(_Builder(setting, chance), "roll"), None
    for colour in COLOURS:
        yield _off_the_move(_Builder(setting, chance, colour), "over"), None
