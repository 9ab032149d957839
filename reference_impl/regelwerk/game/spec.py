"""Reads a game's `rules.toml`: its rules, readings and colours, in words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from itertools import product
from keyword import iskeyword
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from regelwerk.errors import BadInput, InvalidGame, MalformedText
from regelwerk.shipped import SPEC
from regelwerk.text import (
    DATA_FILE,
    TextFile,
    check_format,
    checked_table,
    choose,
    located,
    parse_toml,
    plain,
    printable,
    quoted,
    read_file,
)
from regelwerk.translations import LANGUAGES, Text

FORMAT = 1
Item = TypeVar("Item")
_ID = re.compile(r"""id\s*=\s*["']([\w.-]+)|\[?(notation|fields|actions)\b""")


class Rule(NamedTuple):
    id: str
    title: Text
    statement: Text
    standing: list[str]
    sections: list[str]
    reason: Text | None
    readings: list[str]
    refuses: bool
    droppable: bool
    # Everyday words by which players look for it.
    words: Text | None = None

    @property
    def function_name(self) -> str:
        name = python_name(self.id.partition(".")[2])
        return name + "_" if iskeyword(name) else name


class Value(NamedTuple):
    id: str
    variant: bool
    meaning: Text
    evidence: Text | None


class Reading(NamedTuple):
    """A question that the rulebook leaves open. Its first value is the default."""

    id: str
    rule: str
    question: Text
    values: dict[str, Value]
    words: Text | None = None

    @property
    def default(self) -> str:
        return next(iter(self.values))


