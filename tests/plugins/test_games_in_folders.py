"""A game in a folder, or installed from another package, with no change to our code."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import regelwerk
from regelwerk.game.manifest import PartName
from regelwerk.game.registry import find_game
from regelwerk.records.records import format_record
from regelwerk.shipped import ROOT

RACE, NOUGHTS = ROOT / "examples/race", ROOT / "examples/noughts"


def run(*arguments, **options):
    command = [sys.executable, "-m", "regelwerk_tools", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_rules_moves_and_perft(cli):
    rules = cli("rules", NOUGHTS, "--json").json["rules"]
    assert [rule["id"] for rule in rules] == ["noughts.start", "noughts.free-square", "noughts.end"]
    assert "Marking a square" in cli("rules", NOUGHTS, "--lang", "de").out
    typed = " Noughts = B1,b2, c2,a3  crosses=a1,c1,a2 TURN=cross"
    assert cli("moves", NOUGHTS, "--position", typed, "--json").json["actions"] == ["b3", "c3"]
    # Of the 9 · 8 · 7 · 6 · 5 games of five marks, 1,440 are won, and the others go on in four ways.
    assert cli("perft", NOUGHTS, 6).out == f"{(15120 - 1440) * 4}\n"
    assert cli("perft", NOUGHTS, 2, "--without", "free-square").out == "81\n"


def test_check_names_the_rule_and_follows_the_readings(cli):
    game = ("a1", "a2", "b1", "b2", "c1")
    assert cli("check", NOUGHTS, *game, "--json").json["winner"] == "cross"
    assert cli("check", NOUGHTS, *game, "--reading", "line=loses", "--json").json["winner"] == "nought"
    for actions, rule in ((["a1", "a1"], "free-square"), ([*game, "a1"], "end")):
        refused = cli("check", NOUGHTS, *actions, "--json")
        assert (refused.status, refused.json["refused"]["rule"]) == (1, f"noughts.{rule}")


def test_a_full_board_is_a_draw_unless_its_last_mark_wins(cli):
    drawn, won = "a1 b1 c1 b2 a2 c2 b3 a3 c3", "a1 b1 c1 a2 b2 c2 b3 a3 c3"
    assert "The game is drawn." in cli("check", NOUGHTS, drawn).out
    for game, ending in ((drawn, [None, True]), (won, ["cross", False])):
        said = cli("moves", NOUGHTS, game, "--json").json
        assert [said["winner"], said["draw"], said["actions"]] == [*ending, []]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["jump"], "'jump' is no action like throw:PIPS or run or pass"),
        (["throw:7"], "pips is a number from 1 to 6, not '7'"),
        (["--position", "runners=3,3,-,- turn=red"], "Only the start holds more than one runner."),
        (["--position", "runners=0,0,-,- turn=blue"], "include the one on turn"),
        (["--position", "runners=0,-,0,- turn=red"], "ones that play together"),
        (["--position", "runners=0,0 turn=red"], "runners has 4 items"),
        (["--position", "runners=0,13,-,- turn=red"], "from 0 to 12, not '13'"),
        (["--position", "turn=red"], "the position lacks runners="),
        (["--players", "5"], "Race is for 2, 3 or 4 players"),
        (["--first", "blue"], "blue cannot start"),
        (["--board", "mini"], "Race has one board"),
        (["--house-rules", ROOT / "examples/house_rules/safe_bridges.py"], "is for another game"),
    ],
)
def test_bad_input(cli, arguments, message):
    outcome = cli("moves", RACE, *arguments)
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_kinds_of_action_with_equal_fields_are_not_equal():
    game = regelwerk.load(ROOT / "examples/morris")
    place, remove = game.parse_action("d2"), game.parse_action("xd2")
    assert place != remove
    assert len({place, remove, game.parse_action("D2")}) == 2


def test_a_record_is_written_and_checked(cli, tmp_path):
    game = pickle.loads(pickle.dumps(regelwerk.load(RACE, players=3, first="blue")))
    record = tmp_path / "game.txt"
    actions = [game.parse_action(text) for text in ("throw:3", "run", "throw:3", "run")]
    record.write_text(format_record(game, game.start(), actions))
    assert (
        cli("check", record, "--game", RACE, "--json").json["position"] == "runners=3,0,0,- turn=green pips=-"
    )
    # An action may look like a header, and is never taken for a title.
    record.write_text("game: race\nthrow:2 run")
    assert cli("check", record, "--game", RACE, "--json").json["played"] == 2
    record.write_text("throw:2\ngame: race\nrun")
    assert cli("check", record, "--game", RACE).status == 2


def test_only_a_person_names_a_folder(cli, edited):
    folder = edited("noughts", "rules.py", "", "RAN = open('ran', 'w')").rename("noughts")
    for name in ("noughts", "./noughts", folder.resolve()):
        Path("game.txt").write_text(f"game: {name}\na1")
        assert "add --game FOLDER" in cli("check", "game.txt").err
        request = json.dumps({"id": 1, "op": "start", "game": str(name)})
        assert "unsupported" in json.loads(run("engine", input=request).stdout)
    assert "--game names race" in cli("check", "game.txt", "--game", RACE).err
    assert not Path("ran").exists()


def test_the_engine_plays_folders():
    won = ["a1", "a2", "b1", "b2", "c1"]
    requests = [
        {"op": "hello"},
        {"op": "start", "game": "race", "first": "green"},
        {"op": "legal", "game": "noughts", "history": won, "readings": {"line": "loses"}},
        {"op": "legal", "game": "noughts", "history": ["a1", "a1"]},
        {"op": "apply", "game": "race", "position": "runners=9,0,-,- turn=red pips=4", "action": "run"},
    ]
    lines = "".join(json.dumps({"id": 1, **request}) + "\n" for request in requests)
    answers = run("engine", "--game", NOUGHTS, "--game", RACE, "--players", "3", input=lines).stdout
    hello, start, legal, error, refused = map(json.loads, answers.splitlines())
    assert hello == {"id": 1, "protocol": 1, "name": "regelwerk", "games": ["noughts", "race"]}
    assert start == {"id": 1, "position": "runners=0,0,0,- turn=green pips=-"}
    assert legal == {"id": 1, "actions": [], "winner": "nought", "draw": False}
    assert error["error"].startswith("action 2 of the history: a1 is illegal")
    assert refused == {"id": 1, "illegal": "race.exact-throw"}


def test_a_rule_may_rely_on_those_before_it(cli, edited):
    """The fast list asks `odd` about a7, which no legal move reaches, so that in order it is never asked."""
    rule = '[[rules]]\nid = "odd"\ntitle = "Odd"\nstatement = "It fails on a7."'
    odd = """
        SHORT = {point: ENEMY for point in POINTS if point != "a7"}

        def odd(setting, position, move: Move):
            return len(SHORT[move.target]) > 0
    """
    folder = edited("morris", "rules.toml", "", rule, "rules.py", "", odd)
    position = "white=a1,b2,d1,g4 black=b6,d6,e4,f6"
    listed = cli("moves", folder, "--position", position, "--json").json["actions"]
    assert listed == ["a1-a4", "b2-b4", "b2-d2", "d1-d2", "d1-g1", "g4-f4", "g4-g1", "g4-g7"]


def test_an_entry_point_installs_a_game_and_a_broken_one_spoils_no_other(edited, tmp_path):
    edited("noughts").rename(tmp_path / "my_game")
    info = tmp_path / "my_game-1.0.dist-info"
    info.mkdir()
    (info / "entry_points.txt").write_text(
        "[regelwerk.games]\nlost = nowhere\nnoughts = my_game\n\n[other]\na = b\n"
    )
    games = json.loads(run("games", "--json").stdout)["games"]
    assert [game["name"] for game in games] == ["dyade", "diabolo", "noughts", "lost"]
    assert [bool(game["error"]) for game in games] == [False, False, False, True]
    Path("game.txt").write_text("game: noughts\n1. a1")
    assert run("check", "game.txt").returncode == run("prove", "--list").returncode == 0
    assert "No module named 'nowhere'" in run("moves", "lost").stderr


@pytest.mark.parametrize(
    ("folder", "name"), [("My_Game 2", "my-game-2"), ("Mühle", "muhle"), ("x/center", "centre")]
)
def test_new_names_the_game_after_its_folder(cli, tmp_path, folder, name):
    assert cli("new", tmp_path / folder, "--json").json["name"] == name
    assert cli("rules", tmp_path / folder, "--json").json["game"] == name


@pytest.mark.parametrize(
    ("folder", "said"), [("dyade", "exists already"), ("3d", "letter"), ("full", "not empty")]
)
def test_new_refuses_what_would_clash(cli, tmp_path, folder, said):
    (tmp_path / "full").mkdir()
    (tmp_path / "full/rules.py").write_text("mine")
    outcome = cli("new", tmp_path / folder)
    assert (outcome.status, said in outcome.err) == (2, True)
    assert [(file.name, file.read_text()) for file in tmp_path.rglob("*.*")] == [("rules.py", "mine")]


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_our_games_use_the_same_door(cli, name):
    plugin = find_game(name)
    assert cli("moves", plugin.folder, "--json") == cli("moves", name, "--json")
    references = {part: getattr(plugin.manifest, part) for part in PartName.__args__}
    assert all(
        plugin.part(part) for part, reference in references.items() if str(reference).startswith("regelwerk")
    )


def test_a_game_loads_only_the_parts_that_are_used():
    code = "import sys, regelwerk; regelwerk.load('dyade').start(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "regelwerk.games.dyade.rules" in loaded
    assert not [name for name in loaded if "diabolo" in name or "regelwerk_" in name or "explain" in name]


def test_hypothesis_is_loaded_only_when_it_is_used():
    code = "import sys, regelwerk_tools.cli.main as it; it.run(['test', '-h']); print(*sys.modules)"
    assert "hypothesis" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
