"""`any_move`, by which a house rule asks whether any legal move passes a test of its own."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from regelwerk.language.constants import within
from regelwerk.language.subset import AddedRule, exists

Function = Callable[..., Any]


class Asked(NamedTuple):
    """What a search for a move is given in place of the setting, when the test is a user's."""

    setting: Any
    test: Function


class _Noted:
    """Stands in for the readings, and has as its own attributes those that were read."""

    __slots__ = ("__dict__", "_readings")

    def __init__(self, readings: Any) -> None:
        self._readings = readings

    def __getattr__(self, name: str) -> Any:
        vars(self)[name] = value = getattr(self._readings, name)
        return value


def searching(breaks: Function, moves: Function, added: Iterable[AddedRule]) -> Function:
    """Makes `any_move` from a game's own refusal of a move, its moves to try, and some added rules."""
    judges = tuple(rule.allows for rule in added if "move" in rule.kinds)
    # By test: the latest position and board, and each answer with the readings that it rests on.
    latest: dict[Function, tuple[Any, Any, list[tuple[dict[str, Any], bool]]]] = {}

    def passes(asked: Asked, position: Any, move: Any) -> bool:
        setting, test = asked
        return (
            breaks(setting, position, move) is None
            and all(allows(setting, position, move) for allows in judges)
            and bool(test(setting, position, move))
        )

    def candidates(asked: Asked, position: Any) -> Any:
        return moves(asked.setting, position)

    def meaning(setting: Any, position: Any, test: Function) -> bool:
        return exists(passes, candidates, Asked(setting, test), position)

    def passes_quickly(asked: Asked, position: Any, move: Any) -> bool:
        """Few moves pass the test, so it is asked first. It need not make sense of one that is illegal."""
        try:
            may_pass = asked.test(asked.setting, position, move)
        except Exception:
            may_pass = True
        return bool(may_pass) and passes(asked, position, move)

    def any_move(setting: Any, position: Any, test: Function) -> bool:
        """Searches once for all the moves of a position that a rule judges, under all readings that agree."""
        if test not in latest or latest[test][:2] != (position, setting[1:]):
            latest[test] = position, setting[1:], []
        answers = latest[test][2]
        for read, answer in answers:
            if all(getattr(setting.readings, name) == value for name, value in read.items()):
                return answer
        noted = _Noted(setting.readings)
        answer = exists(passes_quickly, candidates, Asked(setting._replace(readings=noted), test), position)
        answers.append((vars(noted), answer))
        return answer

    vars(any_move)["meaning"] = meaning
    return any_move


def asks_any_move(function: Function) -> bool:
    """Whether a user's function uses `any_move`, itself or through its file's helpers."""
    return any(getattr(it, "__name__", "") == "any_move" for it in _used_by(function))


def uses(function: Function, value: object) -> bool:
    """Whether a user's function uses this value, itself or through its file's helpers."""
    return any(it is value for it in _used_by(function))


def _used_by(function: Function) -> list[Any]:
    from regelwerk.language.source import definition
    from regelwerk.language.subset_check import names_used

    found: list[Any] = [function]
    for caller in found:
        if getattr(caller, "__globals__", None) is function.__globals__:
            named = (function.__globals__.get(name) for name in names_used(definition(caller)))  # type: ignore[arg-type]
            found += {it: None for value in named for it in within(value) if callable(it) and it not in found}
    return found[1:]
