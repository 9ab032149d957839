"""A game as the toolkit has found it: its manifest, its texts, and its parts on demand."""

import sys
from collections.abc import Callable
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple
from zlib import crc32

from regelwerk.errors import BadInput, InvalidGame
from regelwerk.manifest import Manifest, PartName, Reference
from regelwerk.mixes import Mixes
from regelwerk.spec import GameSpec, python_name, read_spec
from regelwerk.text import blamed, printable, quoted


class Terms(NamedTuple):
    """What an edition settles. `board` is a board's content as JSON; the tuples of Any hold `UserFile`s."""

    name: str | None = None
    title: str | None = None
    readings: tuple[tuple[str, str], ...] = ()
    board: str | None = None
    house_rules: tuple[Any, ...] = ()
    without: tuple[str, ...] = ()
    claims: tuple[Any, ...] = ()
    scenarios: Path | None = None
    gives_up: tuple[str, ...] = ()
    file: Path | None = None


class Plugin:
    """One game, before any reading or board is chosen. `regelwerk.registry` finds them.

    `source` is the package that the entry point `entry` names, or else the path of a folder.
    """

    def __init__(self, source: str | Path, entry: str | None) -> None:
        self.source, self.entry = source, entry
        # An edition has terms, and another game as its original.
        self.terms, self.original = Terms(), self

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.source, self.entry)

    @property
    def name(self) -> str:
        return self.entry or self.spec.game

    @property
    def as_typed(self) -> str:
        """What names this game on a command line."""
        if self.entry:
            return self.entry
        path = self.terms.file.resolve() if self.terms.file else self.folder
        return f"./{path.relative_to(Path.cwd())}" if path.is_relative_to(Path.cwd()) else str(path)

    @cached_property
    def package(self) -> ModuleType:
        if isinstance(self.source, Path):
            # A name of its own lets two folders each have a `rules.py`.
            package = ModuleType(f"regelwerk_game_{crc32(bytes(self.source)):08x}")
            package.__path__ = [str(self.source)]
            return sys.modules.setdefault(package.__name__, package)
        try:
            package = import_module(self.source)
        except Exception as failure:
            cause = printable(f"{type(failure).__name__}: {failure}")
            raise InvalidGame(f"the installed game {self.entry} cannot be imported: {cause}") from None
        if not hasattr(package, "__path__"):
            raise InvalidGame(f"the entry point of {self.entry} must name a package, not {self.source}")
        return package

    @property
    def folder(self) -> Path:
        return Path(self.package.__path__[0])

    @cached_property
    def manifest(self) -> Manifest:
        if not (self.folder / "manifest.py").is_file():
            return Manifest()
        manifest = getattr(self.resolve(".manifest"), "MANIFEST", None)
        if not isinstance(manifest, Manifest):
            raise self.error("manifest.py", "it needs a MANIFEST that is a regelwerk.manifest.Manifest")
        return manifest

    @property
    def data(self) -> Path:
        """The folder of `rules.toml`, and of the scenarios and boards."""
        return self.manifest.data or self.folder

    @cached_property
    def spec(self) -> GameSpec:
        spec = read_spec(self.data / "rules.toml", with_implied_rules=self.is_derived)
        if self.entry not in (None, spec.game):
            raise self.error("rules.toml", f"it is for {spec.game}, but is installed as {self.entry}")
        return spec

    @property
    def settled_spec(self) -> GameSpec:
        """The game in words, before any house rule."""
        return self.spec

    @property
    def is_shipped(self) -> bool:
        """Whether it is one of our own games as it stands, whose vectors and proofs are stored."""
        return self.original is self and not self.is_derived

    @property
    def position_type(self) -> Any:
        """The type of a position, before any house rule."""
        return self.definition.positions.type if self.is_derived else self.vocabulary.RECORDS[0]

    def id(self, name: str) -> str:
        """The whole id of a rule or a theorem. An edition keeps its original's."""
        return f"{self.original.spec.game}.{name}"

    @cached_property
    def is_derived(self) -> bool:
        """Whether the game is one file of rules, and brings no `Game` of its own."""
        return self.manifest.game == Manifest().game

    @cached_property
    def definition(self) -> Any:
        """The types and functions of a derived game."""
        return self.resolve("regelwerk.derived.definition:Definition")(self)

    @property
    def vocabulary_name(self) -> str:
        return self.manifest.vocabulary or f"regelwerk.{python_name(self.original.name)}.vocabulary"

    @property
    def vocabulary(self) -> Any:
        return self.definition.vocabulary if self.is_derived else self.part("vocabulary")

    @cached_property
    def mixes(self) -> Mixes:
        return Mixes(self.spec)

    @property
    def choices(self) -> dict[str, Any]:
        """The defaults of `board`, `players` and `first`, as far as the game lets them be chosen."""
        board = self.manifest.default_board
        return ({"board": board} if board else {}) | self.spec.all_seatings()[0]

    def has(self, part: PartName) -> bool:
        return getattr(self.manifest, part) is not None

    def part(self, part: PartName) -> Any:
        """Imports a part. Raises BadInput if the game lacks it."""
        if not self.has(part):
            raise BadInput(f"{self.name} has no {part.replace('_', ' ')}, which this needs")
        return self.resolve(getattr(self.manifest, part))

    def resolve(self, reference: Reference) -> Any:
        module, _, name = reference.partition(":")
        found = sys.modules.get(module) or self._import(module)
        return getattr(found, name) if name else found

    def blamed(self, more: str = "") -> Any:
        """Turns a failure inside the game's own code into a message with its file and line."""
        return blamed([str(self.folder)], InvalidGame, more)

    def error(self, file: str, message: str, line: int | None = None) -> InvalidGame:
        return InvalidGame(printable(f"{self.folder / file}{f', line {line}' * bool(line)}: {message}"))

    def wrong_result(self, function: Callable[..., Any], result: object, wanted: str) -> InvalidGame:
        code, said = (
            function.__code__,
            f"{function.__name__} must give {wanted}, and gave {repr(result)[:200]}",
        )
        return InvalidGame(printable(f"{code.co_filename}, line {code.co_firstlineno}: {said}"))

    def _import(self, module: str) -> ModuleType:
        # Cached bytecode would hide an edit that keeps the file's size and falls into the same second.
        before, sys.dont_write_bytecode = sys.dont_write_bytecode, sys.dont_write_bytecode or not self.entry
        try:
            with self.blamed():
                return import_module(module, self.package.__name__)
        except (SyntaxError, ValueError) as failure:
            if "null bytes" not in str(failure):
                raise
            raise self.error(
                f"{module[1:]}.py", "it has zero bytes, as UTF-16 does; save it as UTF-8"
            ) from None
        except ModuleNotFoundError as failure:
            if failure.name != self.package.__name__ + module:
                raise
            raise InvalidGame(f"{quoted(str(self.folder), 200)} has no {module[1:]}.py") from None
        finally:
            sys.dont_write_bytecode = before


@cache
def plugin_at(source: str | Path, entry: str | None) -> Plugin:
    """Gives one object for each game, so that what is cached for it is found again."""
    return Plugin(source, entry)


def _unpickled(source: str | Path, entry: str | None) -> Plugin:
    """Also runs a folder's rules, since positions that are unpickled next need their classes."""
    plugin = plugin_at(source, entry)
    if plugin.is_derived:
        plugin.resolve(".rules")
    return plugin
