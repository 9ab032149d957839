"""Dyade's positions and actions as text."""

import re
from string import ascii_lowercase

from regelwerk.errors import MalformedText
from regelwerk.games.dyade.pieces import (
    BLACK,
    PASS,
    SIDES,
    SILVER,
    Dyade,
    Move,
    Position,
    Setting,
    Side,
    Square,
    Step,
)
from regelwerk.games.dyade.terms import dyades, has_spare, opponent
from regelwerk.text import ACTION, choose, items_of, keyed_values, listed, plain, quoted

_SQUARE = r"([a-z][1-9][0-9]?)"
_DYADE = re.compile(rf"{_SQUARE} ?{_SQUARE} ?(g?)")
_STEP = re.compile(rf" ?{_SQUARE} ?- ?{_SQUARE} ?")
_EXCHANGE = re.compile(r"= ?g$")


def format_square(square: Square) -> str:
    return f"{ascii_lowercase[square.file - 1]}{square.rank}"


def format_dyade(dyade: Dyade) -> str:
    return format_square(dyade.low) + format_square(dyade.high) + ("G" if dyade.gold else "")


def format_position(position: Position) -> str:
    sides = (f"{side}={listed(map(format_dyade, dyades(position, side)))}" for side in SIDES)
    spare = listed(side for side in SIDES if has_spare(position, side))
    return f"{' '.join(sides)} spare={spare} turn={position.turn}"


def format_move(move: Move) -> str:
    steps = "+".join(f"{format_square(step.lifted)}-{format_square(step.landing)}" for step in move.steps)
    return (steps or "pass") + ("=G" if move.exchange else "")


def parse_move(text: str) -> Move:
    ACTION.check(text)
    typed = plain(text)
    if typed == "pass":
        return PASS
    steps_text, exchanges = _EXCHANGE.subn("", typed)
    steps = []
    for part in steps_text.split("+"):
        found = _STEP.fullmatch(part)
        if not found:
            raise MalformedText(
                f"{quoted(text)} is no Dyade action; write one like a3-c5, a9-c11=G, a1-c3+b2-d4 or pass"
            )
        steps.append(Step(_square(found[1]), _square(found[2])))
    return Move(tuple(steps), exchanges > 0)


def read_position(setting: Setting, text: str) -> Position:
    """The position that the text describes, valid or not."""
    values = keyed_values(text, (*SIDES, "spare", "turn"))
    for side in SIDES:
        if side not in values:
            raise MalformedText(f"the position lacks {side}=; a side with no dyade is written {side}=-")
    army = {side: parse_dyades(values[side]) for side in SIDES}
    if "spare" in values:
        spares = [_side(item) for item in items_of(values["spare"])]
        if len(set(spares)) < len(spares):
            raise MalformedText("spare= names a side twice")
    else:
        unlimited = setting.readings.gold_supply == "unlimited"
        spares = [side for side in SIDES if unlimited or not any(dyade.gold for dyade in army[side])]
    turn = _side(values.get("turn", SILVER))
    return Position(army[turn], army[opponent(turn)], turn in spares, opponent(turn) in spares, turn)


def parse_dyades(text: str) -> tuple[Dyade, ...]:
    """Reads a list of dyades, as a position has it: `a1b2,c1d2G`."""
    return tuple(sorted(map(_dyade, items_of(plain(text)))))


def _side(text: str) -> Side:
    return SILVER if choose("side", text, SIDES) == SILVER else BLACK


def _square(text: str) -> Square:
    return Square(int(text[1:]), ascii_lowercase.index(text[0]) + 1)


def _dyade(text: str) -> Dyade:
    found = _DYADE.fullmatch(text)
    if not found:
        raise MalformedText(
            f"{quoted(text)} is no dyade; write its two squares, like a1b2, or a1b2G for gold"
        )
    low, high = sorted((_square(found[1]), _square(found[2])))
    return Dyade(low, high, bool(found[3]))
