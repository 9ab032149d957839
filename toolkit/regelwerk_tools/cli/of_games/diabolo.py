"""`regelwerk board`: is this Diabolo board valid, fair and always winnable?"""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

import regelwerk
from regelwerk.game.registry import find_game, names_a_game
from regelwerk.game.spec import read_data
from regelwerk.games.diabolo.explain import DiaboloGame
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.diabolo.pieces import COLOUR_NAMES, Board, Field
from regelwerk.records.records import game_as_json
from regelwerk.text import plain, printable
from regelwerk_tools.cli import options, report, saving
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.common.files import check_outputs, write_file
from regelwerk_tools.common.terminal import diagram
from regelwerk_tools.games.diabolo.board_report import BoardReport, board_report


@click.command()
@click.argument("board", metavar="NAME|FILE")
@click.option(
    "--game", "game_name", metavar="EDITION", help="Examine the board under this edition of Diabolo."
)
@options.house_rules
@options.players()
@options.first
@options.readings
@options.seed
@options.path("--record", "Save the game that dies, for check.")
@options.path("--svg", "Also draw the empty board, to print and play on.")
@options.as_json
def command(
    board: str | None,
    game_name: str | None,
    seed: int,
    record: Path | None,
    svg: Path | None,
    as_json: bool,
    **given: Any,
) -> Status:
    """Examine a Diabolo board: labyrinth, mini, moat, a board file, or an edition's.

    Shows the board, its unreachable fields, each colour's shortest routes, whether the seats are equal, and
    whether a game of these players under these readings can die: come to a position from which nobody can
    win. Exit status: 0 answered, 2 not a valid board, 3 undecided whether a game can die.

    \b
      regelwerk board moat
      regelwerk board my-board.toml --players 4 --svg my-board.svg
    """
    if board and game_name is None and _is_an_edition(board):
        game_name, board = board, None
    game = regelwerk.load(game_name or "diabolo", board=board, **given)
    if game.plugin.original is not find_game("diabolo"):
        raise regelwerk.BadInput(f"board examines Diabolo's boards, and {game.name} is no edition of it")
    check_outputs(record, svg)
    with TERMINAL.progress("Examining the board"):
        found = board_report(game, seed)
    line = found.deadlock.line
    if svg:
        from regelwerk_tools import diagrams

        write_file(svg, diagrams.svg(game, None))
    if record and line:
        saving.save_game(record, game, line, board, f"A program found this game. {found.deadlock.reason}")
    if as_json:
        print_json(_data(game, found))
    else:
        _print_layout(game, found)
        _print_fate(game, found)
    if record and not line:
        click.echo("No record was written, since there is no game that dies to save.", err=True)
    return Status.UNDECIDED if found.deadlock.can_die is None else Status.YES


def _is_an_edition(typed: str) -> bool:
    """Both are TOML files, but only an edition names a game."""
    with suppress(regelwerk.BadInput):
        return names_a_game(typed) and (
            not typed.lower().endswith(".toml") or "game" in map(plain, read_data(Path(typed)))
        )
    return False


def _data(game: DiaboloGame, found: BoardReport) -> dict[str, Any]:
    line = found.deadlock.line
    return {
        "board": game.board_content(),
        "players": len(game.colours),
        "readings": game.readings,
        "unreachable": [format_field(field) for field in found.unreachable],
        "routes": {
            COLOUR_NAMES[colour]: {
                name: route and _route_data(game.setting.board, route)
                for name, route in routes._asdict().items()
            }
            for colour, routes in found.routes.items()
        },
        "seats_equal": found.seats.equal,
        "seats_reason": found.seats.reason,
        "can_die": found.deadlock.can_die,
        "reason": found.deadlock.reason,
        "dead_position": line and game.format_position(line.after),
        "game": line and game_as_json(game, line.start, line.actions),
    }


def _route_data(board: Board, route: list[Field]) -> dict[str, Any]:
    return {
        "steps": len(route) - 1,
        "fields": [format_field(field) for field in route],
        "bridges": [format_field(field) for field in route if field in board.greens],
    }


def _print_layout(game: DiaboloGame, found: BoardReport) -> None:
    board = game.setting.board
    rings = [size for size in board.sizes if size]
    paragraph(
        f"{len(rings)} rings and {sum(rings)} fields, {len(board.greens)} of them green. Figures a player: "
        f"{board.figures}; stones: {board.stones}. What follows is for {len(game.colours)} players.",
        bold("A valid board") + f", {printable(board.name[:40])}: ",
        "",
    )
    report.print_interpretation(game, [], "en")
    say(f"\n{diagram(game, game.start())}\n")
    paragraph(", ".join(map(format_field, found.unreachable)) or "none", bold("Unreachable fields: "), "  ")
    say("\n" + bold("Shortest routes"))
    for colour, routes in found.routes.items():
        for name, how, route in zip(
            (COLOUR_NAMES[colour].title(), ""), ("with", "without"), routes, strict=True
        ):
            paragraph(_route_text(board, route), f"  {name:<8}{how + ' bridges:':<18}")
    say()
    paragraph(found.seats.reason, bold(f"The seats are {'' if found.seats.equal else 'not '}equal. "), "  ")


def _route_text(board: Board, route: list[Field] | None) -> str:
    if route is None:
        return "none"
    data = _route_data(board, route)
    bridges = f", bridging {', '.join(data['bridges'])}" if data["bridges"] else ""
    return f"{data['steps']} steps{bridges}: {' '.join(data['fields'])}"


def _print_fate(game: DiaboloGame, found: BoardReport) -> None:
    can_die, reason, line = found.deadlock
    say()
    if line is None:
        verdict = (
            bold("Undecided whether a game can die. ", "yellow")
            if can_die is None
            else bold("No game can die. ", "green")
        )
        paragraph(reason, verdict, "  ")
        return
    actions = " ".join(map(game.format_action, line.actions))
    say(bold("A game can die.", "red") + (" This one does:" if actions else " It is dead from the start."))
    if actions:
        paragraph(actions, "  ")
    report.print_position(game, line.after, "en")
