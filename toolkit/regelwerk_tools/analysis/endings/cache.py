"""Tables on disk. The cache only saves time: no fault in it changes or prevents an answer."""

import hashlib
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np

import regelwerk
from regelwerk.spec import format_readings
from regelwerk_tools.analysis.endings.layout import Material
from regelwerk_tools.analysis.endings.retrograde import Values
from regelwerk_tools.analysis.endings.values import Dyades
from regelwerk_tools.files import write_file
from regelwerk_tools.user_cache import cache_folder

# Raise this whenever the layout, the meaning of a value or the file's form changes.
FORMAT = 1
_MAGIC = f"regelwerk endings {FORMAT}\n".encode()
_CELL = np.dtype("<i2")
_HEADER = len(_MAGIC) + hashlib.sha256().digest_size


def rules_files() -> list[Path]:
    """The code that decides what a legal move is, and what it does."""
    model = Path(regelwerk.__file__).parent
    shared = [model / name for name in ("game.py", "rules_in_force.py", "subset.py")]
    return shared + sorted((model / "dyade").glob("*.py"))


class Cache:
    """A file is a line that names the format, a SHA-256, and the deflated cells.

    The checksum also covers the key and the material, so a sound file in the wrong place is refused.
    """

    def __init__(self, game: Dyades, warn: Callable[[str], None]) -> None:
        key = hashlib.sha256(format_readings(game.readings).encode())
        for file in rules_files():
            key.update(hashlib.sha256(file.read_bytes()).digest())
        self._key = key.hexdigest()
        self.folder = cache_folder() / f"endings-{FORMAT}" / self._key[:20]
        self._warn, self._has_failed = warn, False

    def path(self, material: Material) -> Path:
        return self.folder / f"{material.own}-{material.enemy}.table"

    def read(self, material: Material, size: int) -> Values | None:
        try:
            with self.path(material).open("rb") as file:
                content = file.read(2 * size * _CELL.itemsize + 1000)  # more than any sound file has
        except OSError:
            return None
        packed = content[_HEADER:]
        if content[:_HEADER] != self._header(material, size, packed):
            self._warn(f"the cached table of {material} is damaged, and is built again")
            return None
        return np.frombuffer(zlib.decompress(packed), _CELL).astype(np.int16)

    def write(self, material: Material, values: Values) -> None:
        packed = zlib.compress(values.astype(_CELL).tobytes())
        try:
            write_file(self.path(material), self._header(material, len(values), packed) + packed)
        except regelwerk.BadInput as failure:
            if not self._has_failed:
                self._warn(f"tables are not cached: {failure}. REGELWERK_CACHE chooses another folder")
            self._has_failed = True

    def _header(self, material: Material, size: int, packed: bytes) -> bytes:
        return _MAGIC + hashlib.sha256(f"{self._key} {material} {size}\n".encode() + packed).digest()
