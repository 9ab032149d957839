"""The playground as a site needs it: its files, the HTML that mounts it, and addresses that open a game."""

import json
from base64 import urlsafe_b64encode
from collections.abc import Iterable
from html import escape
from typing import Any
from urllib.parse import quote

from regelwerk import Game, load
from regelwerk.diabolo.board_file import content_of, load_board, shipped_boards
from regelwerk.registry import GAMES
from regelwerk.shipped import ROOT
from regelwerk.spec import game_spec, standings
from regelwerk_tools.diagrams import look_of, stylesheet

ADDRESS_VERSION = 1

# The modules import the engine by its place in the repository, so both keep their places among the assets.
_PAGE, _ENGINE = "docs/playground", "toolkit/javascript"
_NEEDS_SCRIPT = {"en": "The playground needs JavaScript.", "de": "Zum Spielen ist JavaScript nötig."}


def assets() -> dict[str, bytes]:
    """All files that the playground needs, by their paths in its asset folder."""
    files = [*(ROOT / _PAGE).rglob("*.mjs"), *(ROOT / _PAGE).glob("*.css"), *(ROOT / _ENGINE).rglob("*.mjs")]
    found = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sorted(files)}
    del found[f"{_ENGINE}/engine.mjs"]  # it serves the protocol, under Node
    data = json.dumps({game: _game_data(game) for game in GAMES}, ensure_ascii=False, separators=(",", ":"))
    return found | {f"{_PAGE}/data.json": data.encode(), f"{_PAGE}/diagrams.css": stylesheet().encode()}


def embed(lang: str, assets_url: str, site_url: str) -> str:
    """The HTML that mounts it. The URLs lead from its page to the asset folder and to the site's root."""
    folder, site = (escape((url or ".").rstrip("/")) for url in (assets_url, site_url))
    return (
        f'<div><link rel="stylesheet" href="{folder}/{_PAGE}/playground.css">'
        f'<link rel="stylesheet" href="{folder}/{_PAGE}/diagrams.css">'
        f'<regelwerk-playground lang="{escape(lang)}" data-site="{site}/">{_NEEDS_SCRIPT[lang]}'
        f'</regelwerk-playground><script type="module" src="{folder}/{_PAGE}/main.mjs"></script></div>'
    )


def address(game: Game[Any, Any], start: Any, actions: Iterable[Any]) -> str:
    """The URL fragment, with its `#`, that opens this game. An illegal last action opens as a refusal."""
    if not game.rules.is_standard:
        raise ValueError("the playground plays without house rules, and with no rule dropped")
    values = {"v": str(ADDRESS_VERSION), "game": game.name, **_board(game.board_content())}
    values["readings"] = ",".join(f"{name}:{value}" for name, value in game.changed_readings.items())
    usual = load(game.name, board=game.board_content())
    if start != game.start():
        values["position"] = game.format_position(start).replace(" ", ";")
    elif start != usual.start():
        values |= {"players": str(len(game.colours)), "first": game.turn(start)}
    values["actions"] = ",".join(map(game.format_action, actions))
    return "#" + "&".join(f"{key}={quote(value, safe='=,:;+')}" for key, value in values.items() if value)


def _board(content: dict[str, Any] | None) -> dict[str, str]:
    if content is None:
        return {}
    if content["name"] in shipped_boards() and content == content_of(load_board(content["name"])):
        return {"board": content["name"]}
    packed = urlsafe_b64encode(json.dumps(content, separators=(",", ":")).encode())
    return {"own-board": packed.decode().rstrip("=")}


def _game_data(game: str) -> dict[str, Any]:
    spec, look, names = game_spec(game), look_of(game), standings()
    return {
        "title": spec.title,
        "look": {"symbols": look.symbols, "measures": look.measures, "words": look.words},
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
