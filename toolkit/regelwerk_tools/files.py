"""Writing files so that none is ever left half written."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from regelwerk import BadInput
from regelwerk.text import quoted


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path that takes the place of `path` if the block ends well, and vanishes if not."""
    try:
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device must be written to, never replaced
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = target.parent / f".{target.name}.{os.getpid()}.part"
        try:
            yield scratch
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise BadInput(f"cannot write {quoted(str(path), 200)}: {failure.strerror}") from None


def keep_apart(inputs: Iterable[str | Path | None], *outputs: Path | None) -> None:
    """Refuses to write over a file that the command reads, or to write two things to one file."""
    taken = {os.path.realpath(path) for path in inputs if path and os.path.isfile(path)}  # noqa: PTH113
    for path in filter(None, outputs):
        if (real := os.path.realpath(path)) in taken:
            raise BadInput(f"{quoted(str(path), 200)} is in use by this command already; choose another file")
        taken.add(real)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except (OSError, ValueError) as failure:
        cause = getattr(failure, "strerror", failure)
        raise BadInput(f"cannot make the folder {quoted(str(path), 200)}: {cause}") from None


def write_file(path: Path, content: str | bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(content.encode() if isinstance(content, str) else content)
