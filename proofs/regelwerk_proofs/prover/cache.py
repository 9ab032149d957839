"""Remembers the solver's answers between runs. What is missing or damaged is solved anew."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from typing import Any, NamedTuple

import z3


class Settings(NamedTuple):
    """Which cache a run uses. `store` opens it for a kind of entry, and `run` tells this run from others.

    With `by_source`, a job that was done for the very same files is not even turned into queries again.
    """

    store: Callable[[str], Any]
    run: str
    by_source: bool = False


class Answers:
    """The cache, as one job uses it. `is_used` says whether an earlier run has answered for it."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.is_used = settings, False
        self._store = _opened(settings.store)

    def get(self, *key: object) -> Any:
        for entry in self._store.read(_text(key)):
            with suppress(ValueError, TypeError):
                run, answer = json.loads(entry)
                self.is_used |= run != self.settings.run
                return answer
        return None

    def put(self, answer: object, *key: object) -> None:
        self._store.add(_text(key), json.dumps([self.settings.run, answer]).encode(), alone=True)


IN_USE: ContextVar[Answers | None] = ContextVar("answers", default=None)


@contextmanager
def using(settings: Settings | None) -> Iterator[Answers | None]:
    token = IN_USE.set(settings and Answers(settings))
    try:
        yield IN_USE.get()
    finally:
        IN_USE.reset(token)


@cache
def _opened(store: Callable[[str], Any]) -> Any:
    return store("answers")


def _text(key: tuple[object, ...]) -> str:
    return "\0".join(map(str, (z3.get_full_version(), *key)))
