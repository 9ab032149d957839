"""A game's folder, read once, so that every tool and every worker has the same game."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

from regelwerk.errors import InvalidBoard, InvalidGame
from regelwerk.game.manifest import Manifest
from regelwerk.game.spec import data_file, data_in, is_python_file
from regelwerk.text import BOARD_FILE, TextFile, nearest, printable, read_file, read_python

FILES = ("rules.toml", "rules.py", "theorems.py", "scenarios.toml")
_IMPORT = re.compile(r"^from\s*\.(\w+)\s+import\b", re.MULTILINE)
_BACKUPS = ("~", ".bak", ".old", ".orig", ".swp")


class Folder(NamedTuple):
    """The texts of those `FILES` that are there, of the other files of rules, and of the boards.

    `rule_files` names the files of rules, each after those that it imports. `misnamed` pairs a missing one
    of the `FILES` with a file that is near.
    """

    path: Path
    files: tuple[TextFile, ...]
    rule_files: tuple[str, ...]
    misnamed: tuple[tuple[str, str], ...]
    boards: tuple[TextFile, ...]

    @classmethod
    def read(cls, path: Path, manifest: Manifest = Manifest()) -> Self:  # noqa: B008 (it cannot change)
        data, rule_files = manifest.data or path, list[str]()
        files = {
            it: data_file(data / it) for it in FILES if it.endswith(".toml") and os.path.lexists(data / it)
        }

        def read_rules(name: str) -> None:
            if name not in files and name != "theorems.py" and os.path.lexists(path / name):
                files[name] = read_python(path / name, InvalidGame)
                for imported in _IMPORT.findall(files[name].text):
                    read_rules(f"{imported}.py")
                rule_files.append(name)

        keys = data_in(files["rules.toml"]) if "rules.toml" in files and not manifest.data else {}
        listed = keys.get("files") if isinstance(keys.get("files"), list) else manifest.files
        for name in ("rules.py", *(listed or ()), manifest.words):
            if is_python_file(name):
                read_rules(str(name))
        if os.path.lexists(path / "theorems.py"):
            files["theorems.py"] = read_python(path / "theorems.py", InvalidGame)
        boards = (
            TextFile(str(it), read_file(it, BOARD_FILE, InvalidBoard))
            for it in sorted(data.glob("boards/*.toml"))
        )
        misnamed = near_misses(path, (name for name in FILES if name not in files))
        has_boards = "board" in keys or manifest.data
        return cls(
            path,
            (*files.values(),),
            (*rule_files,) or ("rules.py",),
            misnamed,
            (*boards,) if has_boards else (),
        )

    @property
    def checksum(self) -> str:
        """Of the files of Python."""
        return f"{crc32(ascii([it.text for it in self.files if it.name.endswith('.py')]).encode()):08x}"

    def file(self, name: str) -> TextFile | None:
        """Gives None if it is missing. Raises InvalidGame if another file is evidently meant to be it."""
        refuse_near_misses(self.path, (pair for pair in self.misnamed if pair[0] == name))
        return next((file for file in self.files if Path(file.name).name == name), None)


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
