"""The results as text and as CSV. Nothing here depends on the terminal, and no figure is ever cut."""

import csv
import io
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from regelwerk.game.plugin import Plugin
from regelwerk.text import printable
from regelwerk_tools.simulation.estimates import Estimate
from regelwerk_tools.simulation.results import DIFFERENCES, Results, Row, headlines

WIDTH = 110


def figure(estimate: Estimate | None, kind: str, *, signed: bool = False) -> str:
    """Writes an estimate like `12.5 (11.9 to 13.1)`. A signed share is in percentage points."""
    if estimate is None or estimate["value"] is None:
        return "-"
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    scale = 1 if kind == "mean" else 100
    style = ("+" if signed else "") + (".2f" if kind == "mean" and abs(value) < 10 else ".1f")
    text = format(value * scale, style) + ("" if kind == "mean" or signed else "%")
    if low is None or high is None:
        return text
    return f"{text} ({low * scale:{style}} to {high * scale:{style}})"


def described(row: Row) -> dict[str, str]:
    """What sets a row apart."""
    board = {"board": printable(row["board"]["name"])} if row["board"] else {}
    return {**board, "seats": ",".join(row["seats"].values()), "readings": row["changed"]}


def names(results: Results) -> tuple[str, list[str]]:
    """What all rows have in common, and for each row what is its own."""
    rows = [described(row) for row in results["rows"]]
    same = {key: value for key, value in rows[0].items() if all(row[key] == value for row in rows)}
    own = ["; ".join(value for key, value in row.items() if key not in same) for row in rows]
    if len(set(own)) < len(own):  # two boards of one name
        own = [f"{number}. {name}".strip() for number, name in enumerate(own, 1)]
    return "; ".join(f"{key}: {value}" for key, value in same.items()), own


def text(plugin: Plugin, results: Results) -> str:
    common, own = names(results)
    rows, shown, several = results["rows"], headlines(plugin, results), len(own) > 1
    games = f"{results['games']} game{'' if results['games'] == 1 else 's'}{' a row' if several else ''}"
    parts = [
        f"{plugin.spec.title}, {games}, seed {results['seed']}{'; ' if common else ''}{common}\n"
        f"Sampled, with {results['confidence']:.0%} confidence intervals. Turns are those of finished games; "
        f"a game is stopped after {results['max_turns']}."
    ]
    if max(map(len, own)) > WIDTH // 2:  # such names would leave no room for figures
        numbered = [f"row {number}" for number in range(1, len(own) + 1)]
        parts += _tables(numbered, [own])
        own = numbered
    if several:
        columns = [
            [each.label, *(figure(row["measures"].get(each.id), each.kind) for row in rows)] for each in shown
        ]
        parts += _tables(["", *own], columns)
        contrasts = [row["against_first"] or {} for row in rows[1:]]
        columns = [
            [each.label, *(figure(row.get(each.id), each.kind, signed=True) for row in contrasts)]
            for each in shown
            if each.id.startswith(("turns", "wins.")) and each.id in rows[0]["measures"]
        ]
        parts += [
            f"Against the first row, {own[0]} (wins in percentage points):",
            *_tables(["", *own[1:]], columns),
        ]
    else:
        figures = [figure(rows[0]["measures"][each.id], each.kind) for each in shown]
        parts += _tables([each.label for each in shown], [figures])
    for name, row in zip(own, rows, strict=True):
        if ranking := row["differences"]:
            columns = [
                [each.label, *(figure(item[each.id], each.kind) for item in ranking)] for each in DIFFERENCES
            ]
            parts.append(
                f"Positions where another reading rules differently{f', from {name}' if several else ''}:"
            )
            parts += _tables(["", *(f"{item['reading']}={item['value']}" for item in ranking)], columns)
    return "\n\n".join(parts)


def _tables(labels: Sequence[str], columns: Sequence[Sequence[str]]) -> Iterator[str]:
    """Columns that do not fit go on in another table, under the same labels."""
    groups: list[list[Sequence[str]]] = []
    for column in columns:
        if not groups or sum(max(map(len, each)) + 2 for each in (*groups[-1], column)) > WIDTH + 2:
            groups.append([labels])
        groups[-1].append(column)
    for group in groups:
        widths = [max(map(len, column)) for column in group]
        yield "\n".join("  ".join(map(str.ljust, cells, widths)).rstrip() for cells in zip_longest(*group))


def csv_text(results: Results) -> str:
    """One line for each estimate."""
    file = io.StringIO()
    keys = "game,row,board,players,seats,readings,section,measure,value,low,high,n"
    writer = csv.DictWriter(file, keys.split(","), lineterminator="\n")
    writer.writeheader()
    for number, row in enumerate(results["rows"], 1):
        about: dict[str, Any] = {"game": results["game"], "row": number, "players": len(row["seats"])}
        about |= described(row)
        if about.get("board", "").lstrip().startswith(tuple("=+-@")):  # a spreadsheet would run it
            about["board"] = "'" + about["board"]
        sections = {
            "measures": row["measures"],
            "against_first": row["against_first"] or {},
            "differences": {
                f"{item['reading']}={item['value']}:{each.id}": item[each.id]
                for item in row["differences"] or ()
                for each in DIFFERENCES
            },
        }
        for section, found in sections.items():
            writer.writerows({**about, "section": section, "measure": id, **found[id]} for id in found)
    return file.getvalue()
