"""Prints a position and a rule as all commands do, in English or German."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from regelwerk.game.game import Action, Game, State
from regelwerk.game.spec import GameSpec, Rule, format_readings, standings
from regelwerk.records.records import Record
from regelwerk.text import in_words, printable, quoted
from regelwerk.translations import Text
from regelwerk_tools.cli.output import TERMINAL, bold, paragraph, say
from regelwerk_tools.common.files import write_file
from regelwerk_tools.common.terminal import diagram

_MOST_TITLES = 5


def names_of(files: Iterable[Any]) -> str:
    return ", ".join(file.name for file in files)


def standing_of(rule: Rule, lang: str) -> str:
    known = standings()
    return ", ".join(known[name]["name"][lang] for name in rule.standing)


def print_rule(spec: GameSpec, rule: Rule, lang: str, *, with_reason: bool = True) -> None:
    say(f"{bold(rule.id)}  {printable(rule.title[lang])}")
    paragraph(printable(rule.statement[lang]), "  ")
    if rule.standing:
        paragraph(standing_of(rule, lang), Text("  Standing: ", "  Status:     ")[lang])
    if spec.sections and rule.standing != ["house"]:
        paragraph(spec.citation(rule, lang), Text("  Rulebook: ", "  Anleitung:  ")[lang])
    if rule.reason and with_reason:
        paragraph(rule.reason[lang], Text("  Reason:   ", "  Begründung: ")[lang])


def note_titles(record: Record | None, lang: str) -> None:
    """Says which lines were passed over. It goes to standard error, since a title changes no result."""
    titles = record.titles if record else ()
    for text, line in titles[:_MOST_TITLES]:
        TERMINAL.note(
            Text(f"line {line} is taken as a title: ", f"Zeile {line} gilt als Titel: ")[lang] + quoted(text)
        )
    if more := titles[_MOST_TITLES:]:
        count, last = len(more), more[-1].line
        TERMINAL.note(
            Text(f"so are {count} more, up to line {last}", f"ebenso {count} weitere bis Zeile {last}")[lang]
        )


def print_interpretation(game: Game[State, Action], overridden: list[dict[str, str]], lang: str) -> None:
    """Says under which rules the answer holds, wherever they are not the default ones."""
    for change in overridden:
        header, old, new = change["header"], change["record"], change["option"]
        paragraph(
            Text(
                f"An option overrides the record's {header}: {new} in place of {old}.",
                f"Eine Option ersetzt {header} aus dem Protokoll: {new} statt {old}.",
            )[lang]
        )
    if game.plugin.terms.file:
        say(Text("Edition: ", "Ausgabe: ")[lang] + printable(game.spec.title))
    if game.changed_readings:
        say(Text("Readings: ", "Lesarten: ")[lang] + format_readings(game.changed_readings))
    if game.rules.without:
        say(Text("Without: ", "Ohne: ")[lang] + ", ".join(sorted(game.rules.without)))
    if game.rules.house:
        say(Text("House rules: ", "Hausregeln: ")[lang] + printable(names_of(game.rules.house)))


def print_position(game: Game[State, Action], state: State, lang: str, action: Action | None = None) -> None:
    if drawn := diagram(game, state, action, lang):
        say(f"\n{drawn}\n")
    say(Text("Position: ", "Stellung: ")[lang] + game.format_position(state))
    if winners := [game.spec.colours[it][lang] for it in game.winners(state)]:
        won = Text("have won.", "haben gewonnen.") if winners[1:] else Text("has won.", "hat gewonnen.")
        say(bold(f"{in_words(winners, Text('and', 'und')[lang])} {won[lang]}"))
    elif game.is_draw(state):
        say(bold(Text("The game is drawn.", "Die Partie endet unentschieden.")[lang]))
    elif why := game.why_stuck(state):
        paragraph(
            why[lang],
            bold(Text("Warning: the game is stuck. ", "Achtung: Die Partie steckt fest. ")[lang], "yellow"),
            "  ",
        )
    elif why := game.why_dead(state):
        paragraph(why[lang], bold(Text("Dead position: ", "Tote Stellung: ")[lang], "yellow"), "  ")


def position_data(
    game: Game[State, Action], state: State, overridden: list[dict[str, str]], lang: str
) -> dict[str, Any]:
    why_dead = game.why_dead(state)
    return {
        "position": game.format_position(state),
        **game.ending(game.setting, state).data(),
        "winners": game.winners(state),
        "stuck": game.why_stuck(state) is not None,
        "dead": why_dead[lang] if why_dead else None,
        "readings": game.readings,
        "overridden": overridden,
    }


def write_svg(
    path: Path | None, game: Game[State, Action], state: State, lang: str, action: Action | None = None
) -> None:
    if path:
        from regelwerk_tools import draw

        write_file(path, draw(game, state, action, lang=lang))
