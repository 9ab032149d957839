"""The options that commands share, so that each is spelt and explained once."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from regelwerk.game.spec import parse_readings
from regelwerk.translations import LANGUAGES
from regelwerk_tools.cli import declared
from regelwerk_tools.cli.declared import Option

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def flag(names: str, help: str) -> Decorator:
    """Declares an option without a value. `names` has its flag, and may go on with its parameter's name."""
    return click.option(*names.split(), is_flag=True, help=help)


def path(names: str, help: str, metavar: str = "FILE") -> Decorator:
    return click.option(*names.split(), metavar=metavar, type=click.Path(path_type=Path), help=help)


def number(name: str, lowest: int, highest: int, default: Any, help: str) -> Decorator:
    return click.option(name, metavar="N", type=click.IntRange(lowest, highest), default=default, help=help)


def _declared(names: str, metavar: str, offers: Any, help: str, **more: Any) -> Decorator:
    return click.option(*names.split(), metavar=metavar, cls=Option, offers=offers, help=help, **more)


def repeatable(names: str, metavar: str, help: str, **more: Any) -> Decorator:
    return click.option(*names.split(), metavar=metavar, multiple=True, help=f"{help} Repeatable.", **more)


def _cores() -> int:
    from regelwerk_proofs.pool import cores  # most commands start no process, and need not load the pool

    return cores()


position = click.option("--position", metavar="TEXT", help="Begin from this position, not from the start.")
readings = click.option(
    "--reading",
    "readings",
    metavar="NAME=VALUE",
    multiple=True,
    callback=lambda context, parameter, given: parse_readings(",".join(given)),
    help="Follow this reading. Repeatable.",
)
first = _declared("--first", "COLOUR", declared.beginners, "Who begins: {}. The first is the default.")
game = click.option(
    "--game",
    metavar="GAME",
    help="The record's game, if it is a folder or an edition. That is code, and is run.",
)
without = repeatable("--without", "RULE", "Play as if this rule refused nothing.")
house_rules = repeatable(
    "--house-rules",
    "FILE",
    "A Python file that redefines or adds rules. It is code, and runs: use only a file you trust.",
    type=click.Path(path_type=Path),
)
seed = click.option("--seed", metavar="N", default=0, help="The seed of all random choices (default: 0).")
jobs = number("--jobs", 1, 1024, _cores, "How many processes work at once (default: one a core).")
as_json = flag("--json as_json", "Print one JSON value.")
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="The language of explanations (default: en).",
)
svg = path("--svg", "Also draw the diagram into this SVG file.")


def board(help: str = "The first is the default.", *, multiple: bool = False) -> Decorator:
    names = "--board boards" if multiple else "--board"
    help = f"A board file, or a shipped board: {{}}. {help}"
    return _declared(names, "NAME|FILE", declared.boards, help, multiple=multiple)


def players(help: str = "The first is the default.", *, multiple: bool = False) -> Decorator:
    names, help = "--players counts" if multiple else "--players", f"How many play: {{}}. {help}"
    return _declared(names, "N", declared.players, help, type=int, multiple=multiple)


def games(help: str) -> Decorator:
    return repeatable("--game games", "GAME", help)


def timeout(help: str, default: float | None = None, name: str = "--timeout") -> Decorator:
    return click.option(name, metavar="SECONDS", type=float, default=default, callback=_seconds, help=help)


def _seconds(context: click.Context, parameter: click.Parameter, given: float | None) -> float | None:
    if given is not None and not 0 < given <= 86_400:
        raise click.BadParameter("it takes a number of seconds above 0, and at most a day's")
    return given


def game_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the options that `regelwerk.load` takes, under the same names."""
    for option in (house_rules, without, first, players(), board(), readings):
        command = option(command)
    return command


def referee_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Adds what `open_game` takes, but for the game or record and its actions."""
    return game(position(game_options(command)))
