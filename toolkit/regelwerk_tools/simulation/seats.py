"""The kinds of player that `--seats` can name."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.players import Levels, Seat, players_for
from regelwerk.language.chance import Chance
from regelwerk.text import choose, quoted

# Picks one of the legal actions in a position.
Chooser = Callable[[Any, Sequence[Any]], Any]

KINDS = {"random": None, "greedy": None, "search": Levels(2, 1, 6), "mcts": Levels(100, 2, 100_000)}


def seats_named(lineup: str, styles: Mapping[str, Levels | None]) -> tuple[Seat, ...]:
    """Reads a line-up such as `search:3,greedy`."""
    kinds, seats = {**KINDS, **styles}, []
    for typed in lineup.split(","):
        name, colon, level = (part.strip() for part in typed.partition(":"))
        kind = choose("player", name, kinds)
        levels = kinds[kind]
        if not colon:
            seats.append(Seat(kind, levels.usual if levels else 0))
        elif levels is None:
            raise BadInput(f"the player {kind} takes no number")
        elif level.isascii() and level.isdigit() and len(level) < 9 and int(level) in levels.allowed:
            seats.append(Seat(kind, int(level)))
        else:
            allowed = f"{levels.lowest} to {levels.highest}"
            raise BadInput(f"the player {kind} takes a number from {allowed}, not {quoted(level)}")
    return tuple(seats)


def player_for(game: AnyGame, colour: str, seats: Mapping[str, Seat], chance: Chance) -> Chooser:
    seat = seats[colour]
    if seat.kind == "random":
        return lambda state, actions: chance.pick(actions)
    if seat.kind == "mcts":
        from regelwerk_tools.openspiel.game import mcts_player

        return mcts_player(game, len(seats), seat.level, int(chance.fraction() * 2**32))
    player = players_for(game, seats, chance)[colour]
    return partial(player.search, seat.level) if seat.kind == "search" else player.greedy
