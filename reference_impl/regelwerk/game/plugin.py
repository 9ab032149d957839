"""A game as the toolkit has found it: its manifest, its texts, and its parts on demand."""

import json
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, suppress
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, NamedTuple
from zlib import crc32

from regelwerk.errors import BadInput, InvalidGame
from regelwerk.game.folder import Folder
from regelwerk.game.linking import registered
from regelwerk.game.manifest import Manifest, PartName, Reference
from regelwerk.game.mixes import Mixes
from regelwerk.game.spec import GameSpec, python_name, read_spec
from regelwerk.game.values import Function
from regelwerk.language.source import executed
from regelwerk.text import TextFile, blamed, printable, quoted


class Terms(NamedTuple):
    """What an edition settles. `board` is a board's content as JSON; the tuples of Any hold `UserFile`s."""

    name: str | None = None
    title: str | None = None
    readings: tuple[tuple[str, str], ...] = ()
    board: str | None = None
    house_rules: tuple[Any, ...] = ()
    without: tuple[str, ...] = ()
    claims: tuple[Any, ...] = ()
    scenarios: TextFile | None = None
    gives_up: tuple[str, ...] = ()
    file: Path | None = None


class Plugin:
    """One game, before any reading or board is chosen. `regelwerk.game.registry` finds them.

    `source` is the package that the entry point `entry` names, or else the path of a folder.
    """

    def __init__(self, source: str | Path, entry: str | None) -> None:
        self.source, self.entry = source, entry
        # An edition has terms, and another game as its original.
        self.terms, self.original = Terms(), self
        # The files that its constants have read.
        self.opened: dict[str, bytes] = {}

    def __reduce__(self) -> tuple[object, ...]:
        contents = self.contents if self.manifest == Manifest() else None
        return _unpickled, (self.source, self.entry, contents, tuple(self.opened.items()))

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
        return self.source if isinstance(self.source, Path) else Path(self.package.__path__[0])

    @cached_property
    def contents(self) -> Folder:
        """The game's files, as they were when it was found."""
        return Folder.read(self.folder, self.manifest) if self.original is self else self.original.contents

    def file(self, name: str) -> TextFile | None:
        """One of the game's files, if it is there."""
        return self.contents.file(name)

    def required_file(self, name: str) -> TextFile:
        if (file := self.file(name)) is None:
            raise InvalidGame(f"{quoted(str(self.data), 200)} has no {name}")
        return file

    @cached_property
    def is_accepted(self) -> bool:
        """Whether the manifest has the front end's verdict on these very files."""
        return bool(self.manifest.accepted) and self.manifest.accepted == self.contents.checksum

    @cached_property
    def rule_modules(self) -> dict[str, ModuleType]:
        """The modules that hold the rules, by the names of their files."""
        if self.original is not self:
            return self.original.rule_modules
        modules: dict[str, ModuleType] = {}
        for file in self.contents.rule_files:
            name, earlier = self._module_name(file), {it: vars(module) for it, module in modules.items()}
            module = self._run(self.required_file(file), name, earlier)
            modules[file] = registered(module, self.package) if self.entry else module
        return modules

    def theorems_module(self, names: Mapping[str, Any]) -> ModuleType | None:
        """Runs `theorems.py`, if there is one. What it imports from the rules has the meaning in `names`."""
        if (file := self.file("theorems.py")) is None:
            return None
        offered = {
            it: {name: names.get(name, value) for name, value in vars(module).items()}
            for it, module in self.rule_modules.items()
        }
        return self._run(file, self.original._module_name("theorems.py"), offered)

    def _module_name(self, file: str) -> str:
        """Each version of each folder has names of its own."""
        if self.entry:
            return f"{self.package.__name__}.{Path(file).stem}"
        return f"regelwerk_game_{crc32(ascii(self.contents.files).encode()):08x}_{Path(file).stem}"

    def _run(self, file: TextFile, name: str, importable: Mapping[str, Mapping[str, Any]]) -> ModuleType:
        offered = {f".{Path(it).stem}": names for it, names in importable.items()}
        with self.blamed():
            return executed(file, name, offered, self.original.opened, self.member_names)

    @cached_property
    def member_names(self) -> frozenset[str]:
        """The names of the methods and properties in the files of rules."""
        texts = (self.required_file(it).text for it in self.contents.rule_files)
        return frozenset(
            name for text in texts for name in re.findall(r"^[ \t]+def[ \t]+(\w+)", text, re.MULTILINE)
        )

    @cached_property
    def constants(self) -> str:
        """A digest of the game's constants. Its texts do not tell them, since one may read a file."""
        from hashlib import sha256

        from regelwerk.language.constants import constants_text

        if self.original is not self:
            return self.original.constants
        texts = []
        with suppress(InvalidGame):  # whatever needs a broken file reports it
            texts += [constants_text(vars(it)) for it in self.rule_modules.values()]
            if not self.has("theorems") and (theorems := self.theorems_module({})):
                texts.append(constants_text(vars(theorems)))
        return sha256(ascii(texts).encode()).hexdigest()

    @cached_property
    def manifest(self) -> Manifest:
        if not (self.folder / "manifest.py").is_file():
            return Manifest()
        manifest = getattr(self.resolve(".manifest"), "MANIFEST", None)
        if not isinstance(manifest, Manifest):
            raise self.error("manifest.py", "it needs a MANIFEST that is a regelwerk.game.manifest.Manifest")
        return manifest

    @property
    def data(self) -> Path:
        """The folder of `rules.toml`, and of the scenarios and boards."""
        return self.manifest.data or self.folder

    @cached_property
    def spec(self) -> GameSpec:
        spec = read_spec(self.required_file("rules.toml"))
        if self.entry not in (None, spec.game):
            raise self.error("rules.toml", f"it is for {spec.game}, but is installed as {self.entry}")
        return spec

    @property
    def settled_spec(self) -> GameSpec:
        """The game in words, before any house rule."""
        return self.spec

    def stored(self, part: Literal["vectors", "results"]) -> Path | None:
        """The folder that stores these for the game. They do not speak of an edition."""
        folder: Path | None = getattr(self.manifest, part) if self.original is self else None
        return folder

    @property
    def position_type(self) -> Any:
        """The type of a position, before any house rule."""
        return self.definition.positions.type

    def id(self, name: str) -> str:
        """The whole id of a rule or a theorem. An edition keeps its original's."""
        return f"{self.original.spec.game}.{name}"

    @cached_property
    def definition(self) -> Any:
        """The game's types and functions: a `Definition`, whose module imports this one."""
        made_by = "definition:Definition" if self.is_accepted else "mistakes:checked_definition"
        return self.resolve(f"regelwerk.game.{made_by}")(self)

    @property
    def default_board(self) -> str | None:
        return json.loads(self.terms.board)["name"] if self.terms.board else self.original.spec.board

    @property
    def vocabulary_name(self) -> str:
        return self.manifest.vocabulary or f"regelwerk.{python_name(self.original.name)}.vocabulary"

    @property
    def vocabulary(self) -> Any:
        return self.part("vocabulary") if self.has("vocabulary") else self.definition.vocabulary

    @cached_property
    def words(self) -> Mapping[str, Any]:
        """What house rules and claims may import."""
        return {name: getattr(self.vocabulary, name) for name in self.vocabulary.__all__}

    @cached_property
    def mixes(self) -> Mixes:
        return Mixes(self.spec)

    @property
    def choices(self) -> dict[str, Any]:
        """The defaults of `board`, `players` and `first`, as far as the game lets them be chosen."""
        board = self.default_board
        return ({"board": board} if board else {}) | self.spec.all_seatings()[0]

    def has(self, part: PartName) -> bool:
        """Whether the game brings this part itself."""
        return bool(getattr(self.manifest, part) != Manifest._field_defaults[part])

    def part(self, part: PartName) -> Any:
        """Imports a part, or the general one in its place. Raises BadInput if there is neither."""
        if getattr(self.manifest, part) is None:
            raise BadInput(f"{self.name} has no {part.replace('_', ' ')}, which this needs")
        return self.resolve(getattr(self.manifest, part))

    def resolve(self, reference: Reference) -> Any:
        module, _, name = reference.partition(":")
        found = sys.modules.get(module) or self._import(module)
        return getattr(found, name) if name else found

    def blamed(self, more: str = "") -> AbstractContextManager[None]:
        """Turns a failure inside the game's own code into a message with its file and line."""
        return blamed([str(self.folder)], InvalidGame, more)

    def error(self, file: str, message: str, line: int | None = None) -> InvalidGame:
        place = f"{self.folder / file}, line {line}" if line else self.folder / file
        return InvalidGame(printable(f"{place}: {message}"))

    def wrong_result(self, function: Function, result: object, wanted: str) -> InvalidGame:
        function = getattr(function, "written", function)  # a wrapper of ours stands for the author's
        code, said = (
            function.__code__,
            f"{function.__name__} must give {wanted}, and gave {repr(result)[:200]}",
        )
        return InvalidGame(printable(f"{code.co_filename}, line {code.co_firstlineno}: {said}"))

    def _import(self, module: str) -> ModuleType:
        with self.blamed():
            return import_module(module, self.package.__name__ if module.startswith(".") else None)


