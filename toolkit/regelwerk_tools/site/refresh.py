"""Renews all that the repository stores for the site: `python -m regelwerk_tools.site.refresh`."""

import click

from regelwerk import GAMES
from regelwerk_proofs import stored_needs
from regelwerk_tools import diagrams
from regelwerk_tools.files import write_file
from regelwerk_tools.site.examples import scenarios
from regelwerk_tools.site.notes import DOCS, notes_of
from regelwerk_tools.site.results import STORES

README_PICTURE = DOCS / "assets" / "readme.svg"


def readme_picture() -> str:
    panels = []
    for game in GAMES:
        chosen = notes_of(game)["readme"]
        drawn = scenarios(game)[chosen["scenario"]].svg("en", styled=True, **chosen["drawing"])
        panels.append((chosen["caption"], str(drawn)))
    return diagrams.side_by_side(panels) + "\n"


@click.command()
@click.option("--all", "everything", is_flag=True, help="Also renew what is not stale.")
def refresh(everything: bool) -> None:
    """Renew the README's picture, and each stored result of the solver whose code has changed."""
    write_file(README_PICTURE, readme_picture())
    kinds = [(store.name, store.is_stale, store.refresh) for store in STORES]
    for name, is_stale, renew in (*kinds, ("needed rules", stored_needs.is_stale, stored_needs.refresh)):
        for game in GAMES:
            if everything or is_stale(game):
                click.echo(f"Renewing the {name} of {game}.", err=True)
                renew(game)


if __name__ == "__main__":
    refresh()
