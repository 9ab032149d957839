"""What a porter needs beside the vectors, as data and as a page; and a suite that has nothing else."""

from typing import Any, cast

from regelwerk import BadInput, MalformedText, load
from regelwerk.game.game import AnyGame
from regelwerk.game.mixes import Mix, Mixes
from regelwerk.game.notation import write
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import GameSpec, Reading, Rule, Value
from regelwerk.language.domains import Bags, Collections, Domain, Integers, Sets, Tuples, Union
from regelwerk.text import dashed, quoted, spaced
from regelwerk.translations import Text
from regelwerk_tools.suites.vector import Suite

HEAD = "# The rules that these vectors test"


def outline_of(suite: Suite) -> dict[str, Any]:
    spec = load(suite.plugin).spec
    rules = [
        {"id": it.id, "title": it.title["en"], "statement": it.statement["en"], "refuses": it.refuses}
        for it in spec.rules.values()
        if it.id not in suite.plugin.terms.without
    ]
    readings = [
        {
            "id": it.id,
            "question": it.question["en"],
            "values": {v.id: v.meaning["en"] for v in it.values.values()},
        }
        for it in spec.readings.values()
    ]
    said = {"title": spec.title, "start": spec.start, "rules": rules, "readings": readings}
    return said | {"unordered": _unordered(suite)}


def _unordered(suite: Suite) -> list[str]:
    """The keys of a position whose items may come in any order, as far as the vectors show."""
    found: dict[str, bool] = {}
    for vector in suite.vectors:
        game, words = suite.model(vector.board), vector.position.split()
        for at, (key, _, value) in enumerate(word.partition("=") for word in words):
            items = value.split(",")
            if found.get(key, True) and items != items[::-1]:
                other = " ".join((*words[:at], f"{key}={','.join(items[::-1])}", *words[at + 1 :]))
                try:
                    found[key] = game.read_position(other) == game.read_position(vector.position)
                except BadInput:
                    found[key] = False
    return sorted(key for key, is_so in found.items() if is_so)


def page_of(suite: Suite) -> str:
    """The rules in force, the readings and the notation, in Markdown."""
    game, outline = load(suite.plugin), outline_of(suite)
    colours = "; ".join(f"for {count}, {', '.join(seats)}" for count, seats in game.spec.seatings.items())
    lines = [f"{HEAD}: {outline['title']}", "", f"The colours, in the order of play: {colours}.", ""]
    lines += [
        "## Rules",
        "",
        "Those that refuse are asked in this order, and the first that is broken is named.",
        "",
    ]
    lines += (f"- `{it['id']}` **{it['title']}.** {it['statement']}" for it in outline["rules"])
    for reading in outline["readings"]:
        lines += [
            "",
            f"## The reading `{reading['id']}`",
            "",
            f"{reading['question']} The first is the default.",
            "",
        ]
        lines += (f"- `{value}`: {meaning}" for value, meaning in reading["values"].items())
    lines += [
        "",
        "## Positions",
        "",
        f"The start is `{game.format_position(game.start())}`.",
        "",
        *_fields(game),
    ]
    lines += ["", "## Actions", "", *_actions(game, suite)]
    if game.rules.game.places:
        places = ", ".join(f"{place} {at}" for place, at in game.rules.game.places.items())
        lines += ["", "## The board", "", f"Each place with its (x, y), and y upward: {places}.", ""]
        lines += (f"- A line joins {', '.join(map(str, line))}." for line in game.rules.game.lines)
    if suite.boards:
        lines += ["", f"`{suite.game}.json` has the boards {', '.join(suite.boards)}."]
    own = suite.plugin.original.data
    for page in (
        (own / "README.md", own / "board-format.md") if suite.plugin.original.stored("vectors") else ()
    ):
        lines += ["", page.read_text("utf-8")] if page.exists() else []
    return "\n".join((*lines, ""))


