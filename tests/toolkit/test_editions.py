"""An edition, from its file to proofs, vectors and the Python API."""

import json
import re
import shutil

import pytest

import regelwerk
from regelwerk.shipped import ROOT
from regelwerk_tools import compare, conform, prove, vectors

pytestmark = pytest.mark.usefixtures("shared_proofs")

FAMILY, TOURNAMENT = (ROOT / "examples" / "editions" / name for name in ("family", "tournament"))
HEAD = 'format = 1\nname = "club"\ngame = "diabolo"\n'
NO_MIDDLE = """from regelwerk.noughts.vocabulary import rule

@rule("house.no-middle", on="mark")
def no_middle(setting, position, mark):
    "The middle stays empty."
    return mark.square != "b2"
"""
STUCK = """from regelwerk.dyade.vocabulary import rule

@rule("house.silver-only", on=("move", "pass"))
def silver_only(setting, position, move):
    return position.turn == "silver"
"""


@pytest.fixture
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(ROOT / "examples" / "house_rules", tmp_path / "my club")

    def write(text, head=HEAD, encoding="utf-8"):
        (folder / "edition.toml").write_text(head + text, encoding=encoding)
        return folder

    return write


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('house_rule = ["a.py"]', "house-rules"),
        ('house-rules = ["gone.py"]', "gone.py"),
        ("house-rules = [1]", "list of texts"),
        ('readings = { turning = "bent" }', "straight"),
        ('board = "maxi"', "maxi"),
        ('scenarios = "gone.toml"', "gone.toml"),
        ("title = 3", "title"),
    ],
)
def test_a_mistake_in_the_file_is_named(cli, club, text, said):
    outcome = cli("moves", club(text))
    assert outcome.status == 2
    assert said in outcome.err


def test_an_edition_needs_a_known_format_and_a_name_of_its_own(cli, club):
    assert "format" in cli("moves", club("", HEAD.replace("1", "2"))).err
    assert "another name" in cli("moves", club("", HEAD.replace("club", "diabolo"))).err


def test_what_an_edition_names_is_settled(cli, club):
    folder = club('board = "mini"\nreadings = { turning = "straight" }', encoding="utf-16")
    assert cli("check", folder, "--position", "red=a2 orange=start", "roll:2", "a2-b2-b3").status == 1
    assert cli("moves", folder, "--reading", "turning=free").status == 2
    assert cli("moves", folder, "--board", "moat").status == 2
    assert cli("moves", folder, "--reading", "move-duty=may").status == 0


def test_a_record_names_its_edition_and_never_loads_it(cli, club, tmp_path):
    folder = club('house-rules = "eight_faces.py"')
    (tmp_path / "game.txt").write_text("game: club\nposition: red=a1 orange=start\nroll:8\n")
    assert cli("check", "game.txt", "--game", folder).status == 0
    refused = cli("check", "game.txt")
    assert refused.status == 2
    assert "--game" in refused.err


def test_a_new_edition_plays_as_its_game(cli, tmp_path):
    assert cli("new", tmp_path / "club", "--edition-of", "dyade").status == 0
    assert cli("perft", tmp_path / "club", 2).out == cli("perft", "dyade", 2).out


def test_the_board_check_answers_only_where_its_argument_holds(cli, club):
    assert cli("board", club('board = "mini"')).status == 0
    assert cli("board", FAMILY).status == 3
    assert cli("board", club('house-rules = "back_one_ring.py"')).status == 2


@pytest.mark.slow
def test_a_theorem_that_is_given_up_must_be_refuted(cli, club):
    broken, kept = 'board = "mini"\nhouse-rules = "jump_with_six.py"\n', 'board = "mini"\n'
    listed, theorem = 'gives-up = ["no-barrier-jumping"]', "no-barrier-jumping"
    assert cli("prove", club(broken), theorem).status == 1
    given_up = cli("prove", club(broken + listed), theorem, "--json")
    assert given_up.status == 0
    assert [(it["status"], it["given_up"]) for it in given_up.json["theorems"]] == [("refuted", True)]
    assert cli("prove", club(kept + listed), theorem).status == 1
    assert cli("prove", club(kept + 'gives-up = ["no-such"]'), theorem).status == 2


@pytest.mark.slow
def test_rules_under_which_a_game_gets_stuck_are_reported(cli, tmp_path):
    (tmp_path / "stuck.py").write_text(STUCK)
    house = ("--house-rules", tmp_path / "stuck.py")
    assert cli("prove", "dyade", "never-stuck", *house, "--json").json["theorems"][0]["status"] == "refuted"
    assert "stuck" in cli("moves", "dyade", "a3-c5", *house).out
    failures = cli("test", "dyade", "--examples", 2, *house, "--json").json["failures"]
    assert "never-stuck" in [it["id"] for it in failures]


@pytest.mark.slow
def test_the_api_gives_values_and_prints_nothing(capsys):
    usual = regelwerk.load("diabolo", board="mini")
    game = regelwerk.load(
        "diabolo", board="mini", house_rules=[ROOT / "examples/house_rules/jump_with_six.py"]
    )
    (proof,) = prove(game, ["no-barrier-jumping"])
    assert (proof.status, "<svg" in proof._repr_html_()) == ("refuted", True)
    difference = compare(usual, game)
    assert (difference.differ, difference.witness["right"]["legal"]) == (True, True)
    assert "<svg" in difference._repr_html_()
    with pytest.raises(TypeError):
        difference.witness["kind"] = "outcome"
    with pytest.raises(regelwerk.BadInput, match="different games"):
        compare(usual, regelwerk.load("dyade"))
    assert capsys.readouterr() == ("", "")


@pytest.mark.slow
def test_a_function_can_stand_for_a_port():
    game = regelwerk.load(ROOT / "examples" / "noughts")

    def never_ends(request):
        if request["op"] == "hello":
            return {
                "id": request["id"],
                "protocol": 1,
                "name": "mine",
                "games": ["noughts"],
                "positions": False,
            }
        state = game.start()
        for action in request["history"]:
            state = game.apply(state, game.parse_action(action))
        actions = [*map(game.format_action, game.legal_actions(state))]
        return {"id": request["id"], "actions": actions, "winner": None}

    result = conform(game, never_ends)
    assert (result.conforms, result.failed > 0) == (False, True)
    assert "does not conform" in result._repr_html_()


def test_the_vectors_of_a_shipped_game_are_its_file():
    assert vectors(regelwerk.load("dyade")) == json.loads(
        (ROOT / "spec/vectors/dyade.json").read_text("utf-8")
    )


@pytest.mark.slow
def test_an_editions_site_marks_what_differs_and_what_is_settled(cli, club, tmp_path):
    head = HEAD.replace('"diabolo"', f"'{ROOT / 'examples' / 'noughts'}'")
    folder = club('readings = { line = "wins" }\nhouse-rules = "no_middle.py"', head)
    (folder / "no_middle.py").write_text(NO_MIDDLE)
    assert cli("docs", "--game", folder, "--out", "site").status == 0
    pages = {file.parent.name: file.read_text() for file in tmp_path.glob("site/**/index.html")}
    assert all(it in pages["rules"] for it in ("The middle stays empty.", "house rule", "house.no-middle"))
    assert "This edition settles the question." in pages["questions"]
    # With only the middle free, nobody can move.
    assert re.search(r'verdict no">Refuted[^\n]*A game that is not over has a legal action', pages["proved"])
