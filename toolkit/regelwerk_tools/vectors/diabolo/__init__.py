"""Diabolo's part in making vectors. `vectors.part.Part` says what each name is for."""

from collections.abc import Sequence
from typing import Any

from regelwerk.diabolo.pieces import COLOUR_NAMES, SEATINGS
from regelwerk_tools.vectors.diabolo.faults import broken, companions
from regelwerk_tools.vectors.diabolo.playing import is_real, preferences, simpler
from regelwerk_tools.vectors.diabolo.remarks import basic_rules, notes
from regelwerk_tools.vectors.diabolo.shapes import boards
from regelwerk_tools.vectors.diabolo.situations import attempt, situation, tour

__all__ = [
    "attempt",
    "basic_rules",
    "boards",
    "broken",
    "companions",
    "is_real",
    "notes",
    "preferences",
    "simpler",
    "situation",
    "tour",
]

SETUP_RULE, END_RULE = "diabolo.components", "diabolo.end"
TRIES = 18_000


def seatings() -> Sequence[dict[str, Any]]:
    return [
        {"players": players, "first": COLOUR_NAMES[first]}
        for players, seats in SEATINGS.items()
        for first in seats
    ]
