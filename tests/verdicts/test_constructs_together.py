"""Constructs of the language that are right alone, and could go wrong together."""

from pathlib import Path
from textwrap import dedent

import pytest

pytestmark = pytest.mark.slow

WORDS = """
    format = 1
    game = "count"
    colours = { red = "Red", blue = "Blue" }
    rules = [
      { id = "fits", title = "Fitting", statement = "The count stays below ten." },
      { id = "allowed", title = "Allowed", statement = "A test says what is allowed." },
      { id = "gain", title = "Gain", statement = "The count rises by the number.", refuses = false },
    ]
    """
# The players add 1 to 3 to a count, and whoever reaches 9 wins. Each test writes the rule `allowed`.
RULES = """
    from typing import Annotated, Literal, NamedTuple

    from regelwerk.vocabulary import Bag, Between, refusal

    OTHER = {"red": "blue", "blue": "red"}

    class Position(NamedTuple):
        total: Annotated[int, Between(0, 9)]
        turn: Literal["red", "blue"]

    class Add(NamedTuple):
        number: Annotated[int, Between(1, 3)]

    Action = Add

    def start(setting):
        return Position(0, "red")

    def fits(setting, position, add: Add):
        return position.total + add.number <= 9

    def gain(number):
        return number

    def successor(setting, position, add):
        return position._replace(total=position.total + gain(add.number), turn=OTHER[position.turn])

    def winner(setting, position):
        return OTHER[position.turn] if position.total == 9 else None
    """
