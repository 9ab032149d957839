"""The options that commands share, so that each is spelt and explained once."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from regelwerk.spec import LANGUAGES, parse_readings

Command = TypeVar("Command", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)

position = click.option(
    "--position", metavar="TEXT", help="Begin from this position, and not from the start."
)
readings = click.option(
    "--reading",
    "readings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=lambda context, parameter, given: parse_readings(",".join(given)),
    help="Follow this reading. Repeatable.",
)
board = click.option(
    "--board",
    metavar="NAME|FILE",
    help="Diabolo's board: labyrinth (the default), mini, moat, or a board file.",
)
players = click.option(
    "--players", metavar="N", type=int, help="How many play Diabolo: 2 (the default), 3 or 4."
)
first = click.option("--first", metavar="COLOUR", help="Who begins Diabolo (default: red).")
without = click.option(
    "--without", metavar="RULE", multiple=True, help="Play as if this rule refused nothing. Repeatable."
)
house_rules = click.option(
    "--house-rules",
    metavar="FILE",
    type=FILE,
    help="A Python file that redefines or adds rules. It is code, and runs: use only a file you trust.",
)
seed = click.option(
    "--seed", metavar="N", type=int, default=0, help="The seed of all random choices (default: 0)."
)
jobs = click.option(
    "--jobs",
    metavar="N",
    type=click.IntRange(1, 1024),
    default=lambda: len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1,
    help="How many processes work at once (default: one a core).",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="The language of explanations (default: en).",
)
svg = click.option("--svg", metavar="FILE", type=FILE, help="Also draw the diagram into this SVG file.")


def timeout(help: str, default: float | None = None) -> Callable[[Command], Command]:
    return click.option(
        "--timeout", metavar="SECONDS", type=float, default=default, callback=_seconds, help=help
    )


def _seconds(context: click.Context, parameter: click.Parameter, given: float | None) -> float | None:
    if given is not None and not 0 < given <= 86_400:
        raise click.BadParameter("it takes a number of seconds above 0, and at most a day's")
    return given


def game_options(command: Command) -> Command:
    """The options that `regelwerk.load` takes, under the same names."""
    for option in (house_rules, without, first, players, board, readings):
        command = option(command)
    return command