def _fields(game: AnyGame) -> list[str]:
    positions = game.rules.positions
    states = {it.name: getattr(it.update, "unchecked", it.update).__doc__ for it in game.rules.states}
    is_by_fields = "write_position" not in game.rules.game.hooks
    about = " ".join((game.plugin.position_type.__doc__ or "").split())
    lines = [about, ""] if is_by_fields and not about.startswith("Position(") else []
    for name, part in zip(positions.names, positions.parts, strict=True):
        if is_by_fields or name in states:
            lines.append(
                f"- `{dashed(name)}=`: {_told(part)}. {' '.join((states.get(name) or '').split())}".strip()
            )
    joints = "Commas join the items of a list, `/` a list of lists, and `|` a list of those. `-` is none."
    return [*lines, "", joints] if is_by_fields else lines


def _actions(game: AnyGame, suite: Suite) -> list[str]:
    examples = {
        game.kind_of(game.parse_action(it.action)): it.action
        for it in suite.vectors
        if it.action and it.result
    }
    lines, definition = [], game.rules.game
    for name, kind in definition.kinds.items():
        said = f"- {name}" + (f", such as `{examples[name]}`" if name in examples else "")
        if "write_action" not in definition.hooks:
            form = next(it.text for it in definition.notation.templates if it.kind is kind)
            fields = (
                f"`{field}` is {_told(part)}" for field, part in zip(kind.names, kind.parts, strict=True)
            )
            said += f", is written `{form}`. {'; '.join(fields)}"
        lines.append(f"{said.rstrip('. ')}.")
    return lines


def _told(domain: Domain) -> str:
    """A type's values, in words."""
    if isinstance(domain, Integers):
        return f"a number from {domain.low} to {domain.high}"
    if isinstance(domain, Collections):
        order = "in any order" if isinstance(domain, Sets | Bags) else "in order"
        return f"a list, {order}, of which each is {_told(domain.item)}"
    if isinstance(domain, Tuples) and len({*map(_told, domain.parts)}) == 1:
        return f"{len(domain.parts)} items, in order, of which each is {_told(domain.parts[0])}"
    if isinstance(domain, Tuples):
        return f"{len(domain.parts)} items ({'; '.join(map(_told, domain.parts))})"
    if isinstance(domain, Union):
        return ", or ".join(map(_told, domain.parts))
    return "one of " + ", ".join(f"`{write(domain, it)}`" for it in domain.values())


class OutlinedGame:
    """Stands for a game whose rules are not at hand. Its positions and actions are texts."""

    entry = ""

    def stored(self, part: str) -> None:
        return None

    def __init__(self, name: str, outline: dict[str, Any]) -> None:
        rules = {
            it["id"]: Rule(
                it["id"], _text(it["title"]), _text(it["statement"]), [], [], None, [], it["refuses"], False
            )
            for it in outline["rules"]
        }
        readings = {it["id"]: _reading(it) for it in outline["readings"]}
        title, start = outline["title"], outline["start"]
        self.spec = GameSpec(
            name, title, None, {}, {}, {}, False, rules, readings, None, {}, {}, start, None, ()
        )
        self.name = self.as_typed = name
        self.mixes, self.original, self._unordered = Mixes(self.spec), self, outline["unordered"]

    def parse_position(self, text: str) -> str:
        words = [it.partition("=") for it in spaced(text).split()]
        if not words or not all(sign for _, sign, _ in words):
            raise MalformedText(f"{quoted(text)} is no position")
        items = ((key, value.split(",")) for key, _, value in sorted(words))
        return " ".join(
            f"{key}={','.join(sorted(it) if key in self._unordered else it)}" for key, it in items
        )

    format_position = parse_action = format_action = staticmethod(spaced)


def _text(words: str) -> Text:
    return Text(words, words)


def _reading(data: dict[str, Any]) -> Reading:
    values = {id: Value(id, False, _text(meaning), None) for id, meaning in data["values"].items()}
    return Reading(data["id"], "", _text(data["question"]), values)


class OutlinedSuite(Suite):
    has_rules = False

    def __init__(self, data: dict[str, Any]) -> None:
        super().__init__(cast(Plugin, OutlinedGame(data["game"], data["outline"])), data["boards"], [])

    def model(self, board: str | None, mix: Mix | None = None) -> AnyGame:
        return cast(AnyGame, self.plugin)
