"""`regelwerk rules`: what are the rules and readings, and where does each come from?"""

from typing import Any

import click

from regelwerk import load
from regelwerk.game.game import AnyGame
from regelwerk.game.house_rules import told_by
from regelwerk.game.spec import Reading, Rule, standings
from regelwerk.text import choose, plain, printable
from regelwerk.translations import Text
from regelwerk_tools.cli import options, report
from regelwerk_tools.cli.output import Status, bold, paragraph, print_json, say


@click.command()
@click.argument("name", metavar="GAME")
@click.argument("asked", metavar="[RULE]", required=False)
@options.readings
@options.without
@options.house_rules
@options.lang
@options.as_json
def command(name: str, asked: str | None, lang: str, as_json: bool, **given: Any) -> Status:
    """Show a game's rules and readings. With a RULE or a reading's name, add its reasons and evidence."""
    game = load(name, **given)
    rules, readings = _selection(game, asked)
    if as_json:
        data = {"game": game.name, "source": game.spec.source and game.spec.source[lang]}
        listed = {"rules": [_rule_data(game, rule, lang) for rule in rules]}
        print_json(data | listed | {"readings": [_reading_data(game, one, lang) for one in readings]})
        return Status.YES
    if game.spec.source:
        paragraph(game.spec.source[lang], Text("Source: ", "Quelle: ")[lang])
    report.print_interpretation(game, [], lang)
    for rule in rules:
        say()
        report.print_rule(game.spec, rule, lang, with_reason=asked is not None)
    for state in game.rules.states if asked is None else ():
        say(f"\n{bold(state.key + '=')}  " + Text("Part of the position", "Teil der Stellung")[lang])
        paragraph(printable(told_by(vars(state.update)["unchecked"])[1][lang]), "  ")
    for reading in readings:
        _print_reading(game, reading, lang, with_evidence=asked is not None)
    say()
    used = {standing for rule in rules for standing in rule.standing}
    used |= {"variant" for reading in readings for value in reading.values.values() if value.variant}
    for standing in (texts for key, texts in standings().items() if key in used):
        paragraph(standing["meaning"][lang], f"{standing['name'][lang]}: ", "  ")
    return Status.YES


def _selection(game: AnyGame, asked: str | None) -> tuple[list[Rule], list[Reading]]:
    ids, readings = [*game.spec.rules], game.spec.readings
    if asked is not None:
        names = {name: reading.rule for name, reading in readings.items()}
        names |= {id.removeprefix(game.plugin.id("")): id for id in ids} | {id: id for id in ids}
        ids = [names.get(plain(asked)) or choose("rule", asked, ids)]
    named = {name for id in ids for name in game.spec.rules[id].readings}
    return [game.spec.rules[id] for id in ids], [it for it in readings.values() if it.id in named]


def _rule_data(game: AnyGame, rule: Rule, lang: str) -> dict[str, Any]:
    return {key: value for key, value in rule._asdict().items() if key != "words"} | {
        "title": rule.title[lang],
        "statement": rule.statement[lang],
        "reason": rule.reason[lang] if rule.reason else None,
        "dropped": rule.id in game.rules.without,
    }


def _reading_data(game: AnyGame, reading: Reading, lang: str) -> dict[str, Any]:
    return {
        "id": reading.id,
        "rule": reading.rule,
        "question": reading.question[lang],
        "values": list(reading.values),
        "default": reading.default,
        "chosen": game.readings[reading.id],
        "details": {
            value.id: {
                "variant": value.variant,
                "meaning": value.meaning[lang],
                "evidence": value.evidence and value.evidence[lang],
            }
            for value in reading.values.values()
        },
    }


def _print_reading(game: AnyGame, reading: Reading, lang: str, *, with_evidence: bool) -> None:
    say()
    paragraph(reading.question[lang], f"{Text('Reading', 'Lesart')[lang]} {bold(reading.id)}  ", "  ")
    for value in reading.values.values():
        notes = {
            (Text("default", "Voreinstellung") if len(reading.values) > 1 else Text("settled", "festgelegt"))[
                lang
            ]: value.id == reading.default,
            standings()["variant"]["name"][lang]: value.variant,
            Text("chosen", "gewählt")[lang]: value.id == game.changed_readings.get(reading.id),
        }
        note = ", ".join(word for word, applies in notes.items() if applies)
        paragraph(value.meaning[lang], f"  {bold(value.id)}{f' ({note})' if note else ''}: ", "    ")
        if with_evidence and value.evidence:
            paragraph(value.evidence[lang], Text("    Evidence: ", "    Belege: ")[lang], "    ")
