"""Dyade's positions and actions as text."""

from regelwerk.vocabulary import MalformedText, choose, plain, quoted

from .pieces import BLACK, PASS, SIDES, SILVER, Action, Dyade, Move, Position, Setting, Side, Square, Step
from .terms import dyades, has_spare, opponent

POSITION_KEYS = (*SIDES, "spare", "turn")

LETTERS, DIGITS = "abcdefghijklmnopqrstuvwxyz", "0123456789"


def format_square(square: Square) -> str:
    return f"{LETTERS[square.file - 1]}{square.rank}"


def format_dyade(dyade: Dyade) -> str:
    return format_square(dyade.low) + format_square(dyade.high) + ("G" if dyade.gold else "")


def write_position(setting: Setting, position: Position) -> dict[str, str]:
    armies: dict[str, str] = {
        side: ",".join(format_dyade(it) for it in dyades(position, side)) or "-" for side in SIDES
    }
    spare = ",".join(side for side in SIDES if has_spare(position, side)) or "-"
    return armies | {"spare": spare, "turn": position.turn}


def write_action(move: Action) -> str:
    steps = "+".join(f"{format_square(step.lifted)}-{format_square(step.landing)}" for step in move.steps)
    return (steps or "pass") + ("=G" if move.exchange else "")


def read_action(text: str) -> Action:
    if text == "pass":
        return PASS
    written, sign, mark = text.partition("=")
    steps = []
    for part in written.split("+"):
        one, _, other = part.partition("-")
        lifted, landing = square_named(one.strip()), square_named(other.strip())
        if lifted is None or landing is None or (sign and mark.strip() != "g"):
            raise MalformedText(
                f"{quoted(text)} is no Dyade action; write one like a3-c5, a9-c11=G, a1-c3+b2-d4 or pass"
            )
        steps.append(Step(lifted, landing))
    return Move(tuple(steps), sign == "=")


def read_position(setting: Setting, values: dict[str, str]) -> Position:
    """The position that the text describes, valid or not."""
    for side in SIDES:
        if side not in values:
            raise MalformedText(f"the position lacks {side}=; a side with no dyade is written {side}=-")
    army = {side: parse_dyades(values[side]) for side in SIDES}
    if "spare" in values:
        spares = [side_named(item) for item in items_of(values["spare"])]
        if len(set(spares)) < len(spares):
            raise MalformedText("spare= names a side twice")
    else:
        unlimited = setting.readings.gold_supply == "unlimited"
        spares = [side for side in SIDES if unlimited or not any(dyade.gold for dyade in army[side])]
    turn = side_named(values.get("turn", SILVER))
    return Position(army[turn], army[opponent(turn)], turn in spares, opponent(turn) in spares, turn)


def parse_dyades(text: str) -> tuple[Dyade, ...]:
    """Reads a list of dyades, as a position has it: `a1b2,c1d2G`."""
    return tuple(sorted(dyade_named(item) for item in items_of(plain(text))))


def items_of(text: str) -> list[str]:
    return [] if text == "-" else [item.strip() for item in text.split(",")]


def side_named(text: str) -> Side:
    return SILVER if choose("side", text, SIDES) == SILVER else BLACK


def square_named(text: str) -> Square | None:
    """The board need not have the square. The furthest that can be named is z99."""
    is_a_rank = len(text) in (2, 3) and text[1] != "0" and all(it in DIGITS for it in text[1:])
    return Square(int(text[1:]), LETTERS.index(text[0]) + 1) if is_a_rank and text[0] in LETTERS else None


def dyade_named(text: str) -> Dyade:
    is_gold = text.endswith("g")
    squares = text[:-1] if is_gold else text
    for middle in (2, 3):
        one, other = square_named(squares[:middle]), square_named(squares[middle:].strip())
        if one is not None and other is not None:
            return Dyade(min(one, other), max(one, other), is_gold)
    raise MalformedText(f"{quoted(text)} is no dyade; write its two squares, like a1b2, or a1b2G for gold")