MOVED = """
    from regelwerk.count.vocabulary import state

    @state((False, True))
    def moved(setting, position, add, after):
        "Whether anybody has moved."
        return True
    """


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Writes the game with more rules, and gives the arguments that name it."""
    monkeypatch.chdir(tmp_path)

    def write(more, *edits, house=""):
        rules = dedent(RULES) + dedent(more)
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in rules
            rules = rules.replace(old, new)
        Path("count").mkdir()
        Path("count/rules.toml").write_text(dedent(WORDS))
        Path("count/rules.py").write_text(rules)
        Path("house.py").write_text(f"FORMAT = 2\n{dedent(house)}")
        return ("./count", "--house-rules", "house.py") if house else ("./count",)

    return write


def listed(cli, game, total=0):
    outcome = cli("moves", *game, "--position", f"total={total} turn=red", "--json")
    assert outcome.status == 0, outcome.err + outcome.out
    return outcome.json["actions"]


def test_an_error_after_the_last_yield_of_a_while_is_found(cli, game):
    rules = """
        COST = (1,) * 9

        def ahead(count):
            at, spent = count, 0
            while at != (count + 2) % 10:
                yield at
                at = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)[at]
                spent += COST[at] if count == 7 else 0

        def allowed(setting, position, add):
            return len(tuple(ahead(position.total))) > 0
        """
    outcome = cli("prove", *game(rules), "--jobs", 1)
    assert outcome.status == 2 and "IndexError" in outcome.err and "total=7" in outcome.err


def test_a_list_of_actions_that_stops_early_is_not_complete(cli, game):
    rules = """
        def allowed(setting, position, add):
            return add.number in position.cards

        def actions_to_try(setting, position):
            for card in position.cards:
                yield Add(card)
                if card == 1:
                    return
        """
    cards = "cards: Annotated[tuple[Annotated[int, Between(1, 3)], ...], Bag(2)] = (1, 2)"
    written = game(rules, "\n\nclass Add", f"\n    {cards}\n\nclass Add")
    assert cli("prove", *written, "candidates-complete", "--jobs", 1).status == 1


@pytest.mark.parametrize(
    "body",
    [
        "counts, todo = [0, 0, 0], [0, 1, 2]\n    counts[todo.pop()] += 1\n    is_so = counts[2] == 1",
        "counts, at = [0, 0, 0], 0\n    counts[(at := at + 1)] += 1\n    is_so = counts[1] == at",
        "filter = lambda some: some == frozenset({7})\n    is_so = filter(frozenset({7}))",
        "is_so = any(map(frozenset({7})) for map in (lambda some: some == frozenset({7}),))",
    ],
)
def test_play_and_the_prover_agree(cli, game, body):
    """`is_so` is true, so nothing can be added to 7."""
    written = game(
        f"def allowed(setting, position, add):\n    {body}\n    return position.total != 7 or not is_so"
    )
    assert listed(cli, written, 7) == []
    assert cli("prove", *written, "never-stuck", "--jobs", 1).status == 1


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (
            """
            def allowed(setting, position, add):
                piles = [[1], [2], [3]]
                piles[0].extend(piles.pop(0))
                return len(piles[0]) > 1
            """,
            "two statements",
        ),
        (
            """
            START = [0, 0]

            def row(cells=START):
                return cells

            def allowed(setting, position, add):
                cells = row()
                cells[0] += 1
                return cells[0] == 1
            """,
            "cells is a constant",
        ),
        (
            """
            class Size(NamedTuple):
                number: int

                @property
                def is_big(self):
                    return gain(self.number) > 2

            def allowed(setting, position, add):
                match Size(add.number):
                    case Size(is_big=True):
                        return False
                return True
            """,
            "a pattern names only fields",
        ),
        (
            """
            def allowed(setting, position, add):
                match range(add.number):
                    case [first, second]:
                        return False
                return True
            """,
            "matches a range",
        ),
        (
            """
            class Effect(NamedTuple):
                how: object = gain

            def allowed(setting, position, add):
                return Effect().how(add.number) > 0
            """,
            "put it outside the class",
        ),
        (
            """
            from regelwerk.vocabulary import can_move

            def allowed(setting, position, add):
                return not can_move(setting, position)
            """,
            "a rule asks for itself",
        ),
    ],
    ids=lambda it: "" if "\n" in it else it,
)
def test_what_has_no_one_meaning_is_refused(cli, game, rules, said):
    written = game(rules)
    for outcome in (cli("moves", *written), cli("prove", *written, "--jobs", 1)):
        assert outcome.status == 2 and said in outcome.err, outcome.err


@pytest.mark.parametrize("test", ["position == start(setting)", "isinstance(position, Position)"])
def test_state_does_not_change_what_the_games_own_rules_mean(cli, game, test):
    written = game(f"def allowed(setting, position, add):\n    return {test}", house=MOVED)
    outcome = cli("moves", *written)
    assert outcome.status == 2 and "state of house rules" in outcome.err


def test_a_rule_that_looks_ahead_sees_the_state(cli, game):
    rules = """
        def allowed(setting, position, add):
            return winner(setting, successor(setting, position, add)) != OTHER[position.turn]
        """
    house = """
        from regelwerk.count.vocabulary import OTHER, state

        @state((False, True))
        def greedy(setting, position, add, after):
            "Whether three were just added."
            return add.number == 3

        def winner(setting, position):
            "Whoever adds three loses."
            return position.turn if position.greedy else OTHER[position.turn] if position.total == 9 else None
        """
    assert listed(cli, game(rules, house=house)) == ["add:1", "add:2"]


def test_a_rule_that_asks_refusal_follows_house_rules(cli, game):
    rules = """
        def allowed(setting, position, add):
            return add.number != 3 or all(refusal(setting, position, Add(it)) for it in (1, 2))

        def actions_to_try(setting, position):
            return (Add(1), Add(2))
        """
    house = """
        from regelwerk.count.vocabulary import rule

        @rule("house.bold", on="add")
        def bold(setting, position, add):
            "The first number is three."
            return position.total > 0 or add.number == 3
        """
    assert listed(cli, game(rules, house=house)) == ["add:3"]


def test_a_house_rule_may_rely_on_the_rules_before_it(cli, game):
    house = """
        from regelwerk.count.vocabulary import Add, rule, state, successor

        @state(range(10))
        def top(setting, position, add, after):
            "The count."
            return after.total

        @rule("house.no-five", on="add")
        def no_five(setting, position, add):
            "Nobody lands on five."
            return successor(setting, position, Add(add.number, False)).top != 5
        """
    rules = "def allowed(setting, position, add):\n    return True"
    edits = (
        "\n\nAction = Add",
        "\n    twice: bool\n\nAction = Add",
        "add.number <=",
        "add.number * (1 + add.twice) <=",
    )
    written = game(rules, *edits, house=house)
    assert listed(cli, written, 8) == ["add:1-no"]
