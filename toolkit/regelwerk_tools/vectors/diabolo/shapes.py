"""The boards that the vectors are played on: the shipped ones, and three that stretch the board format."""

from typing import Any

from regelwerk.diabolo.board_file import DEFAULT_BOARD, FORMAT, shipped_boards
from regelwerk.spec import read_data

_ODD_ONES: list[dict[str, Any]] = [
    # The fewest rings and pieces, the shortest ring, a longer one inside it, and shared entries.
    {
        "name": "button",
        "figures": 1,
        "stones": 1,
        "rings": ["YYY", "YGYYGYGY"],
        "entries": {"red": ["a1"], "blue": ["a1", "a3"], "orange": ["a2"], "violet": ["a1", "a2", "a3"]},
    },
    # The most rings, of sizes that do not divide each other.
    {
        "name": "well",
        "figures": 3,
        "stones": 2,
        "rings": ["YYGYY", *["YYY", "YGYYYYY", "YYYG", "GYYYY", "YYYYYY"] * 5],
        "entries": {"red": ["a5"], "blue": ["a4"], "orange": ["a2"], "violet": ["a1"]},
    },
    # Three-digit fields; links that are few, askew, meet in one field, or lead from green to the centre.
    {
        "name": "hoop",
        "figures": 2,
        "rings": ["YYYYG" * 21, "GYY YGG YYY YY", "YYG YYY YGY"],
        "inward": [
            "a1-b11",
            "a100-b2",
            "a104-b2",
            "a105-b5",
            "b2-c9",
            "b6-c3",
            "b11-c1",
            "c3-centre",
            "c9-centre",
        ],
        "entries": {"red": ["a99", "a104"], "blue": ["a2"], "orange": ["a9", "a101"], "violet": ["a103"]},
    },
]


def boards() -> dict[str, dict[str, Any]]:
    """Each as its file has it, with the spaces in its rings, and without the keys that it leaves out."""
    names = sorted(shipped_boards(), key=lambda name: name != DEFAULT_BOARD)
    shipped = {name: read_data("diabolo", "boards", f"{name}.toml") for name in names}
    return shipped | {board["name"]: {"format": FORMAT, **board} for board in _ODD_ONES}
