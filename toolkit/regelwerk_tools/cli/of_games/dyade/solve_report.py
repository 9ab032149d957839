"""Answers and counts as JSON values and as words."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from regelwerk.dyade.pieces import Position
from regelwerk.dyade.terms import opponent
from regelwerk_tools.games.dyade.endings.census import Longest, Row
from regelwerk_tools.games.dyade.endings.layout import MOST_DYADES
from regelwerk_tools.games.dyade.endings.values import Answer, Dyades, plies_of, result_of


def answer_data(game: Dyades, answer: Answer) -> dict[str, Any]:
    choices = answer.choices and [
        {"action": game.format_action(action), "result": result_of(value), "plies": plies_of(value)}
        for action, value in answer.choices
    ]
    return {
        "result": answer.result,
        "plies": answer.plies,
        "line": [game.format_action(action) for action in answer.line],
        "method": answer.method,
        "searched": answer.searched,
        "choices": choices,
    }


def verdict(position: Position, answer: Answer) -> str:
    mover, other = position.turn.title(), opponent(position.turn).title()
    if answer.result == "undecided":
        return f"Undecided: neither side can force a win within {_plies(answer.searched)}."
    if answer.result == "neither":
        return "Neither side can force a win."
    if answer.plies == 0:
        return f"{mover if answer.result == 'win' else other} has won."
    if answer.result == "win":
        return f"{mover}, on turn, wins in {_plies(answer.plies)}."
    return f"{mover}, on turn, loses in {_plies(answer.plies)}."


def why_undecided(game: Dyades) -> str:
    reason = (
        f"Tables hold up to {MOST_DYADES} dyades"
        if game.rules.is_standard
        else "Changed rules have no tables"
    )
    return f"{reason}, so this was a bounded search. A higher --limit looks further."


def choices_by_outcome(game: Dyades, answer: Answer) -> list[tuple[str, str]]:
    """Like ("win in 3", "a1-c3  b2-b4"), the best first."""
    return [
        (
            "neither" if plies_of(value) is None else f"{result_of(value)} in {plies_of(value)}",
            "  ".join(game.format_action(choice.action) for choice in alike),
        )
        for value, alike in groupby(answer.choices or (), key=lambda choice: choice.value)
    ]


def row_data(game: Dyades, row: Row) -> dict[str, Any]:
    def example(longest: Longest | None) -> dict[str, Any] | None:
        return longest and {"plies": longest.plies, "position": game.format_position(longest.position)}

    return {
        "silver": row.material.own.kinds,
        "black": row.material.enemy.kinds,
        "spare": row.spares,
        "positions": row.positions,
        "wins": row.wins,
        "neither": row.neither,
        "losses": row.losses,
        "longest_win": example(row.longest_win),
        "longest_loss": example(row.longest_loss),
    }


def rows_as_lines(rows: Sequence[Row]) -> list[str]:
    """The heading, and a line for each row. Unlike Rich, this never cuts a figure to fit the terminal."""
    words = ("Silver", "Black", "spare")
    cells: list[tuple[str, ...]] = [
        (*words, "positions", "wins", "neither", "losses", "longest win", "longest loss")
    ]
    for row in rows:
        longest = (each.plies if each else "-" for each in (row.longest_win, row.longest_loss))
        numbers = (row.positions, row.wins, row.neither, row.losses, *longest)
        cells.append((*("+".join(force.kinds) for force in row.material), row.spares, *map(str, numbers)))
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if column < len(words) else cell.rjust(width)
            for column, (cell, width) in enumerate(zip(line, widths, strict=True))
        )
        for line in cells
    ]


def _plies(count: int | None) -> str:
    return "1 ply" if count == 1 else f"{count} plies"
