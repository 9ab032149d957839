"""A game in a folder, or installed from another package, with no change to our code."""

import json
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import regelwerk
from regelwerk.manifest import PartName
from regelwerk.records import format_record
from regelwerk.registry import find_game
from regelwerk.shipped import ROOT

RACE = Path(__file__).with_name("race")


@pytest.fixture
def nim(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(ROOT / "examples/nim", tmp_path / "my game")


def run(*arguments, **options):
    command = [sys.executable, "-m", "regelwerk_tools", *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


def test_rules_moves_and_perft(cli, nim):
    assert [rule["id"] for rule in cli("rules", nim, "--json").json["rules"]] == [
        "nim.end",
        "nim.take",
        "nim.heap",
    ]
    assert "Taking matches" in cli("rules", nim, "--lang", "de").out
    assert cli("moves", nim, "--position", "2 South", "--json").json["actions"] == ["take:1", "take:2"]
    assert "Süd hat 3 erlaubte" in cli("moves", nim, "take:3", "--lang", "de").out
    # All 3 ** 4 but those that take 11 or 12: 3, 3, 3 and 2 in four orders, and four threes.
    assert cli("perft", nim, 4).out == "76\n"
    assert cli("perft", nim, 1, "--without", "take").out == "10\n"


def test_check_names_the_rule_and_follows_the_readings(cli, nim):
    game = ("take:3", "take:3", "take:3", "take:1")
    assert cli("check", nim, *game, "--json").json["winner"] == "south"
    assert cli("check", nim, *game, "--reading", "last-match=loses", "--json").json["winner"] == "north"
    for actions, rule in ((["take:4"], "take"), ([*game[:3], "take:2"], "heap"), ([*game, "take:0"], "end")):
        refused = cli("check", nim, *actions, "--json")
        assert (refused.status, refused.json["refused"]["rule"]) == (1, f"nim.{rule}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["grab:1"], "'grab:1' is no action of Nim: write one like take:2"),
        (["--position", "11 north"], "invalid position: The heap has up to ten matches."),
        (["--players", "3"], "Nim is for 2 players"),
        (["--first", "south"], "North always starts in Nim"),
        (["--board", "mini"], "Nim has one board"),
        (["--svg", "a.svg"], "nim does not have: diagram"),
        (["--house-rules", ROOT / "examples/house_rules/safe_bridges.py"], "nim does not have: vocabulary"),
    ],
)
def test_bad_input(cli, nim, arguments, message):
    outcome = cli("moves", nim, *arguments)
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize(
    ("command", "parts"),
    [
        ("prove {}", "world, theorems"),
        ("compare {} default last-match=loses", "world, search guide"),
        ("simulate {}", "tactics, tally"),
        ("vectors out --game {}", "vector hints"),
        ("conform --game {} -- true", "vector hints"),
    ],
)
def test_a_tool_says_which_parts_it_lacks(cli, nim, command, parts):
    outcome = cli(*(word.format(nim) for word in command.split()))
    assert (outcome.status, outcome.err) == (2, f"error: this needs parts that nim does not have: {parts}\n")


def test_options_come_from_what_the_game_declares(cli):
    assert cli("moves", RACE, "--json").json["position"] == "0 red,blue red"
    assert (
        cli("moves", RACE, "--players", 3, "--first", "green", "--json").json["position"]
        == "0 red,green,blue green"
    )
    assert "Race is for 2 or 3 players" in cli("moves", RACE, "--players", 4).err
    assert "green cannot start" in cli("moves", RACE, "--first", "green").err


def test_a_record_is_written_and_checked(cli, tmp_path):
    game = pickle.loads(pickle.dumps(regelwerk.load(RACE, players=3, first="blue")))
    record = tmp_path / "game.txt"
    record.write_text(format_record(game, game.start(), [1, 2]))
    assert cli("check", record, "--game", RACE, "--json").json["winner"] == "red"
    # An action may look like a misspelt header, and is never taken for a title.
    record.write_text("game: race\nplay:2 play:1")
    assert cli("check", record, "--game", RACE, "--json").json["winner"] == "blue"
    record.write_text("play:2\ngame: race\nplay:1")
    assert cli("check", record, "--game", RACE).status == 2


def test_only_a_person_names_a_folder(cli, nim):
    (nim / "rules.py").write_text("open('ran', 'w')")
    folder = nim.rename("nim")
    for name in ("nim", "./nim", folder.resolve()):
        Path("game.txt").write_text(f"game: {name}\ntake:1")
        assert "add --game FOLDER" in cli("check", "game.txt").err
        request = json.dumps({"id": 1, "op": "start", "game": str(name)})
        assert "unsupported" in json.loads(run("engine", input=request).stdout)
    assert "--game names race" in cli("check", "game.txt", "--game", RACE).err
    assert not Path("ran").exists()


def test_the_engine_plays_folders(nim):
    requests = [
        {"op": "hello"},
        {"op": "start", "game": "race", "first": "green"},
        {"op": "legal", "game": "nim", "position": "0 south", "readings": {"last-match": "loses"}},
        {"op": "apply", "game": "nim", "position": "5 south", "action": "take:2"},
        {"op": "apply", "game": "nim", "position": "1 south", "action": "take:2"},
    ]
    lines = "".join(json.dumps({"id": 1, **request}) + "\n" for request in requests)
    answers = run("engine", "--game", nim, "--game", RACE, "--players", "3", input=lines).stdout
    assert [json.loads(line) for line in answers.splitlines()] == [
        {"id": 1, "protocol": 1, "name": "regelwerk", "games": ["nim", "race"]},
        {"id": 1, "position": "0 red,green,blue green"},
        {"id": 1, "actions": [], "winner": "south"},
        {"id": 1, "position": "3 north"},
        {"id": 1, "illegal": "nim.heap"},
    ]


@pytest.mark.parametrize("position", ["0 red,blue green", "0 red,pink red", "0 red,blue pink"])
def test_a_typed_position_must_be_one_of_the_seatings(position):
    with pytest.raises(regelwerk.InvalidPosition, match="do not play together"):
        regelwerk.load(RACE).parse_position(position)


MUTABLE = "from dataclasses import dataclass\n@dataclass(eq=False)\nclass Position"


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("rules.toml", "format = 1", "format = 2", "rules.toml: this release reads only format = 1"),
        ("rules.toml", 'title = "Nim"', "title = Nim", "this is not TOML: Invalid value (at line 3"),
        (
            "rules.toml",
            'title = "The heap"',
            'titel = "x"',
            "the rule heap: unknown key 'titel'; did you mean",
        ),
        ("rules.toml", 'title = "The heap"', "", "the rule heap: the key 'title' is missing"),
        ("rules.toml", 'title = "The heap"', "title = 5", "the rule heap: title: en must be text"),
        ("rules.toml", 'id = "heap"', 'id = "take"', "the rule nim.take is listed twice"),
        ("rules.toml", 'id = "heap"', 'id = "The Heap"', "'The Heap' is no name"),
        ("rules.toml", 'rule = "end"', 'rule = "ned"', "unknown rule for last-match 'nim.ned'"),
        ("rules.py", "def heap(", "def pile(", "it needs a function heap(setting, position, action)"),
        ("rules.py", "def winner(setting, ", "def winner(", "it needs a function winner(setting, position)"),
        ("rules.py", "def start(setting):", "def start(setting)", "rules.py, line 13: SyntaxError"),
        ("rules.py", "from typing", "from tiping", "rules.py, line 3: ModuleNotFoundError"),
        ("rules.py", "<= position.matches", "<= position.heap", "rules.py, line 24: AttributeError"),
        (
            "rules.py",
            "return 1 <= count",
            "1 <= count",
            "line 17: take must give True or False, and gave None",
        ),
        ("rules.py", "matches=10", "matches=[10]", "start must give an immutable position"),
        ("rules.py", "count, OTHER[position.turn])", "count, 'east')", "line 27: successor must give"),
        ("rules.py", "        return None", "        return False", "winner must give a colour or None"),
        ("rules.py", "return range(1, 11)", "return 10", "actions_to_try must give"),
        ("rules.py", 'f"take:{count}"', 'f"take {count}"', "format_action must give text with no space"),
        ("rules.py", 'f"take:{count}"', 'f"take:{count + 1}"', "which parse_action reads back"),
        ("rules.py", 'f"{position.matches} {', 'f"{position.matches}/{', "which parse_position reads back"),
        ("rules.py", "return range(1, 11)", "return range(2, 11)", "actions_to_try leaves it out"),
        ("rules.py", "def is_valid(", "def isvalid(", "is isvalid meant to be is_valid?"),
        ("rules.py", "def is_valid(", "def end(", "the rule end follows from winner"),
        ("rules.py", "def is_valid(", "def refusal(", "refusal follows from the rules in rules.toml"),
        ("rules.py", "return 1 <= count <= 3", "raise SystemExit", "line 19: SystemExit"),
        ("rules.py", "class Position(NamedTuple)", MUTABLE, "start must give an immutable position"),
        ("rules.toml", 'id = "heap"', 'id = "winner"', "no rule's function can be called winner"),
        ("rules.toml", 'id = "heap"', 'id = "3-at-most"', "no rule's function can be called 3_at_most"),
    ],
)
def test_an_authors_mistake_is_named(cli, nim, file, old, new, message):
    text = (nim / file).read_text()
    assert old in text
    (nim / file).write_text(text.replace(old, new))
    outcome = cli("moves", nim, "take:1")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err


