"""Seeded games that are steered toward branches of the rules which they have not yet taken."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat, players_for
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.attempts import attempt
from regelwerk_tools.coverage.branches import Trace, Tracer, observable_rules

LONGEST, _AIMLESS = 1500, 150
# How many legal actions are weighed at each ply.
_WEIGHED = 3
# One game in so many is played from the start to its end. The others go so many plies further.
_WHOLE_EVERY, _FURTHER = 20, 12


class Ply(NamedTuple):
    """A position that `history` leads to, and the actions tried there. Play goes on with the last.

    `news` are those that took a branch for the first time, under one of the game's readings.
    """

    game: AnyGame
    history: tuple[Action, ...]
    state: Position
    legal: Sequence[Action]
    tried: list[tuple[Any, Trace]]
    news: list[tuple[Any, Trace]]


def variants_of(game: AnyGame, chance: Chance, most: int = 64) -> list[AnyGame]:
    """The game under mixes and seatings that are still open. Every other one has the usual mix."""
    mixes = game.plugin.mixes
    usual, *others = mixes.members(mixes.matching(game.fixed_readings))
    chosen = [it for other in chance.shuffled(others)[: most // 2] for it in (usual, other)] or [usual]
    seatings = game.open_seatings()
    count = max(len(chosen), len(seatings))
    return [
        game.with_readings(chosen[n % len(chosen)]).seated(**seatings[n // 2 % len(seatings)])
        for n in range(count if len(seatings) == 1 else 2 * count)
    ]


def chooser(
    game: AnyGame, state: Position, chance: Chance
) -> Callable[[Any, Sequence[Any], int], Sequence[Any]]:
    """Makes a function that narrows the legal actions of one game, after so many, to those worth playing.

    In some games all help one colour. Aimless play may never end, so a long game gets that help too.
    """
    colours, greed = game.colours_in(state), chance.pick((0, 0, 0.3, 0.9))
    helped = players_for(game, dict.fromkeys(colours, Seat("greedy")), chance)[chance.pick(colours)]

    def worth_playing(state: Position, legal: Sequence[Action], played: int) -> Sequence[Any]:
        is_greedy = legal and chance.fraction() < max(greed, min(played / _AIMLESS - 1, 0.9))
        return [helped.promising(state, legal)] if is_greedy else legal

    return worth_playing


def whole_game(game: AnyGame, chance: Chance) -> Iterator[tuple[Any, Any]]:
    """Plays from the start to the end, and yields each action with its result."""
    state = game.start()
    worth_playing = chooser(game, state, chance)
    for played in range(LONGEST):
        if not (legal := game.legal_actions(state)):
            return
        action = chance.pick(worth_playing(state, legal, played))
        yield action, (state := game.successor(state, action))


class Steering:
    """Plays each of some games in turn. They share their rules, and differ in readings, board or seating."""

    def __init__(self, games: Sequence[AnyGame], chance: Chance, tracer: Tracer | None = None) -> None:
        self.games, self.chance = games, chance
        self.tracer = tracer or Tracer(games[0].rules)
        self.unreached = dict.fromkeys(observable_rules(games[0].rules))
        self._taken: Counter[Hashable] = Counter()
        self._under: dict[Hashable, set[tuple[str, str]]] = {}
        # One position of each kind. All from which a new branch was taken are kinds of their own.
        self._met: dict[Hashable, Ply] = {}
        self._kinds, self._visits = list[Hashable](), Counter[Hashable]()
        self._begun = 0

    def plies(self) -> Iterator[Ply]:
        """Plays without end."""
        while True:
            yield from self.next_game()

    def next_game(self) -> Iterator[Ply]:
        """Plays from the start; or, mostly, a little further from a kind of position that was seldom met."""
        chance, self._begun = self.chance, self._begun + 1
        if self._begun % _WHOLE_EVERY != 1 and self._met:
            kind = min((chance.pick(self._kinds) for _ in range(3)), key=self._visits.__getitem__)
            game, history, state, *_ = self._met[kind]
            longest = min(len(history) + _FURTHER, LONGEST)
        else:
            game = self.games[self._begun // _WHOLE_EVERY % len(self.games)]
            history, state, longest = (), game.start(), LONGEST
        worth_playing = chooser(game, state, chance)
        while len(history) <= longest:
            legal = game.legal_actions(state)
            ply = self.ply(game, history, state, legal, worth_playing(state, legal, len(history)))
            yield ply
            if not legal:
                return
            self._meet(ply)
            history, state = (*history, ply.tried[-1][0]), ply.tried[-1][1].after

    def ply(
        self,
        game: AnyGame,
        history: tuple[Action, ...],
        state: Position,
        legal: Sequence[Action],
        among: Sequence[Action],
    ) -> Ply:
        """Tries an action that is nearly legal; and the least familiar of a few legal ones `among` these."""
        weighed = [
            attempt(game, state, legal, self.chance, self.unreached),
            *self.chance.shuffled(among)[:_WEIGHED],
        ]
        first, *others = [(it, self.tracer.trace(game.setting, state, it)) for it in weighed]
        tried = [first, *sorted(others, key=self._familiarity)[::-1]]
        news = [it for it in (first, *tried[1:][-1:]) if self.is_new(game, *it)]
        return Ply(game, history, state, legal, tried, news)

    def _meet(self, ply: Ply) -> None:
        kind = (*map(outline, (*ply.state, len(ply.legal))), len(self._taken) if ply.news else 0)
        if kind not in self._met:
            self._kinds.append(kind)
        self._visits[kind] += 1
        if self.chance.one_in(self._visits[kind]):
            self._met[kind] = ply

    def _familiarity(self, tried: tuple[Any, Trace]) -> int:
        return min(self._taken[branch] for branch in branches_of(*tried)).bit_length()

    def is_new(self, game: AnyGame, action: Action, trace: Trace) -> bool:
        """Counts the branches, and says whether any is new."""
        is_new, readings = False, {*game.readings.items(), ("", "")}
        for branch in branches_of(action, trace):
            self._taken[branch] += 1
            if not readings <= (under := self._under.setdefault(branch, set())):
                under |= readings
                is_new = True
        for rule in trace.rules:
            self.unreached.pop(rule, None)
        return is_new


def outline(field: Any) -> Hashable:
    """A field of a position, roughly: a collection by its size, and a large number by its twenties."""
    if isinstance(field, tuple | frozenset):
        return len(field), sum(map(bool, field))
    return 10 + field // 20 if isinstance(field, int) and field >= 10 else field


def branches_of(action: Action, trace: Trace) -> list[Hashable]:
    """The trace's branches; and each field's value in a legal action, since ports have tables of these."""
    kind = type(action).__name__
    values = [] if trace.refusal else [(at, it) for at, it in enumerate(action) if not isinstance(it, tuple)]
    fields = [(kind, *it, any(trace.ending)) for it in values]
    return [(trace.refusal, branch) for branch in (kind, *trace.branches, *fields)]
