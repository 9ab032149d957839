"""Ports with one rare fault each, against the vectors of rules that nobody has tuned them to."""

import json
import shutil
import sys
from pathlib import Path
from textwrap import dedent

import pytest

import regelwerk
from regelwerk.game.edition import edition_of
from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT
from regelwerk_tools import conform, vectors
from regelwerk_tools.conformance import runner
from regelwerk_tools.conformance.engine import Engine
from regelwerk_tools.faults.planting import Fault, Planter
from regelwerk_tools.suites import budget
from regelwerk_tools.suites.exposing import Case, Question
from regelwerk_tools.suites.generate import generate
from regelwerk_tools.suites.oracle import Oracle

pytestmark = pytest.mark.slow

ENGINE = ("--", sys.executable, "-m", "regelwerk_tools", "engine", "--game")
DRAW_FIRST = "    if is_draw(setting, position):\n        return None\n    last = OTHER"


@pytest.fixture
def with_the_solver(monkeypatch):
    monkeypatch.setattr(budget, "USUAL", budget.USUAL._replace(queries=300))


@pytest.fixture
def vectors_alone(monkeypatch):
    monkeypatch.setattr(runner, "MOST_GAMES", 0)


def port_of(game):
    engine = Engine([game], {})
    return lambda request: engine.answer(json.dumps(request).encode())


@pytest.mark.usefixtures("with_the_solver", "vectors_alone")
@pytest.mark.parametrize(
    "edit",
    [
        ("    last = OTHER", DRAW_FIRST),
        ("for line in LINES)", 'for line in LINES if line != ("c1", "c2", "c3"))'),
        ("for line in LINES)", "for line in LINES[:-1])"),
    ],
    ids=["a line on the last square is a draw", "the last file", "the last line"],
)
def test_a_rare_fault_of_noughts_fails(cli, edited, edit):
    outcome = cli(
        "conform", "--game", ROOT / "examples/noughts", *ENGINE, edited("noughts", "rules.py", *edit)
    )
    assert outcome.status == 1


@pytest.mark.usefixtures("vectors_alone")
def test_a_port_that_never_reads_the_state_fails(cli, tmp_path):
    family = ROOT / "examples/editions/family"
    port = shutil.copytree(family, tmp_path / "port", ignore=shutil.ignore_patterns("scenarios.toml"))
    rule = port / "six_throws_again.py"
    assert " or position.six" in rule.read_text()
    rule.write_text(rule.read_text().replace(" or position.six", ""))
    assert cli("conform", "--game", family, "--fail-fast", *ENGINE, port).status == 1


@pytest.mark.usefixtures("with_the_solver")
def test_the_solver_exposes_what_play_does_not_meet(edited):
    """No game has five noughts and no cross, but no condition says so."""
    rare = "len(position.noughts) == 5 and not position.crosses and 'b2' not in position.noughts"
    game = edited(
        "noughts", "rules.py", "return mark.square not in", f"return not ({rare}) and mark.square not in"
    )
    suite = vectors(regelwerk.load(game))
    assert suite["strength"]["left"] == []
    refused = [it["position"] for it in suite["vectors"] if it.get("illegal") == "noughts.free-square"]
    assert any(it.startswith("crosses=- ") and it.count(",") == 4 for it in refused)


@pytest.mark.usefixtures("with_the_solver", "vectors_alone")
def test_what_play_reaches_is_asked_though_it_breaks_a_waived_condition(edited):
    """A cross may cover one nought, so games reach a square with both marks. None reaches five."""
    rules = """
        from regelwerk.noughts.vocabulary import marked

        FORMAT = 2

        def free_square(setting, position, mark):
            "Cross may cover one nought."
            both = position.crosses & position.noughts
            if len(both) == 5:
                return mark.square == "b2"
            if position.turn == "cross" and not both:
                return mark.square not in position.crosses
            return mark.square not in marked(position)
        """
    folder = edited("noughts")
    Path("cover.py").write_text(dedent(rules))
    game = regelwerk.load(folder, house_rules="cover.py")
    states = [game.parse_position(it["position"]) for it in vectors(game)["vectors"]]
    assert {len(it.crosses & it.noughts) for it in states} == {0, 1}
    assert conform(game, port_of(edition_of(game))).verdict == "passed"


