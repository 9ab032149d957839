"""`regelwerk compare`: do two interpretations differ, and where?"""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from regelwerk.text import printable
from regelwerk_tools.cli import compare_report as report
from regelwerk_tools.cli import declared, options, saving
from regelwerk_tools.cli.output import TERMINAL, Status, print_json
from regelwerk_tools.cli.sides import record_for, sides_of
from regelwerk_tools.common.files import check_outputs, write_file
from regelwerk_tools.proofs.comparing import Sides, data, picture

if TYPE_CHECKING:
    from regelwerk_proofs.compare import Comparison


@click.command(cls=declared.Command)
@click.argument("game")
@click.argument("left")
@click.argument("right")
@options.game_options
@options.seed
@options.timeout("Let a query take this long, in place of the limit on Z3's work.")
@options.path("--record", "Save the game in which they part, for check.")
@options.path("--svg", "Also draw both outcomes into this SVG file.")
@options.as_json
def command(
    game: str,
    left: str,
    right: str,
    seed: int,
    timeout: float | None,
    record: Path | None,
    svg: Path | None,
    as_json: bool,
    **base: Any,
) -> Status:
    """Prove that two interpretations never differ, or show a smallest position and a game where they do.

    LEFT and RIGHT are each `default`, NAME=VALUE[,...], a file of house rules or an edition. Those are code,
    and are run: use only what you trust. A side may also list without=RULE, and files among its readings. The
    options set what both sides share. All seatings are covered, unless --players or --first narrows them.
    Exit status: 0 answered, either way; 3 undecided.
    """
    sides = sides_of(game, left, right, base)
    check_outputs(record, svg)
    if record:
        saving.board_header(sides[0].game, base["board"], record)  # fails now, and not after the work

    from regelwerk_proofs.compare import compare

    with TERMINAL.progress("Comparing", 3) as advance:
        found = compare(sides[0].game, sides[1].game, seed=seed, timeout=timeout, advance=advance)
    differ, witness = found.difference.differ, found.difference.witness
    if svg and witness:
        write_file(svg, picture(sides, witness))
    checks = _save(record, sides, found, base["board"]) if record else []
    if as_json:
        print_json(data(sides, found, checks))
    else:
        report.print_comparison(sides, found, checks)
    for path, written, what in ((svg, witness, "position"), (record, checks, "game")):
        if path and not written:
            click.echo(f"{printable(str(path))} was not written: there is no {what} to show.", err=True)
    return Status.UNDECIDED if differ is None or (witness and not witness.is_smallest) else Status.YES


def _save(path: Path, sides: Sides, found: "Comparison", board: str | None) -> list[str]:
    """Saves the game in which the sides part. Gives the command that judges it as each side does."""
    if found.divergence is None:
        return []
    game, added = record_for(*sides)
    name = f"./{path}" if str(path).startswith("-") else str(path)
    named = [] if game.plugin.entry else ["--game", game.plugin.as_typed]
    checks = [shlex.join(["regelwerk", "check", name, *named, *more]) for more in added]
    said = report.verdicts(sides, found.divergence)
    comment = [
        "A program found this game. Two interpretations accept it up to its last action, where they part.",
        *(
            f"{side.name}, {side.text}, {text}: {check}"
            for side, text, check in zip(sides, said, checks, strict=True)
        ),
    ]
    saving.save_game(
        path,
        game.seated(**found.divergence.seating),
        found.divergence.line,
        board,
        "\n".join(map(printable, comment)),
    )
    return checks