@pytest.mark.parametrize(
    ("file", "message"), [("rules.py", "has no rules.py"), ("rules.toml", "holds no game")]
)
def test_a_missing_file_is_named(nim, file, message):
    (nim / file).unlink()
    with pytest.raises(regelwerk.InvalidGame, match=message):
        regelwerk.load(nim)


def test_an_entry_point_installs_a_game_and_a_broken_one_spoils_no_other(nim, tmp_path):
    nim.rename(tmp_path / "my_nim")
    info = tmp_path / "my_nim-1.0.dist-info"
    info.mkdir()
    (info / "entry_points.txt").write_text(
        "[regelwerk.games]\nlost = nowhere\nnim = my_nim\n\n[other]\na = b\n"
    )
    games = json.loads(run("games", "--json").stdout)["games"]
    assert [game["name"] for game in games] == ["dyade", "diabolo", "nim", "lost"]
    assert [bool(game["error"]) for game in games] == [False, False, False, True]
    Path("game.txt").write_text("game: nim\n1. take:3")
    assert run("check", "game.txt").returncode == run("prove", "--list").returncode == 0
    assert "No module named 'nowhere'" in run("moves", "lost").stderr


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_our_games_use_the_same_door(cli, name):
    plugin = find_game(name)
    assert cli("moves", plugin.folder, "--json") == cli("moves", name, "--json")
    references = {part: getattr(plugin.manifest, part) for part in PartName.__args__}
    assert all(plugin.part(part) for part, reference in references.items() if isinstance(reference, str))


def test_a_game_loads_only_the_parts_that_are_used():
    code = "import sys, regelwerk; regelwerk.load('dyade').start(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "regelwerk.dyade.rules" in loaded
    assert not [name for name in loaded if "diabolo" in name or "regelwerk_" in name or "explain" in name]
