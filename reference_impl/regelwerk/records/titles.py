"""Tells a record's title and notes from a line that may be meant to set something (spec/records.md)."""

import re
from collections.abc import Mapping

from regelwerk.game.boards import shipped_boards
from regelwerk.game.play import Ending
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import GameSpec
from regelwerk.text import nearest, plain

# Each header that changes the game, with other names that people may give it.
SETTINGS = {
    "format": ("format",),
    "board": ("board", "brett", "spielbrett", "spielplan", "plan"),
    "players": ("players", "spieler", "spielerzahl"),
    "first": ("first", "begins", "starts", "erster", "beginn", "beginnt", "anzug", "startspieler"),
    "readings": ("readings", "rules", "variant", "lesarten", "lesart", "regeln", "variante", "hausregeln"),
    "position": ("position", "setup", "fen", "stellung", "aufstellung"),
}
RESULT = ("result", "winner", "ergebnis", "sieger")
NOTES = (
    *(
        "date",
        "time",
        "place",
        "site",
        "venue",
        "event",
        "round",
        "title",
        "names",
        "comment",
        "note",
        "notes",
    ),
    *("datum", "zeit", "ort", "turnier", "anlass", "runde", "titel", "namen", "kommentar", "notiz", "white"),
    *RESULT,
)
_NUMBER = r"(?:[0-9]+|two|three|four|zwei|drei|vier)"
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")
_MORE_PLAYERS = re.compile(
    r"\b(?:3|4|three|four|drei|vier)[ -](?:players?|spielern?)\b|\bzu (?:dritt|viert)\b"
)
_BETWEEN_NAMES = re.compile(r"[,;&/]| (?:-|and|und|vs\.?|v\.?|gegen) ")


def colours_by_name(spec: GameSpec) -> dict[str, str]:
    return {plain(name): id for id, text in spec.colours.items() for name in (id, text["en"], text["de"])}


def is_note(label: str, value: str, plugin: Plugin | None) -> bool:
    """Whether a header changes nothing: a date, a place, or the name of a colour's player."""
    is_a_colour = plugin is not None and label in colours_by_name(plugin.spec)
    return label in NOTES or (is_a_colour and not re.search(r"\b(?:[a-z][0-9]|start\b)", plain(value)))


def number_named(value: str, plugin: Plugin | None) -> int | None:
    """How many players a list of their names has. None if this is no such list."""
    names = [name.strip() for name in _BETWEEN_NAMES.split(plain(value))]
    colours = colours_by_name(plugin.spec) if plugin else {}
    are_names = all(name and name not in colours and not re.fullmatch(_NUMBER, name) for name in names)
    return len(names) if are_names and names[1:] else None


def may_set(line: str, plugin: Plugin, headers: Mapping[str, str]) -> str | None:
    """The header that a line may be meant as. A mention of what the `headers` say anyway is none."""
    text, spec = plain(line), plugin.spec
    words, boards, colours = _WORD.findall(text), shipped_boards(plugin), colours_by_name(spec)
    names = {name: header for header, some in SETTINGS.items() for name in some}
    labelled = re.match(r"\W*(?:house ?)?([^\W\d_]+) ?([:=\"]?)", text)
    header = (
        names.get(nearest(labelled[1], names, 0.8) or "") if labelled and labelled[1] != "spiel" else None
    )
    values = {
        "format": re.fullmatch(r"\W*\w+\W+[0-9]+\W*", text),
        "board": re.search(r"\.toml\b", text) or any(nearest(it, boards, 0.75) for it in words[1:]),
        "players": re.fullmatch(rf"\W*\w+\W+{_NUMBER}\W*", text),
        "first": not colours.keys().isdisjoint(words[1:3]),
    }
    if header and labelled and (labelled[2] or "=" in text or values.get(header)):
        return header
    mix = spec.mix({}) | dict(re.findall(r"([\w-]+) ?= ?([\w-]+)", plain(headers.get("readings", ""))))
    for id, reading in spec.readings.items():
        is_named = id in words or id.replace("-", " ") in text or id.replace("-", "_") in text
        others = (it for it in reading.values if it != mix[id])
        if (is_named and re.search(rf"{id.replace('-', '.')} ?[=:]", text) and mix[id] not in words) or any(
            words == it.split("-") or (it in words and (is_named or "-" in it)) or words == [it]
            for it in others
        ):
            return "readings"
    board = plain(headers.get("board", plugin.default_board or ""))
    if any(it in boards and it not in board for it in words) or re.search(r"\.toml\b", text):
        return "board"
    if len(spec.seatings) > 1 and not {"players", "position"} & headers.keys() and _MORE_PLAYERS.search(text):
        return "players"
    for colour in (it for it in words if it in colours):
        if re.search(rf"\b{colour} ?=", text):
            return "position"
        is_first = colours[colour] == plain(headers.get("first", next(iter(spec.colours))))
        if re.search(rf"\b{colour} (?:begins|starts|first|beginnt|fängt)", text) and not is_first:
            return "first"
    return None


def stated_result(
    value: str, spec: GameSpec, colours: tuple[str, ...], notes: Mapping[str, str]
) -> Ending | None:
    """Reads a result as people write one. `notes` may have the players' names. None if it is unclear."""
    text, known = plain(value).replace(" : ", ":").replace(" - ", "-"), colours_by_name(spec)
    if re.search(r"\b(?:drawn?|remis|unentschieden)\b|½|1/2|0[.,]5", text):
        return Ending(None, True)
    if text in ("*", "-", "unfinished", "offen"):
        return Ending(None)
    if len(colours) == 2 and (score := re.fullmatch(r"(1[-:]0)|0[-:]1", text)):
        return Ending(colours[0 if score[1] else 1])
    known |= {plain(name): known[label] for label, name in notes.items() if label in known}
    named = {colour for name, colour in known.items() if re.search(rf"\b{re.escape(name)}\b", text)}
    if re.search(r"\b(?:los|resign|verl|gibt|gab|aufg)", text):
        named = set(colours) - named if len(named) == 1 else set()
    return Ending(named.pop()) if len(named) == 1 else None
