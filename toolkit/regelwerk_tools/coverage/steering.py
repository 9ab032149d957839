"""Seeded games that are steered toward branches of the rules which they have not yet taken."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat, players_for
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.branches import Trace, Tracer, observable_rules

LONGEST = 450
# How many legal actions are weighed at each ply.
_WEIGHED = 3
# One game in so many is played from the start to its end. The others go so many plies further.
_WHOLE_EVERY, _FURTHER = 20, 12


class Ply(NamedTuple):
    """A position that `history` leads to, and two actions tried there: any, and a legal one if there is one.

    `news` are those of the two that took a branch for the first time, under one of the game's readings.
    """

    game: AnyGame
    history: tuple[Any, ...]
    state: Any
    legal: Sequence[Any]
    news: list[tuple[Any, Trace]]


class Steering:
    """Plays each of some games in turn. They share their rules, and differ in readings, board or seating."""

    def __init__(
        self,
        games: Sequence[AnyGame],
        attempt: Callable[[Any, Any, Chance], Any],
        chance: Chance,
        tracer: Tracer | None = None,
    ) -> None:
        self.games, self.attempt, self.chance = games, attempt, chance
        self.tracer = tracer or Tracer(games[0].rules)
        self.unreached = dict.fromkeys(observable_rules(games[0].rules))
        self._taken: Counter[Hashable] = Counter()
        self._under: dict[Hashable, set[tuple[str, str]]] = {}
        # One position of each kind. All from which a new branch was taken are kinds of their own.
        self._met: dict[Hashable, Ply] = {}
        self._kinds, self._visits = list[Hashable](), Counter[Hashable]()
        self._begun = 0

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
        colours = game.colours_in(state)
        helped = players_for(game, dict.fromkeys(colours, Seat("greedy")), chance)[chance.pick(colours)]
        greed = chance.pick((0, 0, 0.3, 0.9))
        while len(history) <= longest:
            legal = game.legal_actions(state)
            is_greedy = legal and chance.fraction() < greed
            tried = self.tried(game, state, [helped.promising(state, legal)] if is_greedy else legal)
            ply = Ply(game, history, state, legal, [it for it in tried if self.is_new(game, *it)])
            yield ply
            if not legal:
                return
            self._meet(ply)
            history, state = (*history, tried[-1][0]), tried[-1][1].after

    def tried(self, game: AnyGame, state: Any, legal: Sequence[Any]) -> list[tuple[Any, Trace]]:
        """An action that is nearly legal; and the least familiar of a few legal ones, if there are any."""
        weighed = [self.attempt(game.setting, state, self.chance), *self.chance.shuffled(legal)[:_WEIGHED]]
        attempt, *others = [(it, self.tracer.trace(game.setting, state, it)) for it in weighed]
        return [attempt, *sorted(others, key=self._familiarity)[:1]]

    def _meet(self, ply: Ply) -> None:
        kind = (*map(_outline, (*ply.state, len(ply.legal))), len(self._taken) if ply.news else 0)
        if kind not in self._met:
            self._kinds.append(kind)
        self._visits[kind] += 1
        if self.chance.one_in(self._visits[kind]):
            self._met[kind] = ply

    def _familiarity(self, tried: tuple[Any, Trace]) -> int:
        return min(self._taken[branch] for branch in branches_of(*tried)).bit_length()

    def is_new(self, game: AnyGame, action: Any, trace: Trace) -> bool:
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


def _outline(field: Any) -> Hashable:
    """A field of a position, roughly: a collection by its size, and a large number by its twenties."""
    if isinstance(field, tuple | frozenset):
        return len(field), sum(map(bool, field))
    return 10 + field // 20 if isinstance(field, int) and field >= 10 else field


def branches_of(action: Any, trace: Trace) -> list[Hashable]:
    """The trace's branches; and each field's value in a legal action, since ports have tables of these."""
    kind = type(action).__name__
    fields = [(kind, at, value) for at, value in enumerate(action) if trace.refusal is None]
    return [(trace.refusal, branch) for branch in (kind, *trace.branches, *fields)]
