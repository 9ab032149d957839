"""Dyade's part in making vectors. `vectors.part.Part` says what each name is for."""

from collections.abc import Sequence
from typing import Any

from regelwerk_tools.vectors.dyade.faults import broken, companions
from regelwerk_tools.vectors.dyade.playing import is_real, preferences, simpler
from regelwerk_tools.vectors.dyade.remarks import basic_rules, notes
from regelwerk_tools.vectors.dyade.situations import attempt, situation, tour

__all__ = [
    "attempt",
    "basic_rules",
    "broken",
    "companions",
    "is_real",
    "notes",
    "preferences",
    "simpler",
    "situation",
    "tour",
]

SETUP_RULE, END_RULE = "dyade.setup", "dyade.end"
TRIES = 14_000


def boards() -> dict[str, dict[str, Any]]:
    return {}


def seatings() -> Sequence[dict[str, Any]]:
    return ({},)
