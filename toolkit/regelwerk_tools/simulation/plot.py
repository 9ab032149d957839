"""The results as a picture: a panel for each measure, with a dot and its interval for each row."""

import io
import warnings
from collections.abc import Sequence
from math import ceil
from textwrap import fill
from typing import Any

from matplotlib import style
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from regelwerk.game.plugin import Plugin
from regelwerk_tools.simulation.estimates import Estimate
from regelwerk_tools.simulation.results import DIFFERENCES, Results, headlines
from regelwerk_tools.simulation.tables import names
from regelwerk_tools.simulation.tally import Measure

_INK, _LINE = "#1f5fa8", "#8a8f98"
_STYLE = {
    "svg.hashsalt": "regelwerk",
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 9,
    "font.family": ["DejaVu Sans", "sans-serif"],
    "axes.titlesize": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.edgecolor": _LINE,
    "ytick.left": False,
}
# Without these, each file would hold its date.
_UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# The panels of one part: each a measure and its estimates, by label.
_Part = tuple[str, Sequence[str], list[tuple[Measure, list[Estimate | None]]]]


def picture(plugin: Plugin, results: Results, form: str, across: int = 4) -> bytes:
    """Draws the results, with at most so many panels across. `form` is svg, png or pdf."""
    parts = _parts(plugin, results)
    heights = [
        0.45 + _shape(len(panels), across)[0] * (0.6 + 0.22 * len(labels)) for _, labels, panels in parts
    ]
    width = 1.875 * across + 0.075 * max(len(label) for _, labels, _ in parts for label in labels)
    file = io.BytesIO()
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # in a board's name
        figure = Figure((width, sum(heights)), layout="constrained")
        areas = figure.subfigures(len(parts), height_ratios=heights, squeeze=False)
        for area, part in zip(areas.flat, parts, strict=True):
            _draw(area, part, across)
        figure.savefig(file, format=form, dpi=min(150, 16_000 / sum(heights)), metadata=_UNDATED[form])
    return file.getvalue()


def _parts(plugin: Plugin, results: Results) -> list[_Part]:
    common, own = names(results)
    rows, own = results["rows"], [name[:100] for name in own]
    title = f"{plugin.spec.title}, {results['games']} games each, {results['confidence']:.0%} intervals"
    panels = [(each, [row["measures"].get(each.id) for row in rows]) for each in headlines(plugin, results)]
    parts: list[_Part] = [(f"{title}\n{common[:120]}".strip(), own, panels)]
    for name, row in zip(own, rows, strict=True):
        if ranking := row["differences"]:
            shown = [each for each in DIFFERENCES if each.id in ("games", "played", "decisions")]
            parts.append(
                (
                    "Positions where another reading rules differently" + (f", from {name}" if name else ""),
                    [f"{item['reading']}={item['value']}" for item in ranking],
                    [(each, [item[each.id] for item in ranking]) for each in shown],
                )
            )
    return parts


def _shape(panels: int, across: int) -> tuple[int, int]:
    lines = ceil(panels / across)
    return lines, ceil(panels / lines)


def _draw(area: Any, part: _Part, across: int) -> None:
    title, labels, panels = part
    area.suptitle(title if across > 1 else fill(title, 40), fontsize=10.5)
    grid = area.subplots(*_shape(len(panels), across), sharey=True, squeeze=False)
    for spare in grid.flat[len(panels) :]:
        spare.remove()
    for axes, (measure, found) in zip(grid.flat, panels, strict=False):
        dots = [(place, each) for place, each in enumerate(found) if each and each["value"] is not None]
        bars = [(place, each["low"], each["high"]) for place, each in dots if each["low"] is not None]
        if bars:
            axes.hlines(*zip(*bars, strict=True), color=_INK, linewidth=1.6)
        values = [each["value"] for _, each in dots]
        axes.plot(values, [place for place, _ in dots], "o", color=_INK, markersize=4, clip_on=False)
        axes.set_title(measure.label)
        axes.set_yticks(range(len(labels)), labels)
        axes.set_ylim(len(labels) - 0.4, -0.6)
        axes.grid(color=_LINE, alpha=0.25, linewidth=0.6)
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
        most = max([0.01, *(each["high"] or each["value"] or 0 for _, each in dots)])
        axes.set_xlim(0, 1 if measure.kind == "share" else 1.05 * most)
        if measure.kind == "share":
            axes.set_xticks([0, 0.5, 1])
        if measure.kind != "mean":
            axes.xaxis.set_major_formatter(PercentFormatter(1))
