"""Diabolo's fields, positions and actions as text."""

from collections.abc import Iterable

from regelwerk.vocabulary import InvalidPosition, MalformedText, choose, nearest, plain, quoted

from .pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    PASS,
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
from .space import longest_move
from .terms import is_green, is_playing

POSITION_KEYS = (*COLOUR_NAMES, "bridges", "barriers", "hands", "crossed", "turn", "next")

LETTERS, DIGITS = "abcdefghijklmnopqrstuvwxyz", "0123456789"
NAMED_FIELDS = {"start": START, "centre": CENTRE}
PHASES: dict[str, Phase] = {"setup": "setup", "roll": "roll", "put": "put", "shift": "shift", "over": "over"}


def format_field(field: Field) -> str:
    if field.number == 0:
        return "start" if field == START else "centre"
    return f"{LETTERS[field.ring - 1]}{field.number}"


def format_fields(fields: Iterable[Field]) -> str:
    return ",".join([format_field(field) for field in fields]) or "-"


def is_a_number(text: str, most_digits: int) -> bool:
    return 1 <= len(text) <= most_digits and all(it in DIGITS for it in text)


def parse_field(text: str) -> Field:
    """A field's name, already in plain form. The board need not have the field."""
    name = text.strip()
    if name in NAMED_FIELDS:
        return NAMED_FIELDS[name]
    if not (is_a_number(name[1:], 4) and name[0] in LETTERS and name[1] != "0"):
        near = nearest(name, tuple(NAMED_FIELDS))
        hint = f" (did you mean '{near}'?)" if near else ""
        raise MalformedText(f"{quoted(name)} is no field{hint}; fields are start, centre, or like c17")
    return Field(LETTERS.index(name[0]) + 1, int(name[1:]))


def items_of(text: str) -> list[str]:
    return [] if text == "-" else [item.strip() for item in text.split(",")]


def parse_fields(text: str) -> tuple[Field, ...]:
    """Reads a list of fields, as a position has it: `b2,b5`."""
    return tuple(sorted(parse_field(item) for item in items_of(plain(text))))


def write_action(action: Action) -> str:
    match action:
        case Move(path):
            return "-".join([format_field(field) for field in path])
        case Roll(throw):
            return f"roll:{throw}"
        case Put(target):
            return f"put:{format_field(target)}"
        case Shift(source, target):
            return f"shift:{format_field(source)}-{format_field(target)}"
    return "pass"


def read_action(text: str) -> Action:
    *before, rest = [part.strip() for part in text.split(":")]
    verb = choose("kind of action", ":".join(before), ("roll", "put", "shift")) if before else ""
    names = rest.split("-")
    if verb == "roll" and is_a_number(rest, 2):
        return Roll(int(rest))
    if verb == "put" and len(names) == 1:
        return Put(parse_field(rest))
    if verb == "shift" and len(names) == 2:
        return Shift(parse_field(names[0]), parse_field(names[1]))
    if not verb and rest == "pass":
        return PASS
    if not verb and len(names) > 1:
        return Move(tuple(parse_field(name) for name in names))
    raise MalformedText(
        f"{quoted(text)} is no Diabolo action; write, say, roll:3, start-a1-a2, put:c5, shift:b3-c5 or pass"
    )


def write_position(setting: Setting, position: Position) -> dict[str, str]:
    board, seated = setting.board, [colour for colour in COLOURS if is_playing(position, colour)]
    return {COLOUR_NAMES[colour]: format_fields(position.figures[colour]) for colour in seated} | {
        "bridges": format_fields(stone for stone in position.stones if is_green(board, stone)),
        "barriers": format_fields(stone for stone in position.stones if not is_green(board, stone)),
        "hands": ",".join([str(position.hands[colour]) for colour in seated]) or "-",
        "crossed": format_fields(position.crossed),
        "turn": COLOUR_NAMES[position.turn],
        "next": f"move{position.throw}" if position.phase == "move" else position.phase,
    }


def read_position(setting: Setting, values: dict[str, str]) -> Position:
    """The position that the text describes. It is invalid here only if no Position can express it."""
    lists = {
        key: parse_fields(values.get(key, "-")) for key in (*COLOUR_NAMES, "bridges", "barriers", "crossed")
    }
    on_turn = COLOUR_NAMES.index(choose("colour", values.get("turn", "red"), COLOUR_NAMES))
    throws = {f"move{throw}": throw for throw in range(1, longest_move() + 1)}
    due = choose(
        "value of next", values.get("next", "roll"), ("setup", "roll", *throws, "put", "shift", "over")
    )
    phase, seated = PHASES.get(due, "move"), [it for it in COLOURS if COLOUR_NAMES[it] in values]
    hands = hands_in(setting.board, values.get("hands"), seated, on_turn, phase)
    for colour in seated:
        if not lists[COLOUR_NAMES[colour]]:
            raise InvalidPosition(f"invalid position: {COLOUR_NAMES[colour]} is listed, but has no figure")
    return Position(
        tuple(lists[name] for name in COLOUR_NAMES),
        stones_in(setting.board, lists["bridges"], lists["barriers"]),
        tuple(hands.get(colour, 0) for colour in COLOURS),
        lists["crossed"],
        on_turn,
        phase,
        throws.get(due, 0),
    )


def hands_in(
    board: Board, text: str | None, seated: list[Colour], on_turn: Colour, phase: str
) -> dict[Colour, int]:
    if text is None and phase == "setup":
        return {colour: board.stones for colour in seated}  # noqa: C420 (the language has no fromkeys)
    if text is None:
        return {on_turn: 1 if phase == "put" else 0}
    counts = items_of(text)
    for count in counts:
        if not is_a_number(count, 2):
            raise MalformedText(
                f"{quoted(count)} is no number of stones; hands= lists one for each colour, like 3,3"
            )
    if len(counts) != len(seated):
        raise InvalidPosition(f"invalid position: {len(seated)} colours play, but hands= lists {len(counts)}")
    return {colour: int(count) for colour, count in zip(seated, counts, strict=True)}


def stones_in(board: Board, bridges: tuple[Field, ...], barriers: tuple[Field, ...]) -> tuple[Field, ...]:
    for kind, stones, paint in (("bridge", bridges, "green"), ("barrier", barriers, "yellow")):
        for stone in stones:
            name = format_field(stone)
            if stone not in board.fields:
                raise InvalidPosition(f"invalid position: the board has no field {name}")
            if is_green(board, stone) != (paint == "green"):
                raise InvalidPosition(
                    f"invalid position: a {kind} lies on a {paint} field, and {name} is not one"
                )
    return tuple(sorted(bridges + barriers))
