from pathlib import Path
from textwrap import dedent

import pytest

RULES = """
from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between, condition

MOST = 2
OTHER = {"red": "blue", "blue": "red"}

class Position(NamedTuple):
    heap: Annotated[int, Between(0, 6)]
    turn: Literal["red", "blue"]

class Take(NamedTuple):
    count: Annotated[int, Between(1, 3)]

Action = Take

def start(setting):
    return Position(6, "red")

def few(setting, position, take):
    return take.count <= min(MOST, position.heap)

def successor(setting, position, take):
    return position._replace(heap=position.heap - take.count, turn=OTHER[position.turn])

def winner(setting, position):
    return OTHER[position.turn] if position.heap == 0 else None
"""
WORDS = """format = 1
game = "heap"
colours = { red = "Red", blue = "Blue" }
rules = [{ id = "few", title = "Few", statement = "A player takes one match or two." }]
"""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes a file into the current directory, which is the test's own."""
    monkeypatch.chdir(tmp_path)

    def written(name, text):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(dedent(text), encoding="utf-8")
        return name

    return written


@pytest.fixture
def heap(write):
    """Writes a game of six matches, of which whoever takes the last has won: `heap(old, new, ...)`.

    An empty `old` adds to `rules.py`, and `words` to `rules.toml`.
    """

    def game(*edits, words="", theorems=None):
        text = RULES
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new) if old else text + dedent(new)
        write("heap/rules.py", text)
        write("heap/rules.toml", WORDS + dedent(words))
        if theorems:
            write("heap/theorems.py", "from regelwerk.vocabulary import theorem\n" + dedent(theorems))
        return "./heap"

    return game


@pytest.fixture
def verdict(cli):
    """Gives the JSON of the one theorem or claim that `prove` is asked about."""

    def prove(*arguments):
        [found] = cli("prove", *arguments, "--jobs", 1, "--json").json["theorems"]
        return found

    return prove
