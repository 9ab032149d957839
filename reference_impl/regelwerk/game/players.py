"""The computer players, for simulations, conformance games and the counterexample search."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic, NamedTuple

from regelwerk.game.game import Action, Game, State
from regelwerk.language.chance import Chance

WON = 10**12
BEYOND = 2 * WON
_GLANCE = 6


class Seat(NamedTuple):
    """A kind of player. `level` is its depth, simulations or figures, and 0 if it has none."""

    kind: str
    level: int = 0

    def __str__(self) -> str:
        return f"{self.kind}:{self.level}" if self.level else self.kind


class Levels(NamedTuple):
    usual: int
    lowest: int
    highest: int

    @property
    def allowed(self) -> range:
        return range(self.lowest, self.highest + 1)


class Tactics(Generic[State, Action]):
    """How one seat judges a game. All numbers are integers, so every machine makes the same choices."""

    # Greedy players that only this game has.
    styles: ClassVar[Mapping[str, Levels | None]] = {}
    # Up to this much is added at random to each choice's worth, so that games differ. It must be large
    # enough to break all ties: the order of the legal actions is not the same for every colour.
    noise: ClassVar[int] = 1000
    # How many of the most promising actions a search follows.
    width: ClassVar[int] = 12

    def __init__(self, game: Game[State, Action], colour: str, seats: Mapping[str, Seat]) -> None:
        self.game, self.colour, self.seat = game, colour, seats[colour]
        self.team = {colour}

    def worth(self, state: State) -> int:
        """How good an unfinished position looks to this seat. Unless a game knows better, pieces count."""
        owners = [owner for _, owner in self.game.pieces(state) if owner in self.game.spec.colours]
        return self.noise * sum(1 if owner in self.team else -1 for owner in owners)

    def shortlist(self, state: State, actions: Sequence[Action], chance: Chance | None) -> Sequence[Action]:
        """The actions worth weighing. Inside a search there is no `chance`, and the list may be shorter."""
        return actions

    def forcing(self, state: State) -> list[State]:
        """The positions after the actions that a search must follow beyond its depth. They must run out."""
        return []


class Player(Generic[State, Action]):
    """Chooses actions for one seat, and takes all who are not on its team to play against it."""

    def __init__(self, tactics: Tactics[State, Action], chance: Chance) -> None:
        self.game, self.tactics, self.chance = tactics.game, tactics, chance

    def noise(self) -> int:
        return int(self.chance.fraction() * self.tactics.noise)

    def favourites(self, state: State) -> list[Action]:
        """Ranks actions by what they do for this seat, whoever is on turn; throws by their best move."""
        game, actions = self.game, self.game.legal_actions(state)
        if not game.is_chance(state):
            return [choice[1] for choice in self._ranked(state, actions)]
        thrown = {action: game.successor(state, action) for action in actions}
        return sorted(thrown, key=lambda it: -self._best_worth(thrown[it]))

    def promising(self, state: State, actions: Sequence[Action]) -> Action:
        """The best of a few of the legal actions, which is far quicker to find than the favourite."""
        if self.game.is_chance(state):
            return self.favourites(state)[0]
        return self.greedy(state, self.chance.shuffled(actions)[:_GLANCE])

    def _best_worth(self, state: State) -> int:
        ranked = self._ranked(state, self.game.legal_actions(state))
        return ranked[0][0] if ranked else self.worth(state)

    def greedy(self, state: State, actions: Sequence[Action]) -> Action:
        return self._ranked(state, actions)[0][1]

    def search(self, depth: int, state: State, actions: Sequence[Action]) -> Action:
        """Chooses by alpha-beta over `depth` turns and then forcing actions, averaging over throws."""
        best, chosen = -BEYOND, actions[0]
        for _, action, after, noise in self._ranked(state, actions)[: self.tactics.width]:
            value = self._value(after, self._left(depth, state, after), best - noise, BEYOND) + noise
            if value > best:
                best, chosen = value, action
        return chosen

    def _ranked(self, state: State, actions: Sequence[Action]) -> list[tuple[int, Action, State, int]]:
        choices = []
        for action in self.tactics.shortlist(state, actions, self.chance):
            after, noise = self.game.successor(state, action), self.noise()
            choices.append((self.worth(after) + noise, action, after, noise))
        return sorted(choices, key=lambda choice: -choice[0])

    def worth(self, state: State) -> int:
        ending = self.game.ending(self.game.setting, state)
        if ending.winner is None:
            return 0 if ending.draw else self.tactics.worth(state)
        return -WON if self.tactics.team.isdisjoint(ending.winners) else WON

    def _left(self, depth: int, before: State, after: State) -> int:
        return depth - (self.game.turn(before) != self.game.turn(after))

    def _value(self, state: State, depth: int, low: int, high: int, patience: int = 40) -> int:
        """Searches a position. `patience` ends a line in which changed rules let one turn go on for ever."""
        game = self.game
        if game.is_over(state):
            # Sooner is better for the winner, by more than any noise.
            return self.worth(state) // WON * (WON + patience * self.tactics.noise)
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
            following = sorted(following, key=self.worth, reverse=ours)[: self.tactics.width]
            best = -BEYOND if ours else BEYOND
        for after in following:
            low, high = (max(low, best), high) if ours else (low, min(high, best))
            if low >= high:
                break
            value = self._value(after, self._left(depth, state, after), low, high, patience - 1)
            best = max(best, value) if ours else min(best, value)
        return best


def players_for(
    game: Game[State, Action], seats: Mapping[str, Seat], chance: Chance
) -> dict[str, Player[State, Action]]:
    """Seats a player for each colour, with the game's own tactics."""
    return {colour: Player(game.plugin.part("tactics")(game, colour, seats), chance) for colour in seats}
