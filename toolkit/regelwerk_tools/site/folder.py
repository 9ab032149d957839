"""Puts a site into a user's folder, and touches no file there that an earlier build did not write."""

import json
import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from regelwerk import BadInput
from regelwerk.text import quoted
from regelwerk_tools.common.files import keep_mode

MANIFEST = ".regelwerk-site.json"
FORMAT = 1


def write_site(out: Path, build: Callable[[Path], None]) -> None:
    """Builds a site and moves it to `out`, which is new, empty, or holds one of ours. Other files stay."""
    name = quoted(str(out), 200)
    try:
        target = Path(os.path.realpath(out))
        old = _written_earlier(target, name)
        nearest = next(folder for folder in (target, *target.parents) if folder.exists())
        # On the same file system, so that putting the finished files in place is only renaming.
        with TemporaryDirectory(prefix=".regelwerk-", suffix=".part", dir=nearest) as scratch:
            built = Path(scratch, "site")
            build(built)
            new = _files_in(built)
            (built / MANIFEST).write_text(json.dumps({"format": FORMAT, "files": sorted(new)}), "utf-8")
            for path in sorted(new - old):
                if blocker := _in_the_way(target, path, old):
                    raise BadInput(f"{name} holds {quoted(blocker, 200)}, which the site would overwrite")
            with _uninterrupted():
                _move_in(built, target, old, new)
    except BrokenPipeError:
        raise
    except OSError as failure:
        raise BadInput(f"cannot write {name}: {failure.strerror or failure}") from None


def _written_earlier(folder: Path, name: str) -> set[str]:
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise BadInput(f"{name} is not a folder")
    if not any(folder.iterdir()):
        return set()
    with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT:
            return _files_in(folder) & set(manifest["files"])
    raise BadInput(
        f"{name} is not empty, and holds no site that regelwerk wrote; choose a new or empty folder"
    )


def _files_in(folder: Path) -> set[str]:
    return {
        Path(at, name).relative_to(folder).as_posix() for at, _, names in os.walk(folder) for name in names
    }


def _in_the_way(folder: Path, path: str, old: set[str]) -> str | None:
    if os.path.lexists(folder / path):
        return path
    for parent in Path(path).parents:
        there = folder / parent
        if (there.is_symlink() or there.is_file()) and parent.as_posix() not in old:
            return parent.as_posix()
    return None


def _move_in(built: Path, folder: Path, old: set[str], new: set[str]) -> None:
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        built.rename(folder)
        return
    for path in old - new:
        (folder / path).unlink()
        with suppress(OSError):
            os.removedirs((folder / path).parent)  # stops at the first folder that is not empty
    for path in (MANIFEST, *new):
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        keep_mode(folder / path, built / path)
        (built / path).replace(folder / path)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Holds Ctrl-C back for the few milliseconds in which the folder is part old and part new."""
    caught: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, lambda number, _: caught.append(number)) for number in numbers]
    try:
        yield
    finally:
        for number, handler in zip(numbers, handlers, strict=True):
            signal.signal(number, handler)
    if caught:
        signal.raise_signal(caught[0])
