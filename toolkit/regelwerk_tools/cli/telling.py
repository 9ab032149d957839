"""How the referee's commands tell of a position and of a rule, in English or German."""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from regelwerk import Game
from regelwerk.spec import GameSpec, Rule, format_readings, standings
from regelwerk.text import printable
from regelwerk_tools.cli.output import bold, paragraph, say
from regelwerk_tools.files import write_file
from regelwerk_tools.terminal import diagram

_GERMAN = {
    "silver": "Silber",
    "black": "Schwarz",
    "red": "Rot",
    "blue": "Blau",
    "orange": "Orange",
    "violet": "Violett",
}


def either(lang: str, en: str, de: str) -> str:
    return de if lang == "de" else en


def colour_name(colour: str, lang: str) -> str:
    return either(lang, colour.title(), _GERMAN.get(colour, colour))


def standing_of(rule: Rule, lang: str) -> str:
    known = standings()
    return ", ".join(
        known[name]["name"][lang] if name in known else either(lang, "house rule", "Hausregel")
        for name in rule.standing
    )


def sections_of(spec: GameSpec, rule: Rule, lang: str) -> str:
    cited = ", ".join(f"{section} ({spec.sections[section][lang]})" for section in rule.sections)
    return cited or either(lang, "not in the rulebook", "nicht in der Spielanleitung")


def tell_rule(spec: GameSpec, rule: Rule, lang: str, *, with_reason: bool = True) -> None:
    say(f"{bold(rule.id)}  {rule.title[lang]}")
    paragraph(printable(rule.statement[lang]), "  ")
    paragraph(standing_of(rule, lang), either(lang, "  Standing: ", "  Status:     "))
    paragraph(sections_of(spec, rule, lang), either(lang, "  Rulebook: ", "  Anleitung:  "))
    if rule.reason and with_reason:
        paragraph(rule.reason[lang], either(lang, "  Reason:   ", "  Begründung: "))


def tell_interpretation(game: Game[Any, Any], overridden: list[dict[str, str]], lang: str) -> None:
    """Says under which rules the answer holds, wherever they are not the default ones."""
    for change in overridden:
        header, old, new = change["header"], change["record"], change["option"]
        paragraph(
            either(
                lang,
                f"An option overrides the record's {header}: {new} in place of {old}.",
                f"Eine Option ersetzt {header} aus dem Protokoll: {new} statt {old}.",
            )
        )
    if game.changed_readings:
        say(either(lang, "Readings: ", "Lesarten: ") + format_readings(game.changed_readings))
    if game.rules.without:
        say(either(lang, "Without: ", "Ohne: ") + ", ".join(sorted(game.rules.without)))
    if game.rules.house:
        say(either(lang, "House rules: ", "Hausregeln: ") + printable(game.rules.house.name))


def tell_position(
    game: Game[Any, Any], state: Any, lang: str, action: Any = None, faults: Collection[Any] = ()
) -> None:
    say(f"\n{diagram(game, state, action, faults, lang)}\n")
    say(either(lang, "Position: ", "Stellung: ") + game.format_position(state))
    if winner := game.winner(state):
        name = colour_name(winner, lang)
        say(bold(either(lang, f"{name} has won.", f"{name} hat gewonnen.")))
    elif why := game.why_dead(state):
        paragraph(why[lang], bold(either(lang, "Dead position: ", "Tote Stellung: "), "yellow"), "  ")


def position_data(
    game: Game[Any, Any], state: Any, overridden: list[dict[str, str]], lang: str
) -> dict[str, Any]:
    why_dead = game.why_dead(state)
    return {
        "position": game.format_position(state),
        "winner": game.winner(state),
        "dead": why_dead[lang] if why_dead else None,
        "readings": game.readings,
        "overridden": overridden,
    }


def write_svg(
    path: Path | None,
    game: Game[Any, Any],
    state: Any,
    lang: str,
    action: Any = None,
    faults: Collection[Any] = (),
) -> None:
    if path:
        from regelwerk_tools.diagrams import svg

        write_file(path, svg(game, state, action, tuple(faults), lang))
