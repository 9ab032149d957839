"""`regelwerk check`: was this legal, and if not, why not?"""

from pathlib import Path
from typing import Any

import click

from regelwerk import MalformedText
from regelwerk.referee import Refused, Verdict
from regelwerk.spec import parse_readings
from regelwerk_tools.cli import options, telling
from regelwerk_tools.cli.output import Status, bold, paragraph, print_json, say
from regelwerk_tools.cli.subject import Subject, subject_of
from regelwerk_tools.cli.telling import either
from regelwerk_tools.files import keep_apart


@click.command()
@click.argument("target", metavar="FILE|GAME")
@click.argument("actions", metavar="[ACTION]...", nargs=-1)
@options.position
@options.game_options
@options.lang
@options.svg
@options.as_json
def command(
    target: str, actions: tuple[str, ...], lang: str, svg: Path | None, as_json: bool, **given: Any
) -> Status:
    """Referee a game record, or the actions after a game's name.

    A refusal says which rule is broken, why, where the rulebook has it, and under which readings the action
    would be legal. Actions after a FILE go on from the end of its record. Exit status: 0 legal, 1 illegal.

    \b
      regelwerk check dyade a3-c5 b9-b7
      regelwerk check diabolo --board mini --position "red=a2 orange=a5 barriers=b2" roll:2 a2-c1
    """
    subject = subject_of(target, actions, **given)
    keep_apart(subject.sources, svg)
    if not (subject.transcript.record or subject.transcript.more or subject.transcript.position):
        raise MalformedText("nothing to check: give a record, or actions after the game's name")
    with subject.patience():
        game, verdict = subject.game, subject.transcript.judge()
        refused = verdict.refused
        details = _details(subject, verdict.state, refused, lang) if refused else None
    shown = (
        (refused.action, game.explain(verdict.state, refused.action, refused.rule).places) if refused else ()
    )
    telling.write_svg(svg, game, verdict.state, lang, *shown)
    if as_json:
        position = telling.position_data(game, verdict.state, subject.overridden, lang)
        print_json({"legal": not refused, "played": verdict.played, **position, "refused": details})
    else:
        telling.tell_interpretation(game, subject.overridden, lang)
        _tell_verdict(verdict, details, lang)
        telling.tell_position(game, verdict.state, lang, *shown)
        if details:
            say()
            telling.tell_rule(game.spec, game.rules.rule(details["rule"]), lang)
            _tell_readings(subject, details["legal_under"], lang)
    return Status.NO if refused else Status.YES


def _details(subject: Subject, state: Any, refused: Refused, lang: str) -> dict[str, Any]:
    game, rule = subject.game, subject.game.rules.rule(refused.rule)
    return {
        "number": refused.number,
        "line": refused.line,
        "action": game.format_action(refused.action),
        "rule": rule.id,
        "why": game.explain(state, refused.action, rule.id).text[lang],
        "statement": rule.statement[lang],
        "standing": rule.standing,
        "sections": rule.sections,
        "legal_under": subject.transcript.legal_under(refused.number),
    }


def _tell_verdict(verdict: Verdict, details: dict[str, Any] | None, lang: str) -> None:
    if details is None:
        one = verdict.played == 1
        count = either(lang, "action" if one else "actions", "Aktion" if one else "Aktionen")
        say(bold(either(lang, "Legal:", "Erlaubt:"), "green") + f" {verdict.played} {count}.")
        return
    number, action = details["number"], details["action"]
    line = f" ({either(lang, 'line', 'Zeile')} {details['line']})" if details["line"] else ""
    say(
        bold(either(lang, "Illegal:", "Nicht erlaubt:"), "red")
        + f" {either(lang, 'action', 'Aktion')} {number}{line}, {action}"
    )
    paragraph(details["why"] + ".", either(lang, "Why: ", "Grund: "))


def _tell_readings(subject: Subject, changes: list[str], lang: str) -> None:
    say()
    if not changes:
        say(
            either(
                lang, "No reading of the rulebook makes it legal.", "Keine Lesart der Anleitung erlaubt das."
            )
        )
        return
    say(either(lang, "It would be legal under:", "Erlaubt wäre es mit:"))
    for change in changes:
        say("  " + bold(change))
        for name, value in parse_readings(change).items():
            said = subject.game.spec.readings[name].values[value]
            variant = either(
                lang,
                " (A variant: the rulebook speaks against it.)",
                " (Eine Variante: Die Anleitung spricht dagegen.)",
            )
            paragraph(said.meaning[lang] + variant * said.variant, "    ")
