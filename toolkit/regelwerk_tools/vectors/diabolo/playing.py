"""What real games of Diabolo have, and how to steer one to a win in few actions."""

from collections.abc import Iterator
from functools import cache

from regelwerk import Game
from regelwerk.diabolo.pieces import (
    BLUE,
    CENTRE,
    COLOUR_NAMES,
    COLOURS,
    START,
    VIOLET,
    Action,
    Board,
    Colour,
    Field,
    Position,
    Setting,
)
from regelwerk.diabolo.space import next_fields
from regelwerk.diabolo.terms import has_enemy_figure, is_playing
from regelwerk_tools.vectors.chance import Chance

_FAR = 99


def is_real(setting: Setting, position: Position) -> bool:
    """No figure and no stone is missing."""
    dealt = sum(setting.board.stones for fields in position.figures if fields)
    full = all(len(fields) == setting.board.figures for fields in position.figures if fields)
    return full and len(position.stones) + sum(position.hands) == dealt


@cache
def _distances(board: Board, colour: Colour) -> dict[Field, int]:
    """Steps to the centre, if every green field had its bridge."""
    leading_to: dict[Field, list[Field]] = {}
    for field in sorted(board.fields):
        for there in next_fields(board, colour, field):
            leading_to.setdefault(there, []).append(field)
    distances, queue = {CENTRE: 0}, [CENTRE]
    for there in queue:
        for field in leading_to.get(there, ()):
            if field not in distances:
                distances[field] = distances[there] + 1
                queue.append(field)
    return distances


def _route(board: Board, position: Position, colour: Colour) -> list[Field]:
    """A shortest way to the centre for the colour's leading figure."""
    distances = _distances(board, colour)
    route = [min(position.figures[colour], key=lambda field: distances.get(field, _FAR))]
    for _ in range(distances.get(route[0], 0)):
        route.append(min(next_fields(board, colour, route[-1]), key=lambda field: distances.get(field, _FAR)))
    return route[1:]


def preferences(game: Game[Position, Action], position: Position, chance: Chance, hero: str) -> list[Action]:
    """Bridges go on the hero's way, figures make for the centre, and the die favours the hero."""
    board, colour = game.setting.board, COLOUR_NAMES.index(hero)
    distances, route = _distances(board, position.turn), _route(board, position, colour)
    eager = position.turn == colour

    def cost(action: Action) -> float:
        if action.kind == "move":
            left, gone = distances.get(action.target, _FAR), distances.get(action.source, _FAR)
            eventful = action.target in position.stones or has_enemy_figure(position, action.target)
            return (left if eager else left - gone + _FAR * (left == 0)) - 2 * eventful
        if action.kind == "roll":
            thrown = game.successor(position, action)
            moves = (
                [cost(move) for move in game.legal_actions(thrown) if move.kind == "move"] if eager else [0]
            )
            return min(moves, default=_FAR) * 2
        if action.target in route and action.source not in route:
            return route.index(action.target) / 10 - 9 if action.target in board.greens else -0.1
        return -1 if action.kind == "pass" and chance.one_in(2) else 4 * (action.source in route)

    return sorted(game.legal_actions(position), key=lambda action: cost(action) + 3 * chance.fraction())


def simpler(setting: Setting, position: Position) -> Iterator[Position]:
    """Fewer players, figures back on start, and pieces taken off."""
    for colour in (VIOLET, BLUE):
        if is_playing(position, colour):
            fewer = _with_figures(position, colour, ())
            fewer = fewer._replace(hands=tuple(0 if c == colour else position.hands[c] for c in COLOURS))
            surplus = setting.board.stones - position.hands[colour]
            for at in range(len(position.stones) - surplus + 1):
                yield fewer._replace(stones=position.stones[:at] + position.stones[at + surplus :])
    for colour, fields in enumerate(position.figures):
        for at, field in enumerate(fields):
            rest = fields[:at] + fields[at + 1 :]
            yield _with_figures(position, colour, rest)
            if field != START:
                yield _with_figures(position, colour, (START, *rest))
    for stone in position.stones:
        others = tuple(other for other in position.stones if other != stone)
        yield position._replace(stones=others, crossed=tuple(it for it in position.crossed if it != stone))


def _with_figures(position: Position, colour: Colour, fields: tuple[Field, ...]) -> Position:
    return position._replace(figures=tuple(fields if c == colour else position.figures[c] for c in COLOURS))
