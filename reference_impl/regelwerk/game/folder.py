"""A game's folder, read once, so that every tool and every worker has the same game."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self

from regelwerk.errors import InvalidGame
from regelwerk.game.spec import data_file
from regelwerk.text import TextFile, nearest, printable, read_python

FILES = ("rules.toml", "rules.py", "theorems.py", "scenarios.toml")
_IMPORT = re.compile(r"^from\s*\.(\w+)\s+import\b", re.MULTILINE)
_BACKUPS = ("~", ".bak", ".old", ".orig", ".swp")


class Folder(NamedTuple):
    """The texts of those `FILES` that are there, and of the files that the rules import.

    `rule_files` names `rules.py` and these, each after those that it imports. `misnamed` pairs a missing one
    of the `FILES` with a file that is near.
    """

    path: Path
    files: tuple[TextFile, ...]
    rule_files: tuple[str, ...]
    misnamed: tuple[tuple[str, str], ...]

    @classmethod
    def read(cls, path: Path) -> Self:
        files, rule_files = dict[str, TextFile](), list[str]()

        def read_rules(name: str) -> None:
            files[name] = read_python(path / name, InvalidGame)
            for imported in (f"{it}.py" for it in _IMPORT.findall(files[name].text)):
                if imported not in (*files, *FILES) and os.path.lexists(path / imported):
                    read_rules(imported)
            rule_files.append(name)

        for name in (it for it in FILES if os.path.lexists(path / it)):
            if name == "rules.py":
                read_rules(name)
            elif name.endswith(".py"):
                files[name] = read_python(path / name, InvalidGame)
            else:
                files[name] = data_file(path / name)
        misnamed = near_misses(path, (name for name in FILES if name not in files))
        return cls(path, tuple(files.values()), tuple(rule_files) or ("rules.py",), misnamed)

    def file(self, name: str) -> TextFile | None:
        """Gives None if it is missing. Raises InvalidGame if another file is evidently meant to be it."""
        refuse_near_misses(self.path, (pair for pair in self.misnamed if pair[0] == name))
        return next((file for file in self.files if file.name == str(self.path / name)), None)


def near_misses(folder: Path, sought: Iterable[str]) -> tuple[tuple[str, str], ...]:
    """Pairs each of these names with the files that have it, or a slip for it."""
    names = []
    with suppress(OSError):
        names = sorted(it.name for it in folder.iterdir() if it.is_file())
    return tuple((wanted, name) for wanted in sought for name in names if _is_slip_for(name, wanted))


def _is_slip_for(name: str, wanted: str) -> bool:
    if name.endswith(_BACKUPS):
        return False
    (stem, *endings), (wanted_stem, wanted_ending) = name.strip().lower().split("."), wanted.split(".")
    is_of_its_kind = wanted_ending in endings or endings in ([], ["txt"], ["tml"], ["yaml"], ["yml"])
    return is_of_its_kind and nearest(stem.strip(), [wanted_stem], 0.85) is not None


def refuse_near_misses(folder: Path, misses: Iterable[tuple[str, str]]) -> None:
    for wanted, name in misses:
        raise InvalidGame(
            printable(f"{folder / name}: this file is not read; rename it to {wanted}, or move it away")
        )
