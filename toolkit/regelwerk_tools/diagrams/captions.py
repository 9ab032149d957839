"""Words for a position's fields and for kinds of action. The playground mirrors `captions`."""

from typing import Any

from regelwerk.game import notation
from regelwerk.game.game import AnyGame, Game
from regelwerk.game.house_rules import told_by
from regelwerk.language.reading import fields_read
from regelwerk.text import dashed
from regelwerk.translations import Text

# How zero, false, None and an empty list are written.
_NOTHING = ("0", "no", "-", "none")


def field_words(game: AnyGame) -> dict[str, Text]:
    """The words for each key of a position that its picture does not show in another way."""
    labels = {}
    if not game.plugin.has("diagram"):
        drawn = _drawn(game)
        usual = {key: None if key in drawn else _from_name(key) for key in game.rules.game.position_keys}
        labels = {key: label for key, label in (usual | game.spec.fields).items() if label}
    for state in game.rules.states:
        title, _ = told_by(vars(state.update)["unchecked"])
        labels[state.key] = title or _from_name(state.key)
    return labels


def action_words(game: AnyGame) -> dict[str, Text]:
    """The words for each kind of action."""
    return {kind: game.spec.actions.get(kind) or _from_name(kind) for kind in game.rules.game.kinds}


def captions(game: Game[Any, Any], state: object, lang: str) -> list[str]:
    """Says each labelled field that holds something, as in `Men in hand: 9`."""
    labels, said = field_words(game), []
    if state is None or not labels:
        return []
    for key, _, value in (word.partition("=") for word in game.format_position(state).split()):
        if key not in labels or value in _NOTHING:
            continue
        items = (game.spec.colours.get(item, Text(item))[lang] for item in value.split(","))
        said.append(labels[key][lang] if value == "yes" else f"{labels[key][lang]}: {', '.join(items)}")
    return said


def _from_name(name: str) -> Text:
    return Text(name.replace("-", " ").capitalize())


def _drawn(game: AnyGame) -> list[str]:
    """The turn, and the lists that `pieces` reads."""
    file, positions = game.plugin.definition.file, game.plugin.definition.positions
    read = fields_read(file.functions["pieces"], 0, positions.type) if "pieces" in file.functions else ()
    fields = zip(positions.names, positions.parts, strict=True)
    return ["turn", *(dashed(name) for name, part in fields if name in read and notation.depth(part))]