def test_a_condition_that_play_breaks_is_named(cli, edited):
    few = """
        @condition
        def few(setting, position):
            "Cross has at most three marks."
            return len(position.crosses) < 4
        """
    (folder := edited("noughts", "rules.py", "", few)).joinpath("scenarios.toml").unlink()
    outcome = cli("vectors", "out", "--game", folder)
    assert outcome.status == 2
    assert "the condition few" in outcome.err and "crosses=" in outcome.err


def test_what_is_left_is_named_with_its_line(cli, edited):
    """The tests' budget has no solver, so a fault that changes nothing is left."""
    game = edited("noughts", "rules.py", "== len(PLACES)", ">= len(PLACES)")
    line = (
        (game / "rules.py").read_text().splitlines().index("    return len(marked(position)) >= len(PLACES)")
    )
    strength = cli("vectors", "out", "--game", game, "--json").json["strength"]["noughts"]
    assert strength["planted"] == strength["exposed"] + len(strength["left"])
    assert strength["left"] and all(it["file"] == "rules.py" for it in strength["left"])
    assert line + 1 not in [
        it["line"] for it in strength["left"] if "-> len(marked(position)) >" in it["change"]
    ]
    assert f"{len(strength['left'])} are left" in " ".join(
        cli("conform", "--game", game, *ENGINE, game).out.split()
    )


def test_the_generator_stops_when_its_time_is_spent(cli, edited, monkeypatch):
    monkeypatch.setattr(budget, "USUAL", budget.Budget(seconds=0))
    outcome = cli("vectors", "out", "--game", edited("race"), "--json")
    strength = outcome.json["strength"]["race"]
    assert (strength["exposed"], len(strength["left"])) == (0, strength["planted"])
    assert "ran out" in outcome.err


def test_whole_games_find_what_no_vector_asks(monkeypatch):
    """The port forgets the turn whenever no vector has asked that very question."""
    monkeypatch.setattr(runner, "QUESTIONS", 2000)
    game = regelwerk.load(ROOT / "examples/noughts")
    asked = {it["position"] for it in vectors(game)["vectors"]}
    asked |= {ply["result"] for it in vectors(game)["vectors"] for ply in it.get("plies", ())}
    right = port_of(game.plugin)

    def port(request):
        answer = right(request)
        if request["op"] == "apply" and "position" in answer and request["position"] not in asked:
            return answer | {"position": request["position"]}
        return answer

    assert conform(game, right).conforms
    assert [it["rule"] for it in conform(game, port).failures] == ["noughts.effect"]


def test_a_port_that_reports_its_position_is_told_of_the_first_wrong_effect():
    game = regelwerk.load(ROOT / "examples/noughts")

    def port(request):
        if request["op"] == "hello":
            return {"protocol": 1, "name": "port", "games": ["noughts"], "positions": False}
        state = game.start()
        for text in request["history"]:
            state = game.apply(state, game.parse_action(text))
        position = game.format_position(state).replace("crosses=b2 ", "crosses=- ")
        actions = [*map(game.format_action, game.legal_actions(state))]
        return {
            "actions": actions,
            "position": position,
            "winner": game.winner(state),
            "draw": game.is_draw(state),
        }

    first = conform(game, port).data["differences"][0]
    assert (first["rule"], first["history"]) == ("noughts.effect", ("b2",))


def test_an_exported_suite_needs_nothing_else(cli, edited):
    right = edited("race")
    assert cli("vectors", "suite", "--game", right).status == 0
    assert cli("export", right, "--js", "right.mjs").status == 0
    assert cli("export", right, "--without", "exact-throw", "--js", "wrong.mjs").status == 0
    page, spec = Path("suite/race.md").read_text(), regelwerk.load(right).spec
    assert all(it.statement["en"] in page for it in spec.rules.values())
    assert "`runners=`" in page and "`throw:{pips}`" in page
    shutil.rmtree(right)
    assert cli("conform", "--vectors", "suite", "--", "node", "right.mjs").status == 0
    failed = cli("conform", "--vectors", "suite", "--", "node", "wrong.mjs")
    assert failed.status == 1 and "FAILED race.exact-throw" in failed.out


