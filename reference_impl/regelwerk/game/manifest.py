"""The manifest, in which a game names its parts."""

from pathlib import Path
from typing import Literal, NamedTuple

# Written like an entry point, "module" or "module:name". A leading dot starts at the game's own package.
Reference = str

PartName = Literal[
    "tables",
    "dead_positions",
    "explanations",
    "vocabulary",
    "world",
    "theorems",
    "search_guide",
    "tactics",
    "tally",
    "terminal_diagram",
    "diagram",
    "material",
    "openspiel_encoding",
    "pages",
    "javascript_notation",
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

    # The folder of `rules.toml`, if it is not the game's own; and then its key `files`.
    data: Path | None = None
    files: tuple[str, ...] = ()
    # The checksum of its files as the front end accepted them. While it fits, that is not run again.
    accepted: str = ""
    # A class whose `legal_actions` lists those of the printed rules fast. It gets a setting, and the rules
    # in force if one that it `FOLLOWS` is changed. That has ids, each with the fields that the rule may read.
    tables: Reference | None = None
    # A function that says why nobody can win any more.
    dead_positions: Reference | None = None
    # A module with `explain` and `what_breaks`, which word a refusal and an invalid position.
    explanations: Reference | None = None
    # The module that house rules and claims import from. Without one, they import from `rules.py`.
    vocabulary: Reference | None = None
    # A file of rules that only the vocabulary needs, and so no copy of the game.
    words: str | None = None
    # The package of the theorems. Without one, they are in the folder's `theorems.py`.
    theorems: Reference | None = None
    # The classes that these are named after, or subclasses of them.
    world: Reference = "regelwerk_proofs.prover.world:World"
    search_guide: Reference = "regelwerk_proofs.search.guide:Guide"
    tactics: Reference = "regelwerk.game.players:Tactics"
    tally: Reference = "regelwerk_tools.simulation.tally:Tally"
    openspiel_encoding: Reference | None = None
    # A function that draws in the terminal, and a `Diagram`.
    terminal_diagram: Reference = "regelwerk_tools.common.plain_terminal:draw"
    diagram: Reference = "regelwerk_tools.diagrams.plain:DIAGRAM"
    # A `Material`: which positions have a real game's pieces, and what helps to plant faults.
    material: Reference | None = None
    # The module in `toolkit/compiled/` that joins the compiled rules to a notation.
    javascript_notation: str = "plain.mjs"
    # The folders that store its vectors, and the verdicts for its site. Without them, those are worked out.
    vectors: Path | None = None
    results: Path | None = None
    # The folder of the game's lesson and editorial notes, if it is on the site.
    pages: Path | None = None

    commands: tuple[Command, ...] = ()
    # Command lines for `--help`, without the leading `regelwerk`.
    examples: tuple[str, ...] = ()
    # Games are listed by this, and then by name.
    rank: int = 100
