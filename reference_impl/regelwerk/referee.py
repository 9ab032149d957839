"""Plays typed actions through, and finds the readings under which a refused one would be legal."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple

from regelwerk.errors import BadInput, InvalidPosition, MalformedText
from regelwerk.game import Game
from regelwerk.records import Record, Typed
from regelwerk.spec import format_readings, python_name

AnyGame = Game[Any, Any]


class Refused(NamedTuple):
    number: int
    line: int | None
    action: Any
    rule: str


class Verdict(NamedTuple):
    """`state` is the last position reached, after `played` legal actions."""

    state: Any
    played: int
    refused: Refused | None


class Transcript:
    """A game as it was written down: in a record, on the command line, or in both."""

    def __init__(
        self, game: AnyGame, position: Typed | None, record: Record | None, more: Iterable[str] = ()
    ) -> None:
        self.game, self.position, self.record, self.more = game, position, record, tuple(more)
        self._parse = lru_cache(maxsize=1 << 14)(game.parse_action)

    def start(self, game: AnyGame) -> Any:
        if self.position is None:
            return game.start()
        try:
            return game.parse_position(self.position.text)
        except BadInput as failure:
            raise self._placed(self.position.line, failure) from None

    def actions(self) -> Iterator[tuple[int | None, Any]]:
        for typed in (self.record.actions() if self.record else (), map(Typed, self.more)):
            for text, line in typed:
                try:
                    yield line, self._parse(text)
                except BadInput as failure:
                    raise self._placed(line, failure) from None

    def judge(self) -> Verdict:
        """Plays up to the first refusal. Malformed text anywhere is bad input, even after that."""
        game, state, played = self.game, self.start(self.game), 0
        for _ in self.actions():
            pass
        for line, typed in self.actions():
            outcomes = _outcomes(game, state, typed)
            if len(outcomes) > 1:
                raise self._placed(line, _ambiguity(game, state, typed))
            if not outcomes:
                action = game.meanings(state, typed)[0]
                return Verdict(
                    state, played, Refused(played + 1, line, action, game.refusal(state, action) or "")
                )
            (state,) = outcomes
            played += 1
        return Verdict(state, played, None)

    def legal_under(self, number: int) -> list[str]:
        """The smallest changes of readings under which the game is legal through action `number`."""
        crowd = _Crowd(self.game)
        where = crowd.split(crowd.everyone, self._start_if_valid)
        for index, (_, typed) in enumerate(islice(self.actions(), number), 1):
            reached: dict[Any, int] = {}
            for state, mixes in where.items():
                step = partial(self._next, state=state, typed=typed, is_last=index == number)
                for after, some in crowd.split(mixes, step).items():
                    reached[after] = reached.get(after, 0) | some
            where = reached
        changes = [
            {name: value for name, value in mix.items() if value != self.game.readings[name]}
            for mix in crowd.members(sum(where.values()))
        ]
        fewest = min(map(len, changes), default=0)
        order = list(self.game.readings)
        smallest = [change for change in changes if len(change) == fewest]
        return [
            format_readings(c) for c in sorted(smallest, key=lambda change: [order.index(n) for n in change])
        ]

    def _start_if_valid(self, game: AnyGame) -> Any:
        try:
            return self.start(game)
        except InvalidPosition:
            return None

    def _next(self, game: AnyGame, state: Any, typed: Any, is_last: bool) -> Any:
        outcomes = _outcomes(game, state, typed)
        if len(outcomes) > 1 and not is_last:
            # Other readings may allow more paths between two ends; the one that was played is meant.
            played = _outcomes(self.game, state, typed).values()
            outcomes = {game.successor(state, a): a for a in played if game.refusal(state, a) is None}
        return next(iter(outcomes), None)

    def _placed(self, line: int | None, failure: BadInput) -> BadInput:
        return self.record.error(line, failure) if self.record else failure


def _outcomes(game: AnyGame, state: Any, typed: Any) -> dict[Any, Any]:
    """The positions to which a typed action may lead, each with one whole action that does."""
    if game.refusal(state, typed) is None:
        return {game.successor(state, typed): typed}
    legal = [action for action in game.meanings(state, typed) if game.refusal(state, action) is None]
    return {game.successor(state, action): action for action in reversed(legal)}


def _ambiguity(game: AnyGame, state: Any, typed: Any) -> MalformedText:
    paths = ", ".join(map(game.format_action, game.meanings(state, typed)))
    return MalformedText(
        f"{game.format_action(typed)} is ambiguous, since its paths lead to different positions; "
        f"write one of {paths}"
    )


class Watched:
    """Readings that note which of them the rules ask for."""

    def __init__(self, readings: Any) -> None:
        self.readings = readings
        self.asked: set[str] = set()

    def __getattr__(self, name: str) -> Any:
        self.asked.add(name)
        return getattr(self.readings, name)


class _Crowd:
    """All mixes of readings, played side by side; a set of them is a bit mask.

    Mixes that agree on every reading that an action asked for fare alike, so a long record is played only a
    few times over, and not once for each mix.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game, self.mixes = game, game.spec.all_mixes()
        self.everyone = (1 << len(self.mixes)) - 1
        self._games: dict[int, AnyGame] = {}
        self._agreeing: dict[tuple[str, str], int] = {}
        for index, mix in enumerate(self.mixes):
            for name, value in mix.items():
                key = (python_name(name), value)
                self._agreeing[key] = self._agreeing.get(key, 0) | 1 << index

    def members(self, mixes: int) -> list[dict[str, str]]:
        return [mix for index, mix in enumerate(self.mixes) if mixes >> index & 1]

    def split(self, mixes: int, play: Callable[[AnyGame], Any]) -> dict[Any, int]:
        """The mixes by the position that `play` gives under them, less those under which it gives none."""
        groups: dict[Any, int] = {}
        while mixes:
            game = self._watched_game(mixes.bit_length() - 1)
            watched = game.setting.readings
            watched.asked.clear()
            state, alike = play(game), mixes
            for name in watched.asked:
                alike &= self._agreeing[name, getattr(watched.readings, name)]
            mixes &= ~alike
            if state is not None:
                groups[state] = groups.get(state, 0) | alike
        return groups

    def _watched_game(self, index: int) -> AnyGame:
        if index not in self._games:
            game = self._games[index] = self.game.with_readings(self.mixes[index])
            game.setting = game.setting._replace(readings=Watched(game.setting.readings))
        return self._games[index]
