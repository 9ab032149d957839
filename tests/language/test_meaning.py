"""What rules mean where Python leaves it open, in play, in a proof and in JavaScript."""

import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import regelwerk

pytestmark = pytest.mark.slow

ENDLESS = {
    'while mark.square == "c3":': "pass",
    "for square in todo:": 'if mark.square == "c3":\n            todo.append(square)',
    "for at, square in enumerate(todo):": 'todo.extend([square] if mark.square == "c3" else [])',
}


def in_node(cli, folder, script, *options):
    assert cli("export", folder, "--js", "rules.mjs", *options).status == 0
    script = f'import {{ load }} from "./rules.mjs"; const game = load(); {script}'
    return subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True)


@pytest.mark.parametrize("head", ENDLESS)
def test_a_loop_without_end_is_an_error_with_its_line(cli, edited, head):
    loop = f"todo = [mark.square]\n    {head}\n        {ENDLESS[head]}\n    return mark.square not in"
    folder = edited("noughts", "rules.py", "return mark.square not in", loop)
    line = (folder / "rules.py").read_text().splitlines().index(f"    {head}") + 1
    outcome = cli("moves", folder)
    assert outcome.status == 2
    assert f"line {line}" in outcome.err and "has not ended" in outcome.err and "crosses=-" in outcome.err
    assert cli("prove", folder, "start-valid", "never-faults", "--jobs", 1).status == 2
    ran = in_node(cli, folder, "game.legalActions(game.start);")
    assert f"line {line}" in ran.stderr and "has not ended" in ran.stderr


def test_a_loop_goes_through_a_set_in_sorted_order(cli, edited):
    first_free = """for square in set(PLACES):
        if square not in marked(position):
            return mark.square == square
    return False"""
    folder = edited("noughts", "rules.py", "return mark.square not in marked(position)", first_free)
    for seed in "123":
        command = [sys.executable, "-m", "regelwerk_tools", "moves", folder, "a1", "--json"]
        ran = subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        assert json.loads(ran.stdout)["actions"] == ["a2"]
    ran = in_node(cli, folder, "console.log(...game.legalActions(game.start).map(game.formatAction));")
    assert ran.stdout == "a1\n", ran.stderr


def test_an_annotation_means_what_its_names_mean_on_its_line(edited):
    game = regelwerk.load(edited("noughts", "rules.py", "", 'Square = Literal["a1"]'))
    assert len(game.legal_actions(game.start())) == 9


def test_values_may_differ_in_case_alone(edited):
    folder = edited(
        "noughts",
        *(
            "rules.py",
            'turn: Literal["cross", "nought"]',
            'turn: Literal["cross", "nought"]\n    king: King = "k"',
        ),
        *("rules.py", "class Position", 'King = Literal["k", "K"]\n\n\nclass Position'),
    )
    game = regelwerk.load(folder)
    for king in "kK":
        position = game.parse_position(f"CROSSES=A1 noughts=- turn=Nought king={king}")
        assert game.format_position(position) == f"crosses=a1 noughts=- turn=nought king={king}"


def test_a_condition_of_house_rules_is_assumed_and_proved(cli, edited):
    folder = edited("noughts")
    counted = """
        from regelwerk.noughts.vocabulary import claim, condition, marked, state

        @state(range(10))
        def made(setting, position, mark, after):
            "How many marks were made."
            return position.made + 1

        @condition
        def made_is_right(setting, position):
            "The count is that of the marks."
            return position.made == len(marked(position))
        """
    Path("counted.py").write_text(dedent(counted))
    options = (folder, "--house-rules", "counted.py")
    assert cli("prove", *options, "--jobs", 1).status == 0
    typed = cli("moves", *options, "--position", "crosses=a1 noughts=- turn=nought made=3")
    assert typed.status == 2 and "The count is that of the marks" in typed.err
    Path("counted.py").write_text(dedent(counted).replace("position.made + 1", "1"))
    assert cli("prove", *options, "--jobs", 1).status == 1


def test_a_method_may_loop_over_a_set_and_use_another_method(cli, edited):
    methods = """turn: Literal["cross", "nought"]

    @property
    def taken(self):
        return self.crosses | self.noughts

    def is_free(self, square):
        return all(it != square for it in self.taken)
"""
    folder = edited(
        "noughts",
        *("rules.py", 'turn: Literal["cross", "nought"]\n', methods),
        *("rules.py", "mark.square not in marked(position)", "position.is_free(mark.square)"),
    )
    assert cli("check", folder, "b2", "a1").status == 0
    assert cli("check", folder, "b2", "b2").status == 1


LAST_SQUARE = {
    "a rule that asks about its own kind": "can_move(setting, position)",
    "a rule that fails": "LINES[8] == ()",
}


@pytest.mark.parametrize("case", LAST_SQUARE)
def test_a_search_for_a_move_ends_at_the_first_in_python_and_in_javascript(cli, edited, case):
    rule = f'return (mark.square != "c3" or {LAST_SQUARE[case]}) and mark.square not in'
    folder = edited(
        "noughts",
        *("rules.py", "return mark.square not in", rule),
        *("rules.py", "from regelwerk.vocabulary import", "from regelwerk.vocabulary import can_move,"),
        *("rules.py", "len(marked(position)) == len(PLACES)", "not can_move(setting, position)"),
    )
    game = regelwerk.load(folder)
    assert not game.is_draw(game.start())
    assert in_node(cli, folder, "console.log(game.ending(game.start).draw);").stdout == "false\n"


COMPULSORY = """
from regelwerk.{game}.vocabulary import *

def is_wanted(setting, position, move):
    return {wanted}

@rule("house.compulsory", on="{kind}")
def compulsory(setting, position, move):
    "Whoever can make a wanted move must."
    return is_wanted(setting, position, move) or not any_move(setting, position, is_wanted)
"""
CORNER = {"game": "othello", "kind": "place", "wanted": 'isinstance(move, Place) and move.square == "a1"'}
NO_RUN = {"game": "race", "kind": "run", "wanted": "isinstance(move, Pass)"}


@pytest.mark.parametrize(
    ("rule", "position", "legal"),
    [
        (CORNER, "black=c3,d5,e4 white=b2,d4,e5 turn=black", "a1"),
        (CORNER, "black=d5,e4 white=d4,e5 turn=black", "d3 c4 f5 e6"),
        (CORNER, "black=b1 white=a1,d4,d5,e4,e5 turn=black", "pass"),
        (NO_RUN, "runners=0,0,-,- turn=red pips=2", "run"),
        (NO_RUN, "runners=11,0,-,- turn=red pips=2", "pass"),
    ],
)
def test_any_move_sees_a_pass_as_the_earlier_rules_do(cli, edited, rule, position, legal):
    folder = edited(rule["game"])
    Path("house.py").write_text(COMPULSORY.format(**rule))
    listed = cli("moves", folder, "--house-rules", "house.py", "--position", position, "--json")
    assert listed.json["actions"] == legal.split()
    script = f'console.log(...game.legalActions(game.parsePosition("{position}")).map(game.formatAction));'
    assert in_node(cli, folder, script, "--house-rules", "house.py").stdout == f"{legal}\n"


def test_a_rule_that_asks_any_move_about_a_pass_is_proved_to_leave_an_action(cli, edited):
    folder = edited("race")
    Path("house.py").write_text(COMPULSORY.format(**NO_RUN))
    assert cli("prove", folder, "never-stuck", "--house-rules", "house.py").status == 0
