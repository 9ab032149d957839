"""`conform` passes a port only if it has answered what it offers, and each rule was exercised."""

import json
import sys
from pathlib import Path

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT
from regelwerk_tools import conform
from regelwerk_tools.conformance import histories
from regelwerk_tools.conformance.engine import Engine
from regelwerk_tools.coverage import steering

pytestmark = pytest.mark.slow


def port(game, declines=lambda request: False, **options):
    engine = Engine([find_game(game)], **options)

    def answer(request):
        if request["op"] != "hello" and declines(request):
            return {"id": request["id"], "unsupported": "not written"}
        return engine.answer(json.dumps(request).encode())

    return answer


def on(*boards):
    return lambda request: request["board"]["name"] in boards


@pytest.mark.parametrize(
    ("declines", "board", "verdict"),
    [
        (lambda request: False, None, "passed"),
        (lambda request: not on("labyrinth")(request), None, "passed"),
        (lambda request: not on("mini")(request), None, "passed"),
        (lambda request: True, None, "incomplete"),
        (lambda request: request["op"] == "legal", None, "incomplete"),
        (lambda request: request.get("players") == 4, None, "incomplete"),
        (lambda request: on("mini")(request) and request["op"] == "start", None, "incomplete"),
        (on("moat"), "moat", "incomplete"),
    ],
)
def test_only_a_whole_board_may_be_left_out(declines, board, verdict):
    found = conform(regelwerk.load("diabolo", board=board), port("diabolo", declines))
    assert (found.verdict, found.conforms, found.failed) == (verdict, verdict == "passed", 0)


def test_a_reading_counts_only_if_it_is_asked_for():
    usual = port("dyade", lambda request: request["readings"]["arrival"] == "foot")
    assert conform(regelwerk.load("dyade"), usual).conforms
    assert conform(regelwerk.load("dyade", {"arrival": "foot"}), usual).verdict == "incomplete"


def test_the_command_says_incomplete_and_exits_with_3(cli, write):
    adapter = """
        import json, sys
        for line in sys.stdin:
            request = json.loads(line)
            said = {"protocol": 1, "games": ["dyade"]} if request["op"] == "hello" else {"unsupported": "no"}
            print(json.dumps({"id": request["id"], **said}), flush=True)
        """
    outcome = cli("conform", "--junit", "out.xml", "--", sys.executable, write("port.py", adapter))
    assert (outcome.status, outcome.out.splitlines()[-1].partition(":")[0]) == (3, "INCOMPLETE")
    assert '<error message="The port declined' in Path("out.xml").read_text()


def test_a_game_that_hello_leaves_out_is_no_gap(cli):
    outcome = cli(
        "conform", "--json", "--", sys.executable, "-m", "regelwerk_tools", "engine", "--game", "dyade"
    )
    assert (outcome.status, outcome.json["conforms"], outcome.json["skipped"] > 0) == (0, True, True)


@pytest.mark.parametrize(
    ("refused", "verdict"),
    [
        ("position.heap == 6 and position.turn == 'blue'", "incomplete"),
        ("take.count > position.heap", "passed"),
    ],
    ids=["only where no game gets", "never"],
)
def test_a_rule_must_be_exercised_unless_it_is_proved_never_to_apply(heap, write, refused, verdict):
    rule = f"""
        from regelwerk.heap.vocabulary import rule

        @rule("house.rare", on="take")
        def rare(setting, position, take):
            return not ({refused})
        """
    folder, file = heap(), write("rare.py", rule)
    found = conform(
        regelwerk.load(folder, house_rules=file), port(folder, house_rules=[file], positions=False)
    )
    assert found.verdict == verdict
    assert found.data["incomplete"] == (
        ("No check exercised house.rare.",) if verdict == "incomplete" else ()
    )


def test_a_rule_that_acts_only_under_another_reading_does_not_count(heap):
    folder = heap(
        *(
            "turn=OTHER[position.turn])",
            "turn=position.turn if again(setting, take) else OTHER[position.turn])",
        ),
        *("", "def again(setting, take):\n    return setting.readings.pair == 'again' and take.count == 2"),
        words="""
        [[readings]]
        id = "pair"
        rule = "again"
        question = "Does a pair earn another turn?"
        values = [{ id = "no", meaning = "No." }, { id = "again", meaning = "Yes." }]
        """,
    )
    words = Path(folder, "rules.toml")
    again = 'rules = [{ id = "again", title = "Again", statement = "So.", refuses = false }, '
    words.write_text(words.read_text().replace("rules = [", again))
    found = conform(regelwerk.load(folder), port(folder, positions=False))
    assert (found.verdict, found.data["unreached"]["heap"]) == ("passed", ("heap.again",))


@pytest.mark.long
def test_a_rule_that_few_games_reach_is_searched_for():
    dyade = regelwerk.load("dyade")
    assert conform(dyade, port("dyade", positions=False)).verdict == "passed"
    lax = port("dyade", positions=False, without=["dyade.gold-supply"])
    assert conform(dyade, lax).verdict == "failed"


def test_a_rule_that_only_an_action_beyond_the_types_breaks_is_reached(monkeypatch):
    """No square of Dyade's type is off the board, but one in a scenario is."""
    monkeypatch.setattr(histories, "USUAL_GAMES", 1)
    monkeypatch.setattr(steering, "observable_rules", lambda rules: ["dyade.board"])
    assert conform(regelwerk.load("dyade"), port("dyade", positions=False)).verdict == "passed"


def test_a_port_of_another_game_gets_no_advice_on_readings(cli):
    outcome = cli(
        "conform",
        "--game",
        "dyade",
        "--",
        sys.executable,
        "-m",
        "regelwerk_tools",
        "engine",
        "--game",
        "diabolo",
    )
    assert (outcome.status, "--identify" in outcome.out) == (1, False)


def test_a_game_that_is_named_needs_its_vectors(cli, heap):
    assert cli("vectors", "out", "--game", heap()).status == 0
    outcome = cli("conform", "--game", heap(), "--game", "dyade", "--vectors", "out", "--", "false")
    assert (outcome.status, "holds no dyade.json" in outcome.err) == (2, True)


SHIPPED = ["dyade", "diabolo", *(ROOT / "examples" / it for it in ("noughts", "race", "morris"))]
SHIPPED += sorted((ROOT / "examples/editions").iterdir())


@pytest.mark.long
@pytest.mark.parametrize("positions", [True, False])
@pytest.mark.parametrize("game", SHIPPED, ids=lambda game: getattr(game, "name", game))
def test_all_that_we_ship_passes(game, positions):
    found = conform(regelwerk.load(game), port(game, positions=positions))
    assert (found.verdict, found.data["incomplete"]) == ("passed", ())
