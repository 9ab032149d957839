"""Renews whatever the repository stores that is stale: `make refresh`, or `python -m dev.refresh`."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, partial
from math import inf
from pathlib import Path
from typing import NamedTuple

import click

from dev import findings
from regelwerk import load
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import installed_games
from regelwerk.shipped import DOCS
from regelwerk_tools import diagrams
from regelwerk_tools.common.files import write_file
from regelwerk_tools.faults.planting import Planter
from regelwerk_tools.site.examples import notes_of, scenarios
from regelwerk_tools.site.results import STORES
from regelwerk_tools.suites import store
from regelwerk_tools.suites.budget import Budget
from regelwerk_tools.suites.generate import generate
from regelwerk_tools.suites.stored import SHIPPED


class Stored(NamedTuple):
    name: str
    is_stale: Callable[[], bool]
    renew: Callable[[], None]


def everything() -> Iterator[Stored]:
    """Lists all that is stored, each after what it is made from."""
    vectors, schema = SHIPPED, store.SCHEMA
    for game in installed_games(having="pages"):
        yield Stored(f"{game.name}-vectors", partial(_are_stale, game), partial(_renew_vectors, game))
        for it in STORES:
            yield Stored(f"{game.name}-{it.name}", partial(it.is_stale, game), partial(it.refresh, game))
    yield _remade("vector-schema", vectors / schema.name, partial(schema.read_text, "utf-8"))
    yield _remade("readme-picture", DOCS / "assets" / "readme.svg", _readme_picture)
    for name in findings.COMMANDS:
        yield Stored(f"findings-{name}", partial(findings.is_stale, name), partial(findings.renew, name))
    yield _remade("findings-page", findings.PAGE, findings.page)


def _remade(name: str, path: Path, make: Callable[[], str]) -> Stored:
    """A file that is quick to make needs no fingerprint: it is made again, and compared."""
    made = cache(make)
    return Stored(
        name, lambda: not path.exists() or path.read_text("utf-8") != made(), lambda: write_file(path, made())
    )


def vectors_of(plugin: Plugin) -> str:
    """With no limit on time, they are the same on any machine."""
    return store.suite_text(generate(plugin, budget=Budget(seconds=inf)))


def _are_stale(plugin: Plugin) -> bool:
    """Whether other faults can be planted than the suite was measured by, or a scenario is missing."""
    suite = store.usual_suite(plugin)
    is_measured = suite.strength and suite.strength.planted == len(Planter(load(plugin).rules).faults())
    return not is_measured or not {*scenarios(plugin)} <= {it.id for it in suite.vectors}


def _renew_vectors(plugin: Plugin) -> None:
    write_file(SHIPPED / f"{plugin.name}.json", vectors_of(plugin), is_update=True)


def _readme_picture() -> str:
    panels = []
    for plugin in installed_games(having="pages"):
        chosen = notes_of(plugin)["readme"]
        drawn = scenarios(plugin)[chosen["scenario"]].svg("en", styled=True, **chosen["drawing"])
        panels.append((chosen["caption"], str(drawn)))
    return diagrams.side_by_side(panels) + "\n"


@click.command()
@click.argument("patterns", metavar="[NAME]...", nargs=-1)
@click.option("--all", "forced", is_flag=True, help="Also renew what is not stale.")
def refresh(patterns: tuple[str, ...], forced: bool) -> None:
    """Renew the stored results that are stale: all of them, or those named. * is a wildcard."""
    known = list(everything())
    for pattern in patterns:
        if not any(fnmatchcase(stored.name, pattern) for stored in known):
            raise click.UsageError(f"{pattern} names none of: {', '.join(stored.name for stored in known)}")
    for name, is_stale, renew in known:
        if any(fnmatchcase(name, pattern) for pattern in patterns or "*") and (forced or is_stale()):
            click.echo(f"Renewing {name}.", err=True)
            renew()


if __name__ == "__main__":
    refresh()
