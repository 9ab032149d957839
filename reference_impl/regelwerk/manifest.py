"""The manifest, in which a game names its parts."""

from pathlib import Path
from typing import Literal, NamedTuple

# Written like an entry point, "module" or "module:name". A leading dot starts at the game's own package.
Reference = str

PartName = Literal[
    "game",
    "explanations",
    "vocabulary",
    "board_reader",
    "world",
    "theorems",
    "search_guide",
    "tactics",
    "tally",
    "terminal_diagram",
    "diagram",
    "vector_hints",
    "mutation_hints",
    "openspiel_encoding",
    "pages",
]


class Command(NamedTuple):
    """A command that only one game has."""

    name: str
    summary: str
    command: Reference


class Manifest(NamedTuple):
    """The parts of a game. Each is imported when a tool first asks for it, and only the rules are required.

    A game's folder has it as `MANIFEST` in `manifest.py`. Without that file, these defaults hold.
    """

    # The modules that hold the rule functions, and the folder of `rules.toml` if it is not the game's own.
    rules: tuple[Reference, ...] = (".rules",)
    data: Path | None = None
    # A subclass of `Game`.
    game: Reference = "regelwerk.simple_game:SimpleGame"
    # A module with `explain` and `what_breaks`, which word a refusal and an invalid position.
    explanations: Reference | None = None
    # The module that house rules and claims import from.
    vocabulary: Reference | None = None
    # A function from a board file's content to a board, and the usual one of the files in `boards/`.
    board_reader: Reference | None = None
    default_board: str | None = None

    # A subclass of `World`, and the package of the theorems.
    world: Reference | None = None
    theorems: Reference | None = None
    # Subclasses of the classes that these are named after.
    search_guide: Reference | None = None
    tactics: Reference | None = None
    tally: Reference | None = None
    openspiel_encoding: Reference | None = None
    # A function that draws in the terminal, and a `Diagram`.
    terminal_diagram: Reference | None = None
    diagram: Reference | None = None
    # A `VectorHints` and a `MutationHints`.
    vector_hints: Reference | None = None
    mutation_hints: Reference | None = None
    # The folder of the game's lesson and editorial notes, if it is on the site.
    pages: Path | None = None

    commands: tuple[Command, ...] = ()
    # Command lines for `--help`, without the leading `regelwerk`.
    examples: tuple[str, ...] = ()
    # Games are listed by this, and then by name.
    rank: int = 100
