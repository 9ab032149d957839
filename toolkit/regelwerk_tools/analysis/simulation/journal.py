"""Finished games on disk, so that no game is played twice. No fault here changes or prevents a result."""

import json
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from regelwerk_tools.analysis.simulation.playing import Counts

FORMAT = 1


class Journal:
    """A file for each setup, named by its key. A line is a CRC-32 and some games, as JSON by their numbers.

    The checksum also covers the format and the key. Lines are only ever appended, each by one write, so runs
    can share a file.
    """

    def __init__(self, cache: Path, warn: Callable[[str], None]) -> None:
        self.folder = cache / f"simulations-{FORMAT}"
        self._warn, self._has_failed = warn, False

    def path(self, key: str) -> Path:
        return self.folder / f"{key[:32]}.journal"

    def read(self, key: str) -> dict[int, Counts]:
        games: dict[int, Counts] = {}
        try:
            with self.path(key).open("rb") as file:
                for line in file:
                    checksum, _, text = line.strip().partition(b" ")
                    if checksum == _checksum(key, text):
                        games.update((int(number), counts) for number, counts in json.loads(text).items())
        except OSError:
            pass
        return games

    def add(self, key: str, games: Mapping[int, Counts]) -> None:
        text = json.dumps(games, separators=(",", ":")).encode()
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self.path(key).open("ab", buffering=0) as file:
                # The line end comes first, so that a line torn before this one cannot spoil it.
                file.write(b"\n" + _checksum(key, text) + b" " + text)
        except OSError as failure:
            if not self._has_failed:
                self._warn(
                    f"this run cannot be resumed: cannot write in {self.folder} ({failure.strerror}). "
                    "REGELWERK_CACHE chooses another folder"
                )
            self._has_failed = True


def _checksum(key: str, text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(f"{FORMAT} {key} ".encode() + text)
