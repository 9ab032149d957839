"""Three boards that stretch the board format, on which vectors are played beside the shipped ones."""

from typing import Any

BOARDS: list[dict[str, Any]] = [
    # The fewest rings and pieces, the shortest ring, a longer one inside it, and shared entries.
    {
        "format": 1,
        "name": "button",
        "figures": 1,
        "stones": 1,
        "rings": ["YYY", "YGYYGYGY"],
        "entries": {"red": ["a1"], "blue": ["a1", "a3"], "orange": ["a2"], "violet": ["a1", "a2", "a3"]},
    },
    # The most rings, of sizes that do not divide each other.
    {
        "format": 1,
        "name": "well",
        "figures": 3,
        "stones": 2,
        "rings": ["YYGYY", *["YYY", "YGYYYYY", "YYYG", "GYYYY", "YYYYYY"] * 5],
        "entries": {"red": ["a5"], "blue": ["a4"], "orange": ["a2"], "violet": ["a1"]},
    },
    # Three-digit fields; links that are few, askew, meet in one field, or lead from green to the centre.
    {
        "format": 1,
        "name": "hoop",
        "figures": 2,
        "rings": ["YYYYG" * 21, "GYY YGG YYY YY", "YYG YYY YGY"],
        "inward": [
            *("a1-b11", "a100-b2", "a104-b2", "a105-b5", "b2-c9", "b6-c3", "b11-c1"),
            *("c3-centre", "c9-centre"),
        ],
        "entries": {"red": ["a99", "a104"], "blue": ["a2"], "orange": ["a9", "a101"], "violet": ["a103"]},
    },
]
