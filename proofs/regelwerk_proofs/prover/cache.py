"""Remembers the solver's answers between runs. What is missing or damaged is solved anew."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import z3

import regelwerk
from regelwerk.plugin import Plugin
from regelwerk.shipped import IMPORTED_AT


class Settings(NamedTuple):
    """Which cache a run uses. `store` opens it for a kind of entry, and `run` tells this run from others.

    With `by_source`, a case that was proved from the very same files is not even turned into queries again.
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


def sources_of(plugin: Plugin) -> str | None:
    """Digests the model's, the prover's and the game's files. None if one is newer than this process."""
    files, digest = _read(plugin)
    with suppress(OSError):
        if all(max(it.st_mtime, it.st_ctime) < IMPORTED_AT for it in map(Path.stat, files)):
            return digest
    return None


@cache
def _read(plugin: Plugin) -> tuple[list[Path], str | None]:
    ours = (Path(regelwerk.__file__).parent, Path(__file__).parents[1])
    files = [file for folder in ours for file in sorted(folder.rglob("*.py"))]
    if not plugin.is_derived:
        files += sorted(
            {*plugin.folder.glob("*.py"), *plugin.data.glob("*.toml"), *plugin.data.glob("boards/*")}
        )
    with suppress(OSError):
        read = [
            sys.version,
            plugin.is_derived and (plugin.original.contents, plugin.constants),
            *((str(it), it.read_bytes()) for it in files),
        ]
        return files, hashlib.sha256(repr(read).encode()).hexdigest()
    return files, None
