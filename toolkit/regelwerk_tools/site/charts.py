"""Draws the charts of the Findings page from its stored results."""

import re

from regelwerk.game.registry import find_game
from regelwerk.shipped import DOCS
from regelwerk_tools.site.results import read_stored

FINDINGS = DOCS / "assets" / "findings"
# A comment, so that the page has no broken picture where it is read as Markdown.
_CHART = re.compile(r"<!-- chart (\w+): (.*?) -->")

_PICTURE = (
    r'<p><picture><source media="(max-width: 44em)" srcset="../assets/findings/\1-narrow.svg">'
    r'<img class="chart" alt="\2" src="../assets/findings/\1.svg"></picture></p>'
)


def findings_with_charts() -> dict[str, str | bytes]:
    """The page with a picture for each chart's comment, and the pictures' files."""
    from regelwerk_tools.simulation.plot import picture

    page = (DOCS / "findings.md").read_text(encoding="utf-8")
    files: dict[str, str | bytes] = {"findings.md": _CHART.sub(_PICTURE, page)}
    for name, _ in _CHART.findall(page):
        results = read_stored(FINDINGS / f"{name}.json")["results"]
        for ending, across in (("", 4), ("-narrow", 1)):
            files[f"assets/findings/{name}{ending}.svg"] = picture(
                find_game(results["game"]), results, "svg", across
            )
    return files
