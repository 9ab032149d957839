"""Writes every output: never over an input or another output of the command, and never by half."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regelwerk import BadInput
from regelwerk.text import FILES_READ, note_input, quoted


@contextmanager
def one_command() -> Iterator[None]:
    """Keeps track of the files that are read and written within the block."""
    token = FILES_READ.set(set())
    try:
        yield
    finally:
        FILES_READ.reset(token)


def check_outputs(*paths: Path | None) -> None:
    """Refuses now what `write_file` would refuse after the work."""
    taken = set(FILES_READ.get() or ())
    for path in filter(None, paths):
        with _writing(path):
            if not _is_stream(path) and (real := _free(path, taken)):
                taken.add(real)


def write_file(path: Path, content: str | bytes, *, is_update: bool = False) -> None:
    """Replaces a file as a whole, and keeps its permissions. An update has what the file held, and more."""
    data = content.encode() if isinstance(content, str) else content
    with _writing(path):
        if _is_stream(path):
            path.write_bytes(data)
            return
        target = Path(_free(path, set() if is_update else FILES_READ.get() or set()))
        target.parent.mkdir(parents=True, exist_ok=True)
        scratch = target.parent / f".{target.name[:100]}.{os.getpid()}.part"
        try:
            with scratch.open("wb") as file:
                keep_mode(target, scratch)
                file.write(data)
            scratch.replace(target)
        finally:
            scratch.unlink(missing_ok=True)
    note_input(target)


def keep_mode(old: Path, new: Path) -> None:
    with suppress(FileNotFoundError):
        new.chmod(stat.S_IMODE(old.stat().st_mode))


def make_folder(path: Path) -> None:
    with _writing(path, "make the folder"):
        path.mkdir(parents=True, exist_ok=True)


def _is_stream(path: Path) -> bool:
    """A pipe or a device must be written to, never replaced."""
    with suppress(FileNotFoundError):
        return not (stat.S_ISREG(mode := path.stat().st_mode) or stat.S_ISDIR(mode))
    return False


def _free(path: Path, taken: set[str]) -> str:
    if (real := os.path.realpath(path)) in taken:
        raise BadInput(f"{quoted(str(path), 200)} is in use by this command already; choose another file")
    if path.exists() and not os.access(path, os.W_OK):
        raise BadInput(f"cannot write {quoted(str(path), 200)}: it is read-only")
    return real


@contextmanager
def _writing(path: Path, what: str = "write") -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except BadInput:
        raise
    except (OSError, ValueError) as failure:
        raise BadInput(
            f"cannot {what} {quoted(str(path), 200)}: {getattr(failure, 'strerror', failure)}"
        ) from None
