"""`regelwerk check`: was this legal, and if not, why not?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import MalformedText
from regelwerk.game import AnyGame
from regelwerk.language import Text
from regelwerk.spec import GameSpec, parse_readings
from regelwerk_tools.cli import declared, options, report
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.files import keep_apart
from regelwerk_tools.refereeing import Refusal, open_game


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
    keep_apart(opened.sources, svg)
    if not (transcript.record or transcript.more or transcript.position):
        raise MalformedText("nothing to check: give a record, or actions after the game's name")
    state, played, refusal = opened.check(TERMINAL)
    details = refusal and _details(game, refusal, lang)
    shown = (refusal.refused.action, refusal.why.places) if refusal else ()
    report.write_svg(svg, game, state, lang, *shown)
    if as_json:
        position = report.position_data(game, state, opened.overridden, lang)
        print_json({"legal": not refusal, "played": played, **position, "refused": details})
    else:
        report.print_interpretation(game, opened.overridden, lang)
        _print_verdict(played, details, lang)
        report.print_position(game, state, lang, *shown)
        if refusal:
            say()
            report.print_rule(game.spec, game.rules.rule(refusal.refused.rule), lang)
            _print_readings(game.spec, refusal.legal_under, lang)
    return Status.NO if refusal else Status.YES


def _details(game: AnyGame, refusal: Refusal, lang: str) -> dict[str, Any]:
    refused, rule = refusal.refused, game.rules.rule(refusal.refused.rule)
    return {
        "number": refused.number,
        "line": refused.line,
        "action": game.format_action(refused.action),
        "rule": rule.id,
        "why": refusal.why.text[lang],
        "statement": rule.statement[lang],
        "standing": rule.standing,
        "sections": rule.sections,
        "legal_under": refusal.legal_under,
    }


def _print_verdict(played: int, details: dict[str, Any] | None, lang: str) -> None:
    if details is None:
        one = played == 1
        count = Text("action" if one else "actions", "Aktion" if one else "Aktionen")[lang]
        say(bold(Text("Legal:", "Erlaubt:")[lang], "green") + f" {played} {count}.")
        return
    number, action = details["number"], details["action"]
    line = f" ({Text('line', 'Zeile')[lang]} {details['line']})" if details["line"] else ""
    say(
        bold(Text("Illegal:", "Nicht erlaubt:")[lang], "red")
        + f" {Text('action', 'Aktion')[lang]} {number}{line}, {action}"
    )
    paragraph(details["why"] + ".", Text("Why: ", "Grund: ")[lang])


def _print_readings(spec: GameSpec, changes: list[str], lang: str) -> None:
    if not spec.readings:
        return
    say()
    if not changes:
        say(
            Text("No reading of the rulebook makes it legal.", "Keine Lesart der Anleitung erlaubt das.")[
                lang
            ]
        )
        return
    say(Text("It would be legal under:", "Erlaubt wäre es mit:")[lang])
    for change in changes:
        say("  " + bold(change))
        for name, value in parse_readings(change).items():
            said = spec.readings[name].values[value]
            variant = Text(
                " (A variant: the rulebook speaks against it.)",
                " (Eine Variante: Die Anleitung spricht dagegen.)",
            )[lang]
            paragraph(said.meaning[lang] + variant * said.variant, "    ")