def test_a_rule_that_no_test_exercises_makes_it_incomplete(cli, edited):
    """It refuses only in a position that no game reaches."""
    rule = """
        def odd(setting, position, mark):
            return position.crosses != {"a1", "a3", "c1", "c3"} or bool(position.noughts)
        """
    words = '[[rules]]\nid = "odd"\ntitle = "Odd"\nstatement = "No mark joins four lone crosses."'
    game = edited("noughts", "rules.py", "", dedent(rule), "rules.toml", "", words)
    outcome = cli("test", game, "--json")
    assert (outcome.status, outcome.json["unexercised_rules"]) == (3, ["noughts.odd"])


PAIRS = """
from typing import Annotated, Literal, NamedTuple

from regelwerk.vocabulary import Between

Count = Annotated[int, Between(0, 9)]
POSITION_KEYS = ("pair",)


class Position(NamedTuple):
    low: Count
    high: Count
    turn: Literal["white", "black"]


class Raise(NamedTuple):
    pass


Action = Raise


def read_position(setting, values):
    return Position(*sorted(int(it) for it in values["pair"].split(",")), "white")


def write_position(setting, position):
    return {"pair": f"{position.low},{position.high}"}


def start(setting):
    return Position(0, 1, "white")


def in_order(setting, position, action):
    return position.low <= position.high


def successor(setting, position, action):
    return position._replace(high=min(position.high + 1, 9))


def winner(setting, position):
    return "white" if position.high == 9 else None
"""


def test_no_vector_is_about_a_position_that_the_notation_cannot_write(tmp_path, with_the_solver):
    """This notation sorts its pair, so `in-order` allows every action in a position that can be typed."""
    (tmp_path / "rules.py").write_text(PAIRS)
    (tmp_path / "notation.py").write_text("")
    (tmp_path / "rules.toml").write_text(
        'format = 1\ngame = "pairs"\nfiles = ["notation.py"]\n'
        'colours = { white = "White", black = "Black" }\n'
        '[[rules]]\nid = "in-order"\ntitle = "In order"\nstatement = "The pair is in order."\n'
    )
    game, suite = regelwerk.load(tmp_path), generate(find_game(tmp_path))
    assert {it.illegal for it in suite.vectors} <= {None, "pairs.end"}
    assert all(game.format_position(game.parse_position(it.position)) == it.position for it in suite.vectors)
    assert any("in_order" in it.change for it in suite.strength.left)


def test_a_fault_that_only_our_own_checks_would_stop_is_not_called_exposed(edited):
    """A port need not sort a bag, since its positions are compared by what they mean."""
    game = edited(
        "noughts",
        *("rules.py", "from regelwerk.vocabulary import ", "from regelwerk.vocabulary import Bag, Between, "),
        *("rules.py", "from typing import ", "from typing import Annotated, "),
        *(
            "rules.py",
            "\n\n\nclass Mark",
            "\n    bag: Annotated[tuple[Annotated[int, Between(1, 2)], ...], Bag(2)] = ()\n\n\nclass Mark",
        ),
        *("rules.py", "def successor(", "def marked_in("),
        *(
            "rules.py",
            "",
            """
            def successor(setting, position, mark):
                return marked_in(setting, position, mark)._replace(bag=(1, 2))
        """,
        ),
    )
    planter = Planter(regelwerk.load(game).rules)
    right = planter.rules.written["successor"]
    fault = Fault((right,), 1, "", written={"successor": lambda *it: right(*it)._replace(bag=(2, 1))})
    loaded = regelwerk.load(game)
    question = Question(Oracle(loaded, None), {}, loaded.start(), loaded.parse_action("b2"))
    assert Case(question, loaded.setting).exposing(planter.code(fault)) is None
    fault = fault._replace(written={"successor": lambda *it: right(*it)._replace(bag=(2, 3))})
    assert Case(question, loaded.setting).exposing(planter.code(fault)) == question
