"""The players: each picks one of the legal actions, and has its own stream of random numbers."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from regelwerk import BadInput, Game
from regelwerk.text import choose, quoted
from regelwerk_tools.analysis.simulation.tactics import Levels, Seat, Tactics, pick
from regelwerk_tools.per_game import part_for

Player = Callable[[Any, Sequence[Any]], Any]

KINDS = {"random": None, "greedy": None, "search": Levels(2, 1, 6), "mcts": Levels(100, 2, 100_000)}
WON = 10**12
BEYOND = 2 * WON


def seats_named(lineup: str, styles: Mapping[str, Levels | None]) -> tuple[Seat, ...]:
    """`search:3,greedy` as seats."""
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


def player_for(game: Game[Any, Any], colour: str, seats: Mapping[str, Seat], random: Random) -> Player:
    seat = seats[colour]
    if seat.kind == "random":
        return lambda state, actions: pick(random, actions)
    if seat.kind == "mcts":
        from regelwerk_tools.analysis.openspiel.bot import mcts_player

        return mcts_player(game, len(seats), seat.level, int(random.random() * 2**32))
    thinker = Thinker(part_for(__package__, game.name).TACTICS(game, colour, seats), random)
    return partial(thinker.search, seat.level) if seat.kind == "search" else thinker.greedy


class Thinker:
    """Weighs positions for one seat, and takes all who are not on its team to play against it."""

    def __init__(self, tactics: Tactics, random: Random) -> None:
        self.game, self.tactics, self.random = tactics.game, tactics, random

    def greedy(self, state: Any, actions: Sequence[Any]) -> Any:
        return self._ranked(state, actions)[0][1]

    def search(self, depth: int, state: Any, actions: Sequence[Any]) -> Any:
        """Alpha-beta over `depth` turns, with the mean over each throw, and then the forcing actions."""
        best, chosen = -BEYOND, None
        for _, action, after, whim in self._ranked(state, actions)[: self.tactics.width]:
            value = self._value(after, self._left(depth, state, after), best - whim, BEYOND) + whim
            if value > best:
                best, chosen = value, action
        return chosen

    def _ranked(self, state: Any, actions: Sequence[Any]) -> list[tuple[int, Any, Any, int]]:
        choices = []
        for action in self.tactics.shortlist(state, actions, self.random):
            after, whim = self.game.successor(state, action), int(self.random.random() * self.tactics.whim)
            choices.append((self._worth(after) + whim, action, after, whim))
        return sorted(choices, key=lambda choice: -choice[0])

    def _worth(self, state: Any) -> int:
        winner = self.game.winner(state)
        if winner is None:
            return self.tactics.worth(state)
        return WON if winner in self.tactics.team else -WON

    def _left(self, depth: int, before: Any, after: Any) -> int:
        return depth - (self.game.turn(before) != self.game.turn(after))

    def _value(self, state: Any, depth: int, low: int, high: int, patience: int = 40) -> int:
        """`patience` ends a line in which changed rules let one turn go on for ever."""
        game = self.game
        if game.winner(state) is not None:
            # Sooner is better for the winner, by more than any whim.
            return self._worth(state) // WON * (WON + patience * self.tactics.whim)
        ours = game.turn(state) in self.tactics.team
        if depth <= 0 or patience <= 0:
            best = self.tactics.worth(state)
            if patience <= 0 or (best >= high if ours else best <= low):
                return best
            following = self.tactics.forcing(state)
        else:
            actions = game.legal_actions(state)
            if not actions:
                return self.tactics.worth(state)
            following = [game.successor(state, each) for each in self.tactics.shortlist(state, actions, None)]
            if game.is_chance(state):
                values = [self._value(after, depth, -BEYOND, BEYOND, patience - 1) for after in following]
                return sum(values) // len(values)
            following = sorted(following, key=self._worth, reverse=ours)[: self.tactics.width]
            best = -BEYOND if ours else BEYOND
        for after in following:
            low, high = (max(low, best), high) if ours else (low, min(high, best))
            if low >= high:
                break
            value = self._value(after, self._left(depth, state, after), low, high, patience - 1)
            best = max(best, value) if ours else min(best, value)
        return best
