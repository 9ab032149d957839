"""Renews whatever the repository stores that is stale: `make refresh`, or `python -m dev.refresh`."""

from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import click

from dev import findings
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import installed_games
from regelwerk.shipped import DOCS
from regelwerk_tools import diagrams
from regelwerk_tools.common.files import write_file
from regelwerk_tools.site.examples import notes_of, scenarios
from regelwerk_tools.site.results import STORES
from regelwerk_tools.suites import store
from regelwerk_tools.suites.generate import generate


class Stored(NamedTuple):
    name: str
    is_stale: Callable[[], bool]
    renew: Callable[[], None]


def everything() -> Iterator[Stored]:
    """Lists all that is stored, each after what it is made from."""
    vectors, schema = store.SHIPPED, store.SCHEMA
    for game in installed_games(having="pages"):
        yield _remade(f"{game.name}-vectors", vectors / f"{game.name}.json", partial(_vectors, game))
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


def _vectors(plugin: Plugin) -> str:
    return store.suite_text(generate(plugin))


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
