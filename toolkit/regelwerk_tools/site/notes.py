"""The editorial choices for a game's pages, which `docs/<game>/notes.toml` holds."""

import tomllib
from functools import cache
from typing import Any

from regelwerk.shipped import ROOT

DOCS = ROOT / "docs"


@cache
def notes_of(game: str) -> dict[str, Any]:
    return tomllib.loads((DOCS / game / "notes.toml").read_text(encoding="utf-8"))
