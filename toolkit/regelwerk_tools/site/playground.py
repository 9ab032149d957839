"""The playground as a site needs it: its files, the HTML that mounts it, and addresses that open a game."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any
from urllib.parse import quote

from regelwerk import load
from regelwerk.game.boards import shipped_boards
from regelwerk.game.game import AnyGame
from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import standings
from regelwerk.game.values import Action, Position
from regelwerk.shipped import ROOT
from regelwerk.translations import Text
from regelwerk_tools.diagrams import look_of, stylesheet
from regelwerk_tools.diagrams.captions import action_words, field_words
from regelwerk_tools.diagrams.plain import plan_of
from regelwerk_tools.javascript.game import compiled

ADDRESS_VERSION = 1

# The modules import the engine by its place in the repository, so both keep their places among the assets.
_PAGE, _ENGINE, _LIBRARY = "toolkit/playground", "toolkit/javascript", "toolkit/compiled"
_NEEDS_SCRIPT = Text("The playground needs JavaScript.", "Zum Spielen ist JavaScript nötig.")


def assets(plugins: Sequence[Plugin]) -> dict[str, bytes]:
    """All files that the playground needs, by their paths in its asset folder."""
    files = [
        *(ROOT / _PAGE).rglob("*.mjs"),
        *(ROOT / _PAGE).glob("*.css"),
        *(ROOT / _ENGINE).rglob("*.mjs"),
        *(ROOT / _LIBRARY).glob("*.mjs"),
    ]
    found = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sorted(files)}
    found |= {f"{_PAGE}/rules/{it.name}.mjs": compiled(it, "../../compiled").encode() for it in plugins}
    data = json.dumps({it.name: _game_data(it) for it in plugins}, ensure_ascii=False, separators=(",", ":"))
    return found | {
        f"{_PAGE}/data.json": data.encode(),
        f"{_PAGE}/diagrams.css": stylesheet(plugins).encode(),
    }


def embed(lang: str, assets_url: str, site_url: str) -> str:
    """The HTML that mounts it. The URLs lead from its page to the asset folder and to the site's root."""
    folder, site = (escape((url or ".").rstrip("/")) for url in (assets_url, site_url))
    return (
        f'<div><link rel="stylesheet" href="{folder}/{_PAGE}/playground.css">'
        f'<link rel="stylesheet" href="{folder}/{_PAGE}/diagrams.css">'
        f'<regelwerk-playground lang="{escape(lang)}" data-site="{site}/">{_NEEDS_SCRIPT[lang]}'
        f'</regelwerk-playground><script type="module" src="{folder}/{_PAGE}/main.mjs"></script></div>'
    )


def address(game: AnyGame, start: Position, actions: Iterable[Action]) -> str:
    """The URL fragment, with its `#`, that opens this game. An illegal last action opens as a refusal."""
    if game.rules is not load(game.plugin).rules:
        raise ValueError("the playground plays the rules that its site was built for; make them an edition")
    values = {"v": str(ADDRESS_VERSION), "game": game.name, **_board(game.plugin, game.board_content())}
    values["readings"] = ",".join(f"{name}:{value}" for name, value in game.changed_readings.items())
    usual = load(game.plugin, board=game.board_content())
    if start != game.start():
        values["position"] = game.format_position(start).replace(" ", ";")
    elif start != usual.start():
        values |= {"players": str(len(game.colours)), "first": game.turn(start)}
    values["actions"] = ",".join(map(game.format_action, actions))
    return "#" + "&".join(f"{key}={quote(value, safe='=,:;+')}" for key, value in values.items() if value)


def _board(plugin: Plugin, content: dict[str, Any] | None) -> dict[str, str]:
    if content is None:
        return {}
    if (
        content["name"] in shipped_boards(plugin)
        and content == load(plugin, board=content["name"]).board_content()
    ):
        return {"board": content["name"]}
    # Tables come last, as in a board file and in the addresses that the playground writes.
    ordered = dict(sorted(content.items(), key=lambda item: isinstance(item[1], dict)))
    packed = urlsafe_b64encode(json.dumps(ordered, separators=(",", ":")).encode())
    return {"own-board": packed.decode().rstrip("=")}


def _game_data(plugin: Plugin) -> dict[str, Any]:
    spec, look, names = plugin.spec, look_of(plugin), standings()
    drawing: dict[str, Any] = {"symbols": look.symbols, "measures": look.measures, "words": look.words}
    game = load(plugin)
    if not plugin.has("diagram"):
        drawing |= {"plan": plan_of(game), "words": {**look.words, "title": Text(spec.title)}}
    return {
        "title": spec.title,
        "look": drawing,
        "colours": spec.colours,
        "fields": field_words(game),
        "kinds": [*action_words(game).values()],
        "rules": {
            rule.id: {
                "title": rule.title,
                "statement": rule.statement,
                "standings": [names[standing]["name"] for standing in rule.standing],
            }
            for rule in spec.rules.values()
        },
        "readings": {
            name: {
                "question": reading.question,
                "meanings": {value.id: value.meaning for value in reading.values.values()},
            }
            for name, reading in spec.readings.items()
        },
    }
