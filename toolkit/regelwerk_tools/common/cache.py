"""The disk cache. It only saves time: no fault in it changes or prevents an answer."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from regelwerk_tools.common.progress import SILENT, Reporter

MOST_BYTES = 1 << 30


def cache_folder() -> Path:
    chosen = os.environ.get("REGELWERK_CACHE")
    return Path(chosen) if chosen else platformdirs.user_cache_path("regelwerk", appauthor=False)


class Cache:
    """Keeps entries of one kind by key, in a file for each key. An entry is bytes without a line end.

    A line of the file is a checksum, which also covers the key, and an entry. Each is appended by one write,
    so runs can share a file. Beyond `MOST_BYTES` in all, the files that were used longest ago are deleted.
    """

    def __init__(self, kind: str, reporter: Reporter = SILENT) -> None:
        self.kind, self.folder, self._reporter = kind, cache_folder() / "entries-1", reporter
        self._has_failed, self._until_pruning = False, 0

    def path(self, key: str) -> Path:
        return self.folder / f"{self.kind}-{_checksum(key, b'').decode()}.cache"

    def has(self, key: str) -> bool:
        return os.path.exists(self.path(key))  # noqa: PTH110 (it never raises)

    def read(self, key: str) -> Iterator[bytes]:
        """Gives the sound entries, oldest first, and skips any that is damaged."""
        with suppress(OSError), self.path(key).open("rb") as file:
            with suppress(OSError):
                os.utime(self.path(key))
            for line in file:
                checksum, _, entry = line.removesuffix(b"\n").partition(b" ")
                if checksum == _checksum(key, entry):
                    yield entry

    def add(self, key: str, entry: bytes, *, alone: bool = False) -> None:
        """Adds an entry to those of its key, or with `alone` puts it in their place."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with self.path(key).open("wb" if alone else "ab", buffering=0) as file:
                # The line end comes first, so that a line torn before this one cannot spoil it.
                self._until_pruning -= file.write(b"\n" + _checksum(key, entry) + b" " + entry)
        except OSError as failure:
            if not self._has_failed:
                self._reporter.note(
                    f"results are not cached: cannot write in {self.folder} ({failure.strerror}). "
                    "REGELWERK_CACHE chooses another folder"
                )
            self._has_failed = True
        if self._until_pruning < 0:
            self._prune()

    def _prune(self) -> None:
        self._until_pruning, kept = MOST_BYTES // 100, 0
        with suppress(OSError):  # another run may be pruning too
            files = {file: file.stat() for file in self.folder.glob("*.cache")}
            for file in sorted(files, key=lambda file: -files[file].st_mtime_ns):
                if (kept := kept + files[file].st_size) > MOST_BYTES:
                    file.unlink()


def _checksum(key: str, entry: bytes) -> bytes:
    return hashlib.sha256(key.encode() + b"\0" + entry).hexdigest()[:32].encode()
