"""Plays typed actions through, and finds the readings under which a refused one would be legal."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from regelwerk.errors import BadInput, InvalidPosition, MalformedText
from regelwerk.game.game import AnyGame, Explanation
from regelwerk.game.spec import format_readings
from regelwerk.game.values import Action, Position, Setting
from regelwerk.records.records import Record, Typed


class Refused(NamedTuple):
    """The first illegal action, what is wrong with it, and the changes of readings that would allow it."""

    number: int
    line: int | None
    action: Action
    rule: str
    why: Explanation
    legal_under: list[str]


class Replay(NamedTuple):
    """How far a game got: to `state`, after `played` legal actions."""

    state: Position
    played: int
    refused: Refused | None


class Transcript:
    """A game as it was written down: in a record, on the command line, or in both."""

    def __init__(
        self,
        game: AnyGame,
        position: Typed | None,
        record: Record | None,
        more: Iterable[str] = (),
    ) -> None:
        self.game, self.position, self.record, self.more = game, position, record, tuple(more)
        self._parse = lru_cache(maxsize=1 << 14)(game.parse_action)

    def start(self, game: AnyGame) -> Position:
        if self.position is None:
            return game.start()
        try:
            return game.parse_position(self.position.text)
        except BadInput as failure:
            raise self._placed(self.position.line, failure) from None

    def actions(self) -> Iterator[tuple[int | None, Action]]:
        for typed in (self.record.actions() if self.record else (), map(Typed, self.more)):
            for text, line in typed:
                try:
                    yield line, self._parse(text)
                except BadInput as failure:
                    raise self._placed(line, failure) from None

    def replay(self, *, try_readings: bool = True) -> Replay:
        """Plays up to the first refusal. Malformed text anywhere is bad input, even after that."""
        game, state, played = self.game, self.start(self.game), 0
        for _ in self.actions():
            pass
        for line, typed in self.actions():
            outcomes = _outcomes(game, state, typed)
            if len(outcomes) > 1:
                raise self._placed(line, _ambiguity(game, state, typed))
            if not outcomes:
                if _joins_two_turns(game, state, typed):
                    text = game.format_action(typed)
                    cause = f"a + joins two players' moves into {text}; it marks no check, so leave it out"
                    raise self._placed(line, MalformedText(cause))
                action = game.meanings(state, typed)[0]
                rule = game.refusal(state, action) or ""
                why = game.explain(state, action, rule)
                changes = self.legal_under(played + 1) if try_readings else []
                return Replay(state, played, Refused(played + 1, line, action, rule, why, changes))
            (state,) = outcomes
            played += 1
        return Replay(state, played, None)

    def legal_under(self, number: int) -> list[str]:
        """The smallest changes of readings under which the game is legal through action `number`."""
        mixes, trying = self.game.plugin.mixes, self.game.with_readings({})

        def by_position(among: int, play: Callable[[AnyGame], Position | None]) -> dict[Position, int]:
            """Groups mixes by the position that `play` gives, and leaves out those that give none."""

            def ask(setting: Setting) -> Position | None:
                trying.setting = setting
                return play(trying)

            groups = mixes.outcomes(self.game.setting, ask, among)
            return {state: some for state, some in groups.items() if state is not None}

        where = by_position(mixes.every, self._start_if_valid)
        for index, (_, typed) in enumerate(islice(self.actions(), number), 1):
            reached: dict[Position, int] = {}
            for state, among in where.items():
                step = partial(self._next, state=state, typed=typed, is_last=index == number)
                for after, some in by_position(among, step).items():
                    reached[after] = reached.get(after, 0) | some
            where = reached
        changes = [
            {name: value for name, value in mix.items() if value != self.game.readings[name]}
            for mix in mixes.members(sum(where.values()))
        ]
        fewest = min(map(len, changes), default=0)
        order = list(self.game.readings)
        smallest = [change for change in changes if len(change) == fewest]
        return list(map(format_readings, sorted(smallest, key=lambda it: list(map(order.index, it)))))

    def _start_if_valid(self, game: AnyGame) -> Position | None:
        try:
            return self.start(game)
        except InvalidPosition:
            return None

    def _next(self, game: AnyGame, state: Position, typed: Action, is_last: bool) -> Position | None:
        outcomes = _outcomes(game, state, typed)
        if len(outcomes) > 1 and not is_last:
            # Other readings may allow more paths between two ends; the one that was played is meant.
            played = _outcomes(self.game, state, typed).values()
            outcomes = {game.successor(state, a): a for a in played if game.refusal(state, a) is None}
        return next(iter(outcomes), None)

    def _placed(self, line: int | None, failure: BadInput) -> BadInput:
        return self.record.error(line, failure) if self.record else failure


def _outcomes(game: AnyGame, state: Position, typed: Action) -> dict[Position, Action]:
    """The positions to which a typed action may lead, each with one whole action that does."""
    if game.refusal(state, typed) is None:
        return {game.successor(state, typed): typed}
    legal = [action for action in game.meanings(state, typed) if game.refusal(state, action) is None]
    return {game.successor(state, action): action for action in reversed(legal)}


def _joins_two_turns(game: AnyGame, state: Position, typed: Action) -> bool:
    """Whether what follows a + is the next player's move, as when the + is a habit from chess."""
    with suppress(BadInput, ValueError):
        first, second, *_ = map(game.parse_action, game.format_action(typed).split("+"))
        if game.refusal(state, first) is None:
            after = game.successor(state, first)
            is_theirs = game.refusal(after, second) not in (game.plugin.id("turn"), game.plugin.id("end"))
            return is_theirs and game.turn(after) != game.turn(state)
    return False


def _ambiguity(game: AnyGame, state: Position, typed: Action) -> MalformedText:
    paths = ", ".join(map(game.format_action, game.meanings(state, typed)))
    return MalformedText(
        f"{game.format_action(typed)} is ambiguous, since its paths lead to different positions; "
        f"write one of {paths}"
    )
