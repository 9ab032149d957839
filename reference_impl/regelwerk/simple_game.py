"""A game that is one file of functions, as docs/manual/games.md describes it."""

from collections import namedtuple
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from regelwerk.derived import require_function
from regelwerk.errors import MalformedText
from regelwerk.game import Game
from regelwerk.spec import python_name
from regelwerk.subset import Condition
from regelwerk.text import ACTION, POSITION, Limit, plain, printable, quoted

_REQUIRED = {
    "actions_to_try": "setting, position",
    "successor": "setting, position, action",
    "winner": "setting, position",
    "parse_position": "text",
    "format_position": "position",
    "parse_action": "text",
    "format_action": "action",
}
_OPTIONAL = dict.fromkeys(("is_valid", "is_chance", "playing"), "setting, position")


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
        if not hasattr(self.rules.code, "playing"):
            return self.colours
        is_seating = [*self.spec.seatings.values()].__contains__
        return tuple(
            self._call("playing", "one of the seatings, as a tuple", is_seating, self.setting, state)
        )

    def is_chance(self, state: Any) -> bool:
        with self.plugin.blamed():
            return hasattr(self.rules.code, "is_chance") and self.rules.code.is_chance(self.setting, state)

    def legal_by_refusal(self, state: Any) -> list[Any]:
        def can_be_listed(tried: Any) -> bool:
            listed.extend(tried if hasattr(tried, "__iter__") else [[]])
            return _is_hashable(tuple(listed))

        listed: list[Any] = []
        self._call("actions_to_try", "immutable actions", can_be_listed, self.setting, state)
        return [action for action in dict.fromkeys(listed) if self.refusal(state, action) is None]

    def format_position(self, state: Any) -> str:
        return str(self._call("format_position", "one line of text", _is_line, state))

    def format_action(self, action: Any) -> str:
        return str(self._call("format_action", "text with no space, # or comma", _is_word, action))

    def parse_action(self, text: str) -> Any:
        return self._call("parse_action", "an immutable action", _is_hashable, self._typed(ACTION, text))

    def _read_position(self, text: str) -> Any:
        return self._position("parse_position", self._typed(POSITION, text))

    def _bind(self) -> None:
        functions, blamed = vars(self.rules.code), self.plugin.blamed()
        wanted = {"start": "setting, colours, first" if self.start_arguments else "setting", **_REQUIRED}
        for name, parameters in _OPTIONAL.items():
            if name in functions or (name == "playing" and len(self.spec.seatings) > 1):
                wanted[name] = parameters
        for name, parameters in wanted.items():
            require_function(self.plugin, functions, name, parameters)
        super()._bind()
        self._refusal = blamed(functions["refusal"])
        self._successor = lambda *arguments: self._position("successor", *arguments)

    @property
    def readings_type(self) -> Any:
        return _named_tuple("Readings", tuple(map(python_name, self.spec.readings)))

    @property
    def conditions(self) -> tuple[Condition, ...]:  # type: ignore[override]
        holds = getattr(self.rules.code, "is_valid", None)
        return (Condition("valid", self.plugin.blamed()(holds)),) if holds else ()

    @staticmethod
    def _typed(limit: Limit, text: str) -> str:
        limit.check(text)
        return plain(text)

    def _position(self, name: str, *arguments: Any) -> Any:
        def is_position(position: Any) -> bool:
            return _is_hashable(position) and getattr(position, "turn", None) in self.spec.colours

        return self._call(name, "an immutable position whose turn is a colour", is_position, *arguments)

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


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return value is not None


def _is_line(text: object) -> bool:
    return isinstance(text, str) and text.isprintable()


def _is_word(text: object) -> bool:
    return _is_line(text) and bool(text) and set(str(text)).isdisjoint(" #,")
