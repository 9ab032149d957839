"""Diabolo's fields, positions and actions as text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase
from typing import cast

from regelwerk.errors import InvalidPosition, MalformedText
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    HIGHEST_THROW,
    PASS,
    START,
    Action,
    Board,
    Colour,
    Field,
    Phase,
    Position,
    move_along,
)
from regelwerk.games.diabolo.terms import is_green, is_playing
from regelwerk.text import ACTION, choose, items_of, keyed_values, listed, nearest, plain, quoted

_NAMED = {"start": START, "centre": CENTRE}
_KEYS = (*COLOUR_NAMES, "bridges", "barriers", "hands", "crossed", "turn", "next")
_RING_FIELD = re.compile(r"[a-z][1-9][0-9]{0,3}")
_SMALL_NUMBER = re.compile(r"[0-9]{1,2}")


@lru_cache(maxsize=4096)
def format_field(field: Field) -> str:
    if field in (START, CENTRE):
        return "start" if field == START else "centre"
    return f"{ascii_lowercase[field.ring - 1]}{field.number}"


def format_fields(fields: Iterable[Field]) -> str:
    return listed(map(format_field, fields))


def parse_field(text: str) -> Field:
    """A field's name, already in plain form. The board need not have the field."""
    name = text.strip()
    if name in _NAMED:
        return _NAMED[name]
    if not _RING_FIELD.fullmatch(name):
        raise MalformedText(
            f"{quoted(name)} is no field{_hint(name, _NAMED)}; fields are start, centre, or like c17"
        )
    return Field(ascii_lowercase.index(name[0]) + 1, int(name[1:]))


def parse_fields(text: str) -> tuple[Field, ...]:
    """Reads a list of fields, as a position has it: `b2,b5`."""
    return tuple(sorted(map(parse_field, items_of(plain(text)))))


def parse_colour(text: object) -> Colour:
    return COLOUR_NAMES.index(choose("colour", text, COLOUR_NAMES))


def format_action(action: Action) -> str:
    match action.kind:
        case "move":
            return "-".join(map(format_field, action.path))
        case "roll":
            return f"roll:{action.throw}"
        case "put":
            return f"put:{format_field(action.target)}"
        case "shift":
            return f"shift:{format_field(action.source)}-{format_field(action.target)}"
        case "pass":
            return "pass"


def parse_action(text: str) -> Action:
    ACTION.check(text)
    verb, colon, rest = (part.strip() for part in plain(text).rpartition(":"))
    names = rest.split("-")
    if colon:
        verb = choose("kind of action", verb, ("roll", "put", "shift"))
    if verb == "roll" and _SMALL_NUMBER.fullmatch(rest):
        return Action("roll", throw=int(rest))
    if verb == "put" and len(names) == 1:
        return Action("put", target=parse_field(rest))
    if verb == "shift" and len(names) == 2:
        return Action("shift", source=parse_field(names[0]), target=parse_field(names[1]))
    if not verb and rest == "pass":
        return PASS
    if not verb and len(names) > 1:
        return move_along(tuple(map(parse_field, names)))
    raise MalformedText(
        f"{quoted(text)} is no Diabolo action; write, say, roll:3, start-a1-a2, put:c5, shift:b3-c5 or pass"
    )


def format_position(board: Board, position: Position) -> str:
    playing = [colour for colour in COLOURS if is_playing(position, colour)]
    values = {COLOUR_NAMES[colour]: format_fields(position.figures[colour]) for colour in playing} | {
        "bridges": format_fields(stone for stone in position.stones if is_green(board, stone)),
        "barriers": format_fields(stone for stone in position.stones if not is_green(board, stone)),
        "hands": listed(str(position.hands[colour]) for colour in playing),
        "crossed": format_fields(position.crossed),
        "turn": COLOUR_NAMES[position.turn],
        "next": f"move{position.throw}" if position.phase == "move" else position.phase,
    }
    return " ".join(f"{key}={value}" for key, value in values.items())


def read_position(board: Board, text: str, highest_throw: int = HIGHEST_THROW) -> Position:
    """The position that the text describes. It is invalid here only if no Position can express it."""
    values = keyed_values(text, _KEYS)
    lists = {
        key: parse_fields(values.get(key, "-")) for key in (*COLOUR_NAMES, "bridges", "barriers", "crossed")
    }
    turn = parse_colour(values.get("turn", "red"))
    moves = (f"move{throw}" for throw in range(1, highest_throw + 1))
    due = choose(
        "value of next", values.get("next", "roll"), ("setup", "roll", *moves, "put", "shift", "over")
    )
    phase, throw = ("move", int(due[-1])) if due.startswith("move") else (due, 0)
    playing = [colour for colour in COLOURS if COLOUR_NAMES[colour] in values]
    hands = _hands(board, values.get("hands"), playing, turn, phase)
    for colour in playing:
        if not lists[COLOUR_NAMES[colour]]:
            raise InvalidPosition(f"invalid position: {COLOUR_NAMES[colour]} is listed, but has no figure")
    _check_sides_of_stones(board, lists["bridges"], lists["barriers"])
    return Position(
        tuple(lists[name] for name in COLOUR_NAMES),
        tuple(sorted(lists["bridges"] + lists["barriers"])),
        tuple(hands.get(colour, 0) for colour in COLOURS),
        lists["crossed"],
        turn,
        cast(Phase, phase),
        throw,
    )


def _hands(
    board: Board, text: str | None, playing: list[Colour], turn: Colour, phase: str
) -> dict[Colour, int]:
    if text is None:
        return dict.fromkeys(playing, board.stones) if phase == "setup" else {turn: int(phase == "put")}
    counts = items_of(text)
    for count in counts:
        if not _SMALL_NUMBER.fullmatch(count):
            raise MalformedText(
                f"{quoted(count)} is no number of stones; hands= lists one for each colour, like 3,3"
            )
    if len(counts) != len(playing):
        raise InvalidPosition(
            f"invalid position: {len(playing)} colours play, but hands= lists {len(counts)}"
        )
    return dict(zip(playing, map(int, counts), strict=True))


def _check_sides_of_stones(board: Board, bridges: Iterable[Field], barriers: Iterable[Field]) -> None:
    for kind, stones, green in (("bridge", bridges, True), ("barrier", barriers, False)):
        for stone in stones:
            name = format_field(stone)
            if stone not in board.fields:
                raise InvalidPosition(f"invalid position: the board has no field {name}")
            if is_green(board, stone) != green:
                needed = "green" if green else "yellow"
                raise InvalidPosition(
                    f"invalid position: a {kind} lies on a {needed} field, and {name} is not one"
                )


def _hint(name: str, known: Iterable[str]) -> str:
    hint = nearest(name, [*known])
    return f" (did you mean '{hint}'?)" if hint else ""
