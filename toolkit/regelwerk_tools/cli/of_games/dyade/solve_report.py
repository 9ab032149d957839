"""Answers `regelwerk solve`, in words or as JSON."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from regelwerk.games.dyade.pieces import Position
from regelwerk.games.dyade.terms import opponent
from regelwerk.records.records import format_record
from regelwerk_tools.cli import report
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.common.files import write_file
from regelwerk_tools.games.dyade.endings.census import Longest, Row, count_classes
from regelwerk_tools.games.dyade.endings.layout import MOST_DYADES
from regelwerk_tools.games.dyade.endings.solve import solve
from regelwerk_tools.games.dyade.endings.values import Answer, Dyades, plies_of, result_of
from regelwerk_tools.play.refereeing import OpenGame


def print_answer(opened: OpenGame, record: Path | None, limit: int, jobs: int, as_json: bool) -> Status:
    game, position = opened.game, opened.reached(TERMINAL)
    answer = solve(game, position, limit, jobs, TERMINAL)
    verdict, data = _verdict(position, answer), answer_data(game, answer)
    status = Status.UNDECIDED if answer.result == "undecided" else Status.YES
    if record and status == Status.UNDECIDED:
        TERMINAL.note("there is no line, so no record is written")
    elif record:
        proviso = "" if game.rules.is_standard else "\nCheck it with the same --without and --house-rules."
        write_file(record, format_record(game, position, answer.line, comment=verdict + proviso))
    if as_json:
        print_json(data | report.position_data(game, position, opened.overridden, "en"))
        return status
    report.print_interpretation(game, opened.overridden, "en")
    report.print_position(game, position, "en")
    if answer.method != "finished":
        say(bold(verdict))
    if status == Status.UNDECIDED:
        why = f"Tables hold up to {MOST_DYADES} dyades"
        why = why if game.rules.is_standard else "Changed rules have no tables"
        paragraph(f"{why}, so this was a bounded search. A higher --limit looks further.")
    if answer.line:
        paragraph(
            " ".join(data["line"]), "A line that holds: " if answer.plies is None else "Best line: ", "  "
        )
    if outcomes := choices_by_outcome(game, answer):
        say(f"\nWhat each action is worth to {position.turn.title()}:")
        width = max(len(outcome) for outcome, _ in outcomes)
        for outcome, choices in outcomes:
            paragraph(choices, f"  {outcome:{width}}  ")
    return status


def print_census(
    game: Dyades, materials: tuple[str, ...], spares: tuple[str, ...], jobs: int, as_json: bool
) -> Status:
    rows = count_classes(game, materials, spares, jobs, TERMINAL)
    if as_json:
        print_json({"readings": game.readings, "classes": [row_data(game, row) for row in rows]})
        return Status.YES
    report.print_interpretation(game, [], "en")
    heading, *lines = rows_as_lines(rows)
    say("Exact counts with Silver on turn; lengths in plies.\n")
    say("\n".join([bold(heading), *lines]))
    return Status.YES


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


def _verdict(position: Position, answer: Answer) -> str:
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
