"""A porter's list of vectors that are known to fail."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from regelwerk import MalformedText
from regelwerk.game.registry import entry_points
from regelwerk.text import Limit, printable, quoted, read_file
from regelwerk_tools.suites.vector import Suite

_FILE = Limit("a file of known failures", 1 << 20, "1 MB")


class KnownFailures:
    """The entries of the list. Each is an id, or a pattern with `*`."""

    def __init__(self, entries: Iterable[str] = ()) -> None:
        self.entries = dict.fromkeys(entries)
        self._patterns = [entry for entry in self.entries if set(entry) & set("*?[")]

    @classmethod
    def read(cls, path: Path) -> Self:
        lines = [line.partition("#")[0].strip().lower() for line in read_file(path, _FILE).split("\n")]
        for number, line in enumerate(lines, 1):
            if len(line.split()) > 1:
                where = f"{printable(str(path))}, line {number}"
                raise MalformedText(f"{where}: {quoted(line)} is not one id; a comment begins with #")
        return cls(filter(None, lines))

    def naming(self, id: str) -> list[str]:
        patterns = [entry for entry in self._patterns if fnmatchcase(id, entry)]
        return [id, *patterns] if id in self.entries else patterns

    def stale(self, suites: Iterable[Suite], failing: Mapping[str, bool]) -> dict[str, str]:
        """The entries that should go, each with why. `failing` has the vectors that were tested."""
        outcomes: dict[str, set[bool | None]] = {entry: set() for entry in self.entries}
        for suite in (suites := list(suites)):
            for vector in suite.vectors if self.entries else ():
                for entry in self.naming(vector.id):
                    outcomes[entry].add(failing.get(vector.id))
        left_out = set(entry_points()) - {suite.game for suite in suites}
        return {
            entry: "passes now" if seen else "names no vector"
            for entry, seen in outcomes.items()
            if (seen - {None} == {False}) or not (seen or _may_be_for(entry, left_out))
        }


def _may_be_for(entry: str, games: set[str]) -> bool:
    return any(fnmatchcase(game, entry.partition(".")[0]) for game in games)