class GameSpec(NamedTuple):
    """A game in words. `seatings` has the colours that play, by their number, the usual one first."""

    game: str
    title: str
    source: Text | None
    sections: dict[str, Text]
    colours: dict[str, Text]
    seatings: dict[int, tuple[str, ...]]
    anyone_begins: bool
    rules: dict[str, Rule]
    readings: dict[str, Reading]
    # A few words on the game, and how each kind of action is written.
    about: Text | None
    notation: dict[str, str]
    # Where in the file each id stands, and the tables `notation`, `fields` and `actions`.
    lines: dict[str, int]
    # The id of the rule that says how a game starts, the usual board, and more files of rules.
    start: str
    board: str | None
    files: tuple[str, ...]
    # Words for the keys of a position, where None hides one; and for the kinds of action.
    fields: dict[str, Text | None] = {}  # noqa: RUF012
    actions: dict[str, Text] = {}  # noqa: RUF012

    def rule(self, typed: str) -> Rule:
        """The rule with this id, which may lack the game's name."""
        name = plain(typed) if isinstance(typed, str) else typed
        if isinstance(name, str) and "." not in name and name not in self.rules:
            name = f"{self.game}.{name}"
        return self.rules[choose("rule", name, self.rules)]

    def citation(self, rule: Rule, lang: str) -> str:
        """Where the rulebook has the rule."""
        cited = ", ".join(f"{section} ({self.sections[section][lang]})" for section in rule.sections)
        return cited or Text("not in the rulebook", "nicht in der Spielanleitung")[lang]

    def mix(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """A value for every reading: the chosen one, or else the default."""
        mix = {name: reading.default for name, reading in self.readings.items()}
        for typed, value in chosen.items():
            name = choose(f"{self.title} reading", typed, self.readings)
            if len(values := self.readings[name].values) == 1 and plain(str(value)) not in values:
                raise MalformedText(f"{self.title} settles the reading {name}: it is {mix[name]}")
            mix[name] = choose(f"value of {name}", value, self.readings[name].values)
        return mix

    def departures(self, mix: Mapping[str, str]) -> dict[str, str]:
        """The readings in which a mix departs from the default."""
        return {name: value for name, value in mix.items() if value != self.readings[name].default}

    def single_changes(self, mix: Mapping[str, str]) -> list[tuple[str, str]]:
        """Each reading with each value that it does not have in the mix."""
        return [(id, value) for id, one in self.readings.items() for value in one.values if value != mix[id]]

    def all_seatings(self, players: int | None = None, first: str | None = None) -> list[dict[str, Any]]:
        """Lists the choices of `players` and `first` for `load` that agree with these.

        If the game offers no choice, one is empty.
        """
        choices: list[dict[str, Any]] = [
            {"players": count, "first": colour}
            for count, colours in self.seatings.items()
            for colour in (colours if self.anyone_begins else colours[:1])
        ]
        if len(choices) == 1:
            return [{}]
        return [it for it in choices if players in (None, it["players"]) and first in (None, it["first"])]

    def all_mixes(self) -> list[dict[str, str]]:
        """Every mix of readings, the default first."""
        choices = product(*(reading.values for reading in self.readings.values()))
        return [dict(zip(self.readings, values, strict=True)) for values in choices]


def python_name(name: str) -> str:
    return name.replace("-", "_")


def parse_readings(text: str) -> dict[str, str]:
    """Reads `NAME=VALUE[,…]`, or `default`. The names are checked later, against a game."""
    chosen: dict[str, str] = {}
    for item in filter(None, map(plain, text.split(","))):
        if item in ("default", "-"):
            continue
        name, equals, value = (part.strip() for part in item.partition("="))
        if not (name and equals and value):
            raise MalformedText(f"a reading is written NAME=VALUE, not {quoted(item)}")
        if chosen.setdefault(name, value) != value:
            raise MalformedText(f"the reading {quoted(name)} is given two values")
    return chosen


def format_readings(readings: Mapping[str, str]) -> str:
    return ",".join(f"{name}={value}" for name, value in readings.items())


def lines_of(file: TextFile) -> dict[str, int]:
    """The line on which each id is given in a TOML file, and those of some tables."""
    found = ((_ID.match(line), number) for number, line in enumerate(file.text.split("\n"), 1))
    return {(it[1] or it[2]): number for it, number in reversed(list(found)) if it}


@contextmanager
def located_entry(file: TextFile, lines: Mapping[str, int]) -> Iterator[None]:
    """Puts the file in front of a message, and the line of the entry that the message begins with."""
    try:
        yield
    except BadInput as failure:
        entry = re.match(r"the \w+ ([\w.-]+)", str(failure))
        line = entry and lines.get(entry[1])
        place = f"{file.name}, line {line}" if line else file.name
        raise InvalidGame(f"{printable(place)}: {failure}") from None


def data_file(path: Path) -> TextFile:
    return TextFile(str(path), read_file(path, DATA_FILE, InvalidGame))


def data_in(file: TextFile) -> dict[str, Any]:
    with located(file.name, InvalidGame):
        return parse_toml(file.text)


def read_data(path: Path) -> dict[str, Any]:
    return data_in(data_file(path))


@cache
def standings() -> dict[str, dict[str, Text]]:
    """The `name` and `meaning` of each standing."""
    return {key: value for key, value in read_data(SPEC / "standings.toml").items() if key != "format"}


def is_python_file(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(r"\w+\.py", name))


def read_spec(file: TextFile) -> GameSpec:
    """Raises InvalidGame, naming the entry that is wrong."""
    content, lines = data_in(file), lines_of(file)
    with located_entry(file, lines):
        check_format(content, FORMAT)
        keys = (
            "title",
            "about",
            "source",
            "sections",
            "seatings",
            "anyone-begins",
            "notation",
            "fields",
            "actions",
            "rules",
            "readings",
            "start",
            "board",
            "files",
        )
        data = _table(content, ("format", "game", "colours"), keys)
        game, sections = checked_name(data["game"]), _texts(data, "sections")
        colours = {checked_name(name): text for name, text in _texts(data, "colours").items()}
        seatings = [
            _chosen("colour", seats, colours) for seats in typed_value(data, "seatings", [[*colours]])
        ]
        if not seatings or not all(seatings):
            raise MalformedText("a game needs colours, and each seating needs some of them")
        readings = _by_id("reading", [_reading(game, entry) for entry in _list(data, "readings")])
        listed = [_rule(game, entry, sections, readings) for entry in _list(data, "rules")]
        start = _rule_id(game, data.get("start", "start"))
        for entry in (_END, _START | {"id": start}):
            implied = _rule(game, entry, sections, readings)
            # Only an `end` in the game's own code can be dropped, and only if the file says so.
            said = (it for it in _list(data, "rules") if _rule_id(game, it["id"]) == implied.id)
            is_droppable = implied.refuses and any(it.get("droppable") is True for it in said)
            fixed: dict[str, Any] = {"refuses": implied.refuses, "droppable": is_droppable}
            if all(rule.id != implied.id for rule in listed):
                listed.insert(len(listed) if implied.refuses else 0, implied)
            listed = [rule._replace(**fixed) if rule.id == implied.id else rule for rule in listed]
        rules = _by_id("rule", listed)
        for reading in readings.values():
            with located(entry_label("reading", {"id": reading.id})):
                choose("rule", reading.rule, rules)
        title, anyone_begins = (
            typed_value(data, "title", game.title()),
            typed_value(data, "anyone-begins", False),
        )
        seated, source = {len(seats): tuple(seats) for seats in seatings}, _maybe(data, "source")
        forms = typed_value(data, "notation", dict[str, Any]())
        labels = typed_value(data, "fields", dict[str, Any]())
        files, board = _list(data, "files"), checked_name(data["board"]) if "board" in data else None
        if not all(map(is_python_file, files)):
            raise MalformedText('files lists Python files that lie beside rules.py, as in ["play.py"]')
        return GameSpec(
            *(game, title, source, sections, colours, seated, anyone_begins, rules, readings),
            about=_maybe(data, "about"),
            notation={plain(kind): typed_value(forms, kind, "") for kind in forms},
            lines=lines,
            start=start,
            board=board,
            files=tuple(files),
            fields={key: None if it is False else text_at(labels, key) for key, it in labels.items()},
            actions=_texts(data, "actions"),
        )


# Every game has these rules, whether or not it lists them.
_END: dict[str, Any] = {
    "id": "end",
    "title": Text("The end of the game", "Das Spielende"),
    "statement": Text("Once the game is over, no action is legal.", "Nach dem Ende ist nichts mehr erlaubt."),
}
_START: dict[str, Any] = {
    "title": Text("The start", "Der Anfang"),
    "statement": Text(
        "Every game begins from the starting position.", "Jede Partie beginnt mit der Aufstellung."
    ),
    "refuses": False,
}


def _rule(game: str, entry: object, sections: Mapping[str, Text], readings: Mapping[str, Reading]) -> Rule:
    with located(entry_label("rule", entry)):
        data = _table(entry, ("id", "title", "statement"), Rule._fields)
        id, refuses = _rule_id(game, data["id"]), typed_value(data, "refuses", True)
        cited = _list(data, "sections")
        for section in cited:
            if not isinstance(section, str) or section not in sections:
                raise MalformedText(f"[sections] does not list {quoted(str(section))}")
        own = [reading.id for reading in readings.values() if reading.rule == id]
        return Rule(
            id,
            text_at(data, "title"),
            text_at(data, "statement"),
            _chosen("standing", data.get("standing", []), standings()),
            cited,
            _maybe(data, "reason"),
            _chosen("reading", data.get("readings", own), readings),
            refuses,
            refuses and typed_value(data, "droppable", True),
            _maybe(data, "words"),
        )


def _reading(game: str, entry: object) -> Reading:
    with located(entry_label("reading", entry)):
        data = _table(entry, ("id", "rule", "question", "values"), ("words",))
        values = list(map(_value, _list(data, "values")))
        id = checked_name(data["id"])
        if len(values) < 2 or iskeyword(id) or not id[0].isalpha():
            raise MalformedText("a reading needs two values or more, and an id that can be a Python name")
        rule, question = _rule_id(game, data["rule"]), text_at(data, "question")
        return Reading(id, rule, question, _by_id("value", values), _maybe(data, "words"))


def _value(entry: object) -> Value:
    data = _table(entry, ("id", "meaning"), Value._fields)
    is_variant = typed_value(data, "variant", False)
    return Value(checked_name(data["id"]), is_variant, text_at(data, "meaning"), _maybe(data, "evidence"))


def _list(data: Mapping[str, Any], key: str) -> list[Any]:
    return typed_value(data, key, [])


def _maybe(data: Mapping[str, Any], key: str) -> Text | None:
    return text_at(data, key) if key in data else None


def _table(entry: object, required: tuple[str, ...], optional: tuple[str, ...]) -> dict[str, Any]:
    return checked_table("key", entry, dict.fromkeys((*required, *optional)), required)


def entry_label(what: str, entry: object) -> str:
    return f"the {what} {entry['id']}" if isinstance(entry, dict) and "id" in entry else f"a {what}"


def typed_value(data: Mapping[str, Any], key: str, default: Item) -> Item:
    """A value, which must be of the default's type."""
    value: Item = data.get(key, default)
    if type(value) is not type(default):
        kinds = {bool: "true or false", str: "text in quotes", list: "a list", dict: "a table"}
        raise MalformedText(f"{key} must be {kinds[type(default)]}")
    return value


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", name) or name != plain(name):
        hint = "write 'centre'" if "center" in str(name) else "one has lower-case letters, digits and dashes"
        raise MalformedText(f"{quoted(str(name))} is no name: {hint}")
    return name


def _rule_id(game: str, id: object) -> str:
    return f"{game}.{checked_name(id.removeprefix(game + '.') if isinstance(id, str) else id)}"


def text_at(data: Mapping[str, Any], key: str) -> Text:
    with located(key):
        words = _table(data[key], ("en",), LANGUAGES) if isinstance(data[key], dict) else {"en": data[key]}
        if not all(typed_value(words, lang, "").strip() for lang in words):
            raise MalformedText("it is empty; write it in words")
        return Text(**words)


def _texts(data: Mapping[str, Any], key: str) -> dict[str, Text]:
    return {name: text_at(data[key], name) for name in typed_value(data, key, dict[str, object]())}


def _chosen(what: str, names: object, known: Mapping[str, object]) -> list[str]:
    return [choose(what, name, known) for name in _list({what: names}, what)]


def _by_id(what: str, items: list[Any]) -> dict[str, Any]:
    ids = [item.id for item in items]
    for id in ids:
        if ids.count(id) > 1:
            raise MalformedText(f"the {what} {id} is listed twice")
    return dict(zip(ids, items, strict=True))
