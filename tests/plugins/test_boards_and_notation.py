"""A game with board files and a notation of its own, in every tool."""

from pathlib import Path
from textwrap import dedent

import pytest

pytestmark = pytest.mark.slow

# One pawn walks along a track, one or two fields at a time. Whoever brings it to the end wins.
FILES = {
    "rules.toml": """
        format = 1
        game = "track"
        colours = { red = "Red", blue = "Blue" }
        board = "short"
        files = ["notation.py"]
        rules = [{ id = "firm", title = "Firm ground", statement = "The pawn lands in no pit." }]
        """,
    "boards/short.toml": 'format = 1\nname = "short"\nlength = 5\npits = [2]\n',
    "rules.py": """
        from typing import Annotated, Literal, NamedTuple

        from regelwerk.vocabulary import Between

        class Board(NamedTuple):
            name: str
            length: Annotated[int, Between(1, 9)]
            pits: frozenset[int] = frozenset()

        class Position(NamedTuple):
            pawn: Annotated[int, Between(0, 9)]
            turn: Literal["red", "blue"]

        class Walk(NamedTuple):
            fields: Literal[1, 2]

        Action = Walk
        OTHER = {"red": "blue", "blue": "red"}

        def start(setting):
            return Position(0, "red")

        def firm(setting, position, walk):
            target = position.pawn + walk.fields
            return target <= setting.board.length and target not in setting.board.pits

        def successor(setting, position, walk):
            return Position(position.pawn + walk.fields, OTHER[position.turn])

        def winner(setting, position):
            return OTHER[position.turn] if position.pawn >= setting.board.length else None
        """,
    "notation.py": """
        from regelwerk.vocabulary import MalformedText, quoted

        from .rules import Walk

        def write_action(action):
            return ">" * action.fields

        def read_action(text):
            if text not in (">", ">>"):
                raise MalformedText(f"{quoted(text)} is not one or two arrows")
            return Walk(len(text))
        """,
}


@pytest.fixture(autouse=True)
def track(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("track/boards").mkdir(parents=True)
    for name, text in FILES.items():
        Path("track", name).write_text(dedent(text))


def test_the_board_and_the_notation_decide_what_is_listed(cli):
    assert cli("moves", "track", "--json").json["actions"] == [">"]
    assert cli("moves", "track", ">", "--json").json["actions"] == [">>"]
    Path("plain.toml").write_text('format = 1\nname = "plain"\nlength = 2\n')
    assert cli("moves", "track", "--board", "plain.toml", "--json").json["actions"] == [">", ">>"]
    assert "is not one or two arrows" in cli("moves", "track", ">>>").err


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("length = 12", "from 1 to 9"),
        ("pits = [1]", "'length' is missing"),
        ("length = 3\npit = [1]", "pits"),
    ],
)
def test_a_wrong_board_is_refused(cli, keys, said):
    Path("odd.toml").write_text(f'format = 1\nname = "odd"\n{keys}\n')
    outcome = cli("moves", "track", "--board", "odd.toml")
    assert outcome.status == 2 and said in outcome.err


def test_a_proof_is_about_the_chosen_board(cli):
    Path("moat.toml").write_text('format = 1\nname = "moat"\nlength = 5\npits = [2, 3]\n')
    assert cli("prove", "track", "never-stuck", "--jobs", 1).status == 0
    assert cli("prove", "track", "never-stuck", "--jobs", 1, "--board", "moat.toml").status == 1


def test_a_text_that_is_read_as_another_action_is_reported(cli):
    notation = Path("track/notation.py")
    notation.write_text(notation.read_text().replace("Walk(len(text))", "Walk(2)"))
    assert "mend write_action or read_action" in cli("moves", "track").err


def test_the_export_conforms(cli):
    assert cli("export", "track", "--js", "track.mjs").status == 0
    assert cli("conform", "--game", "track", "--", "node", "track.mjs").status == 0
