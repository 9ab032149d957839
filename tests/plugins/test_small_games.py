"""Games of a few lines and with no board, in which Python and the prover could easily part."""

import pytest

WORDS = """format = 1
game = "small"
colours = { red = "Red", blue = "Blue" }
rules = [{ id = "ok", title = "Allowed", statement = "Some actions are allowed." }]

[[readings]]
id = "way"
rule = "ok"
question = "Which way?"
values = [{ id = "a", meaning = "One way." }, { id = "b", meaning = "The other." }]
"""
HEAD = """from typing import Annotated, Literal, NamedTuple
from regelwerk.vocabulary import Bag, Between, Row, condition, remove_one
N = Annotated[int, Between(0, 3)]
Turn = Literal["red", "blue"]
"""
USUAL = {
    "class Position": "(NamedTuple):\n    n: N\n    turn: Turn",
    "class Go": "(NamedTuple):\n    n: N",
    "Action =": " Go",
    "def start": '(setting):\n    return Position(0, "red")',
    "def ok": "(setting, position, action):\n    return True",
    "def successor": "(setting, position, action):\n    return position._replace(n=action.n)",
    "def winner": "(setting, position):\n    return None",
}


@pytest.fixture
def small(tmp_path):
    """Writes a game from the parts in which it is unusual, and perhaps the body of one theorem."""

    def write(rules="", theorem="", before=""):
        folder = tmp_path / "small"
        folder.mkdir()
        usual = "".join(f"{head}{rest}\n" for head, rest in USUAL.items() if head not in rules)
        (folder / "rules.toml").write_text(WORDS)
        (folder / "rules.py").write_text(f"{HEAD}{rules}\n{usual}")
        if theorem:
            head = f"@theorem{'(when=premise)' * bool(before)}\ndef it(setting, position):"
            text = "from regelwerk.vocabulary import theorem\n"
            text += f'{before}\n{head}\n    "So."\n    return {theorem}\n'
            (folder / "theorems.py").write_text(text)
        return folder

    return write


def position(field, start, after="position"):
    return (
        f"class Position(NamedTuple):\n    {field}\n    turn: Turn\n"
        f'def start(setting):\n    return Position({start}, "red")\n'
        f"def successor(setting, position, action):\n    return {after}\n"
    )


def rule(body):
    return f"def ok(setting, position, action):\n    return {body}\n"


KINDS = "class Go(NamedTuple):\n    n: N\nclass Take(NamedTuple):\n    n: N\n"
MISTAKES = {
    "actions in a set": (
        KINDS + "Action = Go | Take\nBANNED = frozenset({Go(2), Take(2)})\n" + rule("action not in BANNED"),
        "has actions in a set",
    ),
    "a float": ("HALF = 4 / 2\n" + rule("action.n != HALF"), "only whole numbers"),
    "a subclass": (
        KINDS + "class Jump(Go):\n    pass\nAction = Go | Jump\n",
        "only classes are named tuples",
    ),
    "equal values of two types": (KINDS + position("last: Go | Take", "Go(0)"), "values that are equal"),
    "None in sorting": (
        position("row: Annotated[tuple[N | None, ...], Row(3)]", "(0, 0, 0)")
        + rule("len(sorted(position.row)) == 3"),
        "TypeError",
    ),
    "remove_one of a set": (
        position("some: frozenset[N]", "frozenset()") + rule("len(remove_one(position.some, 1)) < 9"),
        "for a set, use - and |",
    ),
    "a fault in is_chance": (
        "def is_chance(setting, position):\n    return (True, False)[position.n]\n",
        "IndexError",
    ),
    "a truth value for a number": (
        position("n: N", "0", "position._replace(n=action.n > 1)"),
        "is not from 0 to 3",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_nothing_is_proved_of_a_game_with_a_mistake(cli, small, mistake):
    rules, said = MISTAKES[mistake]
    outcome = cli("prove", small(rules), "--jobs", 1)
    assert (outcome.status, outcome.out, said in outcome.err) == (2, "", True), outcome.err


@pytest.mark.parametrize(
    ("theorem", "premise", "said"),
    [
        ("True", "(True, True)[position.n]", "IndexError"),
        ("position.n != 1", "(True, True)[position.n]", "IndexError"),
        ("position.n + 1", "", "True or False"),
    ],
)
def test_a_theorem_that_fails_to_answer_is_a_mistake(cli, small, theorem, premise, said):
    before = premise and f"def premise(setting, position):\n    return {premise}"
    outcome = cli("prove", small(rule("action.n != 1"), theorem, before), "--jobs", 1)
    assert (outcome.status, said in outcome.err) == (2, True), outcome.out


GUESTS = "class Guest(NamedTuple):\n    present: bool\n" + position(
    "guests: Annotated[tuple[Guest, ...], Bag(2)]", "()", "position._replace(guests=(Guest(False),))"
)
TERMS = position("t1: N\n    t2: N", "0, 0", "position._replace(t1=action.n, t2=action.n)")


@pytest.mark.parametrize(
    ("rules", "theorem"),
    [(GUESTS, "all(it.present for it in position.guests)"), (TERMS, "position.t1 + position.t2 < 6")],
)
def test_a_field_may_be_named_like_one_of_the_provers_own_unknowns(cli, small, rules, theorem):
    (found,) = cli("prove", small(rules, theorem), "it", "--jobs", 1, "--json").json["theorems"]
    assert (found["status"], len(found["counterexample"]["game"]["actions"])) == ("refuted", 1)


def test_compare_sees_who_throws_a_die(cli, small):
    folder = small('def is_chance(setting, position):\n    return setting.readings.way == "a"\n')
    assert cli("compare", folder, "default", "way=b", "--json").json["differ"] is True


def test_compare_does_not_rely_on_a_condition_that_play_breaks(cli, small):
    never_three = '@condition\ndef low(setting, position):\n    "Never three."\n    return position.n != 3\n'
    folder = small(never_three + rule('position.n != 3 or setting.readings.way == "a"'))
    assert cli("compare", folder, "default", "way=b", "--json").json["differ"] is not False


@pytest.mark.slow
def test_a_game_without_a_board_gets_a_site(cli, small, tmp_path):
    folder = small(rule('action.n != position.n or setting.readings.way == "b"'))
    assert cli("docs", "--game", folder, "--out", tmp_path / "site").status == 0
    assert "The action shown is go:0." in (tmp_path / "site/small/rules/index.html").read_text()


@pytest.mark.slow
def test_a_condition_that_play_breaks_refutes_stays_valid_under_that_name(cli, edited):
    condition = '''
        @condition
        def one_cross_at_most(setting, position):
            """There is one cross at most."""
            return len(position.crosses) <= 1
    '''
    imported = "from regelwerk.vocabulary import condition"
    folder = edited("noughts", "rules.py", "", imported, "rules.py", "", condition)
    (theorem,) = cli("prove", folder, "stays-valid", "--json").json["theorems"]
    assert (theorem["id"], theorem["status"]) == ("noughts.stays-valid", "refuted")
    assert "There is one cross at most." in theorem["reason"]
