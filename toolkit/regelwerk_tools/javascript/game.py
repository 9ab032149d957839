"""Compiles a game: its rules in force, and the facts that `toolkit/compiled/game.mjs` needs of it."""

import json
import re
from typing import Any

from regelwerk import load
from regelwerk.game.boards import load_board, shipped_boards
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.language.data import Form, form_of
from regelwerk.records.records import action_labels, is_read_strictly
from regelwerk_tools.javascript.functions import comment
from regelwerk_tools.javascript.module import Module, Raw, wrapped

_HOOKS = ("meanings", "board_in_play")
_OF_A_NOTATION = ("read_action", "write_action", "read_position", "write_position", "board_of")


def compiled(plugin: Plugin, library: str) -> str:
    """The game as a module, which imports from `toolkit/compiled/` at the URL `library`."""
    game = load(plugin)
    game.start()  # a start that is not valid is refused now
    rules, spec = game.rules, plugin.spec
    module = Module(rules.types.inferred().types, rules.members)
    in_force = {**rules.written, **{it.allows.__name__: it.allows for it in rules.added}}
    for name, function in in_force.items():
        module.reserve(getattr(function, "unchecked", function), name)
    for function in (it for code in rules.codes for it in code.functions.values()):
        module.reserve(function, function.__name__)
    for name, function in vars(rules.usual).items():
        module.reserve(function, f"standard_{name}")
    states = (
        module.table({"key": it.key, "texts": (*it.by_text,), "values": it.values}) for it in rules.states
    )
    boards = (Raw(json.dumps(load_board(plugin, name).content)) for name in shipped_boards(plugin))
    definition, code = rules.game, rules.code
    facts: dict[str, Any] = {
        "name": plugin.name,
        "original": spec.game,
        "readings": module.table({id: (*it.values,) for id, it in spec.readings.items()}),
        "seatings": (*spec.seatings.values(),),
        "colourNames": module.table({id: (it["en"], it["de"]) for id, it in spec.colours.items()}),
        "anyoneBegins": spec.anyone_begins,
        "Readings": definition.readings_type,
        "Setting": definition.setting_type,
        "Position": game.position_type,
        "states": (*states,),
        "boards": (*boards,) or None,
        "isBoardSettled": bool(plugin.terms.board) or None,
        **{name: getattr(code, name) for name in ("start", "refusal", "successor", "ending")},
        **{name: rules.written[name] for name in _HOOKS if name in definition.hooks},
        "isOver": Raw(
            "() => false"
            if code.end_reads_the_action()
            else f"(...asked) => !{module.literal(code.end)}(...asked, null)"
        ),
        "judge": code.refusal if code.end_reads_the_action() else code.broken_rule,
        "actionsToTry": _actions_to_try(module, game),
        "conditions": tuple((it.statement, it.holds) for it in game.input_conditions()),
        **(_for_its_own_module if plugin.has("javascript_notation") else _of_the_notation)(module, game),
    }
    entries = "".join(
        f"  {_entry(module, key, value)},\n" for key, value in facts.items() if value is not None
    )
    said = f"The rules of {spec.title}, compiled from Python by regelwerk. Edit that, and not this."
    imports = [("* as py", "python.mjs"), ("{ gameOf }", "game.mjs")]
    imports += [("{ valuesOf }", "domains.mjs"), ("{ notationFor }", plugin.manifest.javascript_notation)]
    return "\n\n".join(
        (
            "\n".join(comment(said)),
            "\n".join(f'import {names} from "{library}/{file}";' for names, file in imports),
            wrapped(module.text()),
            wrapped(f"const $rules = {{\n{entries}}};"),
            "export const game = gameOf($rules, notationFor($rules));\nexport const { load } = game;\n",
        )
    )


def _entry(module: Module, key: str, value: Any) -> str:
    if type(value) is tuple and len(module.literal(value)) > 90:
        return f"{key}: [\n" + "".join(f"    {module.literal(it)},\n" for it in value) + "  ]"
    return module.table({key: value})[2:-2]


def _actions_to_try(module: Module, game: AnyGame) -> Any:
    if "actions_to_try" in game.rules.written:
        return game.rules.code.actions_to_try
    definition = game.rules.game
    listed = f"valuesOf({module.domain(definition.actions)})"
    return Raw(f"() => {module.define(definition.all_actions, 'ACTIONS', listed)}")


def _for_its_own_module(module: Module, game: AnyGame) -> dict[str, Any]:
    """What a notation needs that is written by hand."""
    names = game.rules.names
    types = {name: it for name, it in names.items() if hasattr(it, "_fields") and isinstance(it, type)}
    kept = {
        name: it
        for name, it in types.items()
        if name not in ("Readings", "Setting", "Position") and it.__module__.endswith(".pieces")
    }
    return {"types": module.table(kept), "faces": names.get("faces")}


def _of_the_notation(module: Module, game: AnyGame) -> dict[str, Any]:
    definition, code, written = game.rules.game, game.rules.code, game.rules.written
    positions, names = definition.positions, definition.file.names
    defaults = {
        key: Raw(module.literal(positions.type._field_defaults[name]))
        for key, name in definition.notation.keys.items()
        if name in positions.type._field_defaults
    }
    forms = (
        {"text": it.text, "type": it.kind.type}
        | {form: re.sub(r"(?<!\\)\(\?P<", "(?<", getattr(it, form).pattern) for form in ("exact", "loose")}
        for it in (() if "read_action" in definition.hooks else definition.notation.templates)
    )
    kinds = (
        {"domain": module.domain(it), "places": (*definition.place_fields(it),)}
        for it in definition.kinds.values()
    )
    board = definition.spec.board and _form(module, form_of(names.get("BoardFile", names["Board"])))
    return {
        "positions": module.domain(positions),
        "keys": definition.position_keys,
        "defaults": module.table(defaults),
        "kinds": (*map(module.table, kinds),),
        "templates": (*map(module.table, forms),),
        "isAction": definition.is_action,
        "boardForm": board,
        "places": tuple((place, str(place)) for place in definition.places),
        **{name: written[name] for name in _OF_A_NOTATION if name in definition.hooks},
        "pieces": code.placed,
        "playing": written.get("playing"),
        "records": module.table(
            {"isStrict": is_read_strictly(game.plugin), "labels": tuple(action_labels(game.plugin))}
        ),
        "isChance": code.is_chance,
    }


def _form(module: Module, form: Form) -> Raw:
    inner = {"item": _form(module, form["item"])} if "item" in form else {}
    parts = {"parts": tuple(_form(module, it) for it in form["parts"])} if "parts" in form else {}
    return module.table(form | inner | parts)
