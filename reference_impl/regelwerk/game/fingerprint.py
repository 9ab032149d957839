"""Digests of what a result rests on, so that no stale one is taken from a cache or the repository."""

import hashlib
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from uuid import uuid4

from regelwerk.game.boards import shipped_boards
from regelwerk.game.plugin import Plugin
from regelwerk.game.rules_in_force import RulesInForce, rules_in_force
from regelwerk.shipped import IMPORTED_AT

_PACKAGES = ("regelwerk", "regelwerk_proofs", "regelwerk_tools")


def digest(*parts: object) -> str:
    """Digests values whose `repr` is the same in every process."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def cache_key(plugin: Plugin) -> str:
    """The key of all users' caches: our source, the game's texts and constants, and the solver's version."""
    return digest(
        texts_of(plugin), plugin.constants, constants_of(rules_in_force(plugin, (), ())), solver_version()
    )


def constants_of(rules: RulesInForce) -> list[str]:
    """The values of the house rules' constants. One that is made from a set may differ between processes."""
    return [code.constants for code in rules.codes]


@cache
def texts_of(plugin: Plugin) -> str:
    """Digests all our source, and the game's texts. It is the same on each machine that has the same."""
    terms, original = plugin.terms, plugin.original
    files = (*terms.house_rules, *terms.claims, *filter(None, [terms.scenarios]))
    edition = terms._replace(house_rules=(), claims=(), scenarios=None, file=None), files
    return digest(
        _our_source(), edition, [it.text for it in (*original.contents.files, *original.contents.boards)]
    )


def rules_of(plugin: Plugin, *, with_theorems: bool = False) -> str:
    """Digests one of our own games: its code, its readings and boards, and perhaps its theorems."""
    spec, files = plugin.spec, [it for it in _python_in(plugin.folder) if it.name != "manifest.py"]
    if with_theorems:
        files += _python_in(_folder_of(str(plugin.manifest.theorems)))
    return digest(
        [file.read_text("utf-8") for file in files],
        [(rule.id, rule.refuses, rule.droppable) for rule in spec.rules.values()],
        [(reading.id, *reading.values) for reading in spec.readings.values()],
        (spec.seatings, spec.anyone_begins, shipped_boards(plugin)),
    )


@cache
def solver_version() -> str:
    return version("z3-solver")


def is_unedited() -> bool:
    """Whether our source is still older than this process. The prover reads its text late."""
    return _are_old(_our_files())


@cache
def _our_files() -> list[Path]:
    return [file for package in _PACKAGES for file in _python_in(_folder_of(package))]


@cache
def _our_source() -> str:
    return _unless_edited(_our_files())


def _unless_edited(files: list[Path]) -> str:
    """Digests files. If one is newer than this process, it may not be what runs, and nothing matches."""
    with suppress(OSError):
        content = b"\0".join(file.name.encode() + file.read_bytes() for file in files)
        if _are_old(files):
            return hashlib.sha256(content).hexdigest()
    return uuid4().hex


def _are_old(files: list[Path]) -> bool:
    with suppress(OSError):
        return all(max(it.st_mtime, it.st_ctime) < IMPORTED_AT for it in map(Path.stat, files))
    return False


def _folder_of(package: str) -> Path:
    found = find_spec(package)
    assert found and found.origin
    return Path(found.origin).parent


def _python_in(folder: Path) -> list[Path]:
    """A wheel has the examples and the like inside the model's package."""
    return sorted(file for file in folder.rglob("*.py") if "_shipped" not in file.relative_to(folder).parts)
