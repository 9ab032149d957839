"""A game that is one file of functions, as docs/manual/games.md describes it."""

from collections import namedtuple
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from regelwerk.errors import InvalidPosition, MalformedText
from regelwerk.game import Game
from regelwerk.spec import python_name
from regelwerk.subset import Condition
from regelwerk.text import ACTION, POSITION, plain, printable, quoted


class Setting(NamedTuple):
    """What is agreed before the game, and stays so."""

    readings: Any


_named_tuple = cache(namedtuple)


class SimpleGame(Game[Any, Any]):
    """Calls the author's functions, and turns their failures and wrong results into messages."""

    action_type, setting_type = object, Setting
    start_function = "start"

    @property
    def start_arguments(self) -> tuple[Any, ...]:
        return (self.colours, self.first) if self.spec.all_seatings()[0] else ()

    def start(self) -> Any:
        return self._position("start", self.setting, *self.start_arguments)

    def winner(self, state: Any) -> str | None:
        is_colour = [None, *self.spec.colours].__contains__
        winner: str | None = self._call("winner", "a colour or None", is_colour, self.setting, state)
        return winner

    def turn(self, state: Any) -> str:
        return str(state.turn)

    def colours_in(self, state: Any) -> tuple[str, ...]:
        playing = getattr(self.rules.code, "playing", None)
        with self.plugin.blamed():
            return tuple(playing(self.setting, state)) if playing else self.colours

    def is_chance(self, state: Any) -> bool:
        with self.plugin.blamed():
            return hasattr(self.rules.code, "is_chance") and self.rules.code.is_chance(self.setting, state)

    def legal_by_refusal(self, state: Any) -> list[Any]:
        with self.plugin.blamed():
            refusal = self.rules.code.refusal
            return [action for action in self._offered(state) if refusal(self.setting, state, action) is None]

    def format_position(self, state: Any) -> str:
        return self._written("position", "one line of text", "", state)

    def format_action(self, action: Any) -> str:
        return self._written("action", "text with no space, # or comma", " #,", action)

    def parse_action(self, text: str) -> Any:
        ACTION.check(text)
        return self._call("parse_action", "an immutable action", _is_value, plain(text))

    def _read_position(self, text: str) -> Any:
        POSITION.check(text)
        position = self._call(
            "parse_position", "an immutable position with a turn", _is_position, plain(text)
        )
        if not self._is_seated(position):
            raise InvalidPosition("invalid position: its colours, or the one on turn, do not play together")
        return position

    def _bind(self) -> None:
        super()._bind()
        self._refusal = self._checked_refusal
        self._successor = lambda *arguments: self._position("successor", *arguments)

    def _checked_refusal(self, setting: Any, state: Any, action: Any) -> str | None:
        with self.plugin.blamed():
            rule: str | None = self.rules.code.refusal(setting, state, action)
        if rule is None and action not in self._offered(state):
            text = self.format_action(action)
            raise self.plugin.error("rules.py", f"no rule refuses {text}, but actions_to_try leaves it out")
        return rule

    def _offered(self, state: Any) -> dict[Any, None]:
        function = self.rules.code.actions_to_try
        with self.plugin.blamed():
            tried = function(self.setting, state)
            if not isinstance(tried, Iterable) or not all(map(_is_value, tried := list(tried))):
                raise self.plugin.wrong_result(function, tried, "immutable actions")
        return dict.fromkeys(tried)

    def _written(self, what: str, wanted: str, banned: str, value: Any) -> str:
        def is_right(text: Any) -> bool:
            if not (isinstance(text, str) and text and text.isprintable() and set(text).isdisjoint(banned)):
                return False
            with suppress(ValueError):
                return bool(getattr(self.rules.code, f"parse_{what}")(plain(text)) == value)
            return False

        wanted += f", which parse_{what} reads back from lower case"
        return str(self._call(f"format_{what}", wanted, is_right, value))

    @property
    def readings_type(self) -> Any:
        return _named_tuple("Readings", tuple(map(python_name, self.spec.readings)))

    @property
    def conditions(self) -> tuple[Condition, ...]:  # type: ignore[override]
        holds = getattr(self.rules.code, "is_valid", None)
        return (Condition("valid", self.plugin.blamed()(holds)),) if holds else ()

    def _is_seated(self, position: Any) -> bool:
        colours = self.colours_in(position)
        return colours in self.spec.seatings.values() and position.turn in colours

    def _position(self, name: str, *arguments: Any) -> Any:
        wanted = "an immutable position whose turn is a colour that plays"
        return self._call(name, wanted, lambda it: _is_position(it) and self._is_seated(it), *arguments)

    def _call(self, name: str, wanted: str, is_right: Callable[[Any], bool], *arguments: Any) -> Any:
        """Calls one of the author's functions. A parser says by a ValueError that its text is malformed."""
        function = getattr(self.rules.code, name)
        with self.plugin.blamed():
            try:
                result = function(*arguments)
            except ValueError as failure:
                if not name.startswith("parse_"):
                    raise
                what = f"{quoted(arguments[0])} is no {name.removeprefix('parse_')} of {self.spec.title}"
                raise MalformedText(f"{what}: {printable(str(failure)[:200])}") from None
            if not is_right(result):
                raise self.plugin.wrong_result(function, result, wanted)
        return result


def _is_value(value: object) -> bool:
    """Whether it is hashed by its content. An object that is not could be changed in place unnoticed."""
    try:
        hash(value)
    except TypeError:
        return False
    return value is not None and type(value).__hash__ is not object.__hash__


def _is_position(value: object) -> bool:
    return _is_value(value) and hasattr(value, "turn")
