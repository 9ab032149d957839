"""Compiles a game: its rules in force, and the facts that `toolkit/compiled/game.mjs` needs of it."""

import json
import re
from typing import Any

from regelwerk import load
from regelwerk.game.boards import board_content, shipped_boards
from regelwerk.game.derived import notation
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.language.domains import Domain, Tuples
from regelwerk.records.records import action_labels, is_read_strictly
from regelwerk.text import dashed, plain
from regelwerk_tools.javascript.functions import comment
from regelwerk_tools.javascript.module import Module, Raw, wrapped


def compiled(plugin: Plugin, library: str) -> str:
    """The game as a module, which imports from `toolkit/compiled/` at the URL `library`."""
    game = load(plugin)
    game.start()  # a start that is not valid is refused now
    rules, spec = game.rules, plugin.spec
    module = Module(_records(game))
    for name, function in rules.written.items():
        module.reserve(function, name)
    for rule in rules.added:
        module.reserve(rule.allows, rule.allows.__name__)
    for function in (it for code in rules.codes for it in code.functions.values()):
        module.reserve(function, function.__name__)
    for name, function in vars(rules.usual).items():
        module.reserve(function, f"standard_{name}")
    states = (
        module.table({"key": it.key, "texts": [*it.by_text], "values": it.values}) for it in rules.states
    )
    facts: dict[str, Any] = {
        "name": plugin.name,
        "original": spec.game,
        "readings": module.table({id: [*it.values] for id, it in spec.readings.items()}),
        "seatings": [*spec.seatings.values()],
        "colourNames": module.table({id: [it["en"], it["de"]] for id, it in spec.colours.items()}),
        "anyoneBegins": spec.anyone_begins,
        "Readings": game.readings_type,
        "Position": game.position_type,
        **(_of_derived(module, game) if plugin.is_derived else _of_ours(module, game)),
        "states": [*states],
        "start": getattr(rules.code, game.start_function),
        **{name: getattr(rules.code, name) for name in ("refusal", "successor", "ending")},
        "conditions": [(it.statement, it.holds) for it in game.input_conditions()],
    }
    entries = "".join(
        f"  {_entry(module, key, value)},\n" for key, value in facts.items() if value is not None
    )
    said = f"The rules of {spec.title}, compiled from Python by regelwerk. Edit that, and not this."
    imports = [("* as py", "python.mjs"), ("{ gameOf }", "game.mjs")]
    of_notation = "{ notationFor, valuesOf }" if plugin.is_derived else "{ notationFor }"
    imports.append((of_notation, plugin.manifest.javascript_notation))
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
    if isinstance(value, list) and len(module.literal(value)) > 90:
        return f"{key}: [\n" + "".join(f"    {module.literal(it)},\n" for it in value) + "  ]"
    return module.table({key: value})[2:-2]


def _records(game: AnyGame) -> tuple[type, ...]:
    """The named tuples that the rules can name."""
    named = (it for function in game.rules.written.values() for it in function.__globals__.values())
    found = (
        it
        for it in (*named, *getattr(game.plugin.vocabulary, "RECORDS", ()))
        if isinstance(it, type) and hasattr(it, "_fields")
    )
    return tuple(dict.fromkeys((*found, game.position_type, game.readings_type)))


def _of_ours(module: Module, game: AnyGame) -> dict[str, Any]:
    plugin, code = game.plugin, game.rules.code
    boards = [Raw(json.dumps(board_content(plugin, name))) for name in shipped_boards(plugin)]
    return {
        "types": module.table(
            {it.__name__: it for it in (*plugin.vocabulary.RECORDS[1:], game.setting_type)}
        ),
        "boards": boards or None,
        "isBoardSettled": bool(plugin.terms.board) or None,
        **{name: getattr(code, name, None) for name in ("deal", "faces", "meanings")},
        "actionsToTry": code.actions_to_try,
        "judge": code.refusal,
    }


def _of_derived(module: Module, game: AnyGame) -> dict[str, Any]:
    definition, code, written = game.plugin.definition, game.rules.code, game.rules.written
    positions, actions_to_try = definition.positions, written.get("actions_to_try")
    if actions_to_try is None:
        every = module.define(
            definition.all_actions, "ACTIONS", f"valuesOf({_domain(module, definition.actions)})"
        )
        actions_to_try = Raw(f"() => {every}")  # type: ignore[assignment]
    keys = {name: plain(dashed(name)) for name in positions.names}
    defaults = {keys[name]: Raw(module.literal(it)) for name, it in positions.type._field_defaults.items()}
    templates = (
        {
            "text": it.text,
            **{
                form: re.sub(r"(?<!\\)\(\?P<", "(?<", getattr(it, form).pattern)
                for form in ("exact", "loose")
            },
            "domain": _domain(module, it.kind),
            "places": definition.place_fields(it.kind),
        }
        for it in notation.ranked(definition.templates)
    )
    return {
        "types": module.table({"Setting": game.setting_type}),
        "positions": _domain(module, positions),
        "keys": [*keys.values()],
        "defaults": module.table(defaults),
        "templates": [*map(module.table, templates)],
        "places": tuple((place, str(place)) for place in definition.places),
        **{name: written.get(name) for name in ("pieces", "playing")},
        "records": module.table(
            {"isStrict": is_read_strictly(game.plugin), "labels": tuple(action_labels(game.plugin))}
        ),
        "isChance": code.is_chance,
        "isOpen": code.end,
        "actionsToTry": actions_to_try,
        "judge": code.broken_rule,
    }


def _domain(module: Module, domain: Domain) -> Raw:
    """A domain as data."""
    facts: dict[str, Any] = {"kind": type(domain).__name__.lower()}
    facts |= {name: getattr(domain, name, None) for name in ("low", "high", "options", "least", "most")}
    facts["type"] = domain.type if isinstance(domain, Tuples) and domain.type is not tuple else None
    facts["item"] = _domain(module, domain.item) if hasattr(domain, "item") else None
    facts["parts"] = [_domain(module, it) for it in domain.parts] if hasattr(domain, "parts") else None
    return module.shared(module.table(facts), "DOMAIN")