@cache
def plugin_at(source: str | Path, entry: str | None) -> Plugin:
    """Gives one object for each game, so that what is cached for it is found again."""
    return Plugin(source, entry)


_VERSIONS: dict[tuple[Folder, str], Plugin] = {}


def plugin_in(contents: Folder, opened: Iterable[tuple[str, bytes]] = ()) -> Plugin:
    """Gives one object for each version of a game's folder."""
    fresh = Plugin(contents.path, None)
    fresh.contents, fresh.manifest, fresh.opened = contents, Manifest(), dict(opened)
    plugin = _VERSIONS.setdefault((contents, fresh.constants), fresh)
    with suppress(InvalidGame):  # pickle and type hints find its classes there
        sys.modules.update({it.__name__: it for it in plugin.rule_modules.values()})
    return plugin


@cache
def _unpickled(
    source: str | Path, entry: str | None, contents: Folder | None, opened: tuple[tuple[str, bytes], ...]
) -> Plugin:
    """Makes the game from the sender's texts, so a worker needs no folder, and never sees a later edit."""
    if contents and not entry:
        return plugin_in(contents, opened)
    plugin = plugin_at(source, entry)
    if contents:
        vars(plugin).setdefault("contents", contents)
        _ = plugin.rule_modules  # positions that are unpickled next need their classes
    return plugin
