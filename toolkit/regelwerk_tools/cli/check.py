"""`regelwerk check`: was this legal, and if not, why not?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import MalformedText
from regelwerk.game.game import AnyGame
from regelwerk.game.spec import GameSpec, parse_readings
from regelwerk.records.referee import Refused
from regelwerk.translations import Text
from regelwerk_tools.cli import declared, options, report
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.common.files import check_outputs
from regelwerk_tools.play.refereeing import open_game

_VARIANT = Text("A variant: the rulebook speaks against it.", "Eine Variante: Die Anleitung spricht dagegen.")


@click.command(cls=declared.Command)
@click.argument("target", metavar="FILE|GAME")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.referee_options
@options.lang
@options.svg
@options.as_json
def command(
    target: str, actions: tuple[str, ...], lang: str, svg: Path | None, as_json: bool, **given: Any
) -> Status:
    """Referee a game record, or the actions after a game's name.

    A refusal says which rule is broken, why, where the rulebook has it, and under which readings the action
    would be legal. Actions after a FILE go on from the end of its record. Exit status: 0 legal, 1 illegal.
    """
    opened = open_game(target, actions, **given)
    game, transcript = opened.game, opened.transcript
    check_outputs(svg)
    if not (transcript.record or transcript.more or transcript.position):
        raise MalformedText("nothing to check: give a record, or actions after the game's name")
    state, played, refused = replay = opened.check(TERMINAL)
    warnings = [it[lang] for it in opened.warnings(replay)]
    report.note_titles(transcript.record, lang)
    details = refused and _details(game, refused, lang)
    shown = refused.action if refused else None
    report.write_svg(svg, game, state, lang, shown)
    if as_json:
        position = report.position_data(game, state, opened.overridden, lang)
        print_json(
            {
                "legal": not refused,
                "played": played,
                **position,
                "refused": details,
                "warnings": warnings,
            }
        )
    else:
        report.print_interpretation(game, opened.overridden, lang)
        _print_verdict(played, details, lang)
        report.print_position(game, state, lang, shown)
        if refused:
            say()
            report.print_rule(game.spec, game.spec.rules[refused.rule], lang)
            _print_readings(game.spec, refused.legal_under, lang)
    for warning in warnings:
        click.echo(f"{Text('warning', 'Achtung')[lang]}: {warning}", err=True)
    return Status.NO if refused else Status.YES


def _details(game: AnyGame, refused: Refused, lang: str) -> dict[str, Any]:
    rule = game.spec.rules[refused.rule]
    return {
        "number": refused.number,
        "line": refused.line,
        "action": game.format_action(refused.action),
        "rule": rule.id,
        "why": refused.why.text[lang],
        "statement": rule.statement[lang],
        "standing": rule.standing,
        "sections": rule.sections,
        "legal_under": refused.legal_under,
    }


def _print_verdict(played: int, details: dict[str, Any] | None, lang: str) -> None:
    if details is None:
        one = played == 1
        count = Text("action" if one else "actions", "Aktion" if one else "Aktionen")[lang]
        say(bold(Text("Legal:", "Erlaubt:")[lang], "green") + f" {played} {count}.")
        return
    number, action = details["number"], details["action"]
    line = f" ({Text('line', 'Zeile')[lang]} {details['line']})" if details["line"] else ""
    verdict = bold(Text("Illegal:", "Nicht erlaubt:")[lang], "red")
    say(f"{verdict} {Text('action', 'Aktion')[lang]} {number}{line}, {action}")
    paragraph(details["why"] + ".", Text("Why: ", "Grund: ")[lang])


def _print_readings(spec: GameSpec, changes: list[str], lang: str) -> None:
    if not spec.readings:
        return
    say()
    if not changes:
        never = Text("No reading of the rulebook makes it legal.", "Keine Lesart der Anleitung erlaubt das.")
        say(never[lang])
        return
    say(Text("It would be legal under:", "Erlaubt wäre es mit:")[lang])
    for change in changes:
        say("  " + bold(change))
        for name, value in parse_readings(change).items():
            said = spec.readings[name].values[value]
            paragraph(said.meaning[lang] + (f" ({_VARIANT[lang]})" if said.variant else ""), "    ")
