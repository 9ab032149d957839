"""What was released goes on working. A folder here holds files as its commit wrote them: never edit one."""

import json
import subprocess
import sys

import pytest

import regelwerk
import release_surface
from regelwerk.shipped import ROOT
from regelwerk_tools.suites import generate, store
from release_surface import COMMAND_LINES, PARTS, SECOND, STORED

pytestmark = pytest.mark.usefixtures("shared_proofs")

SURFACES = [json.loads((it / "surface.json").read_text(encoding="utf-8")) for it in (STORED, SECOND)]
SURFACE = {part: [name for it in SURFACES for name in it.get(part, ())] for part in SURFACES[-1]}


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_gone(part):
    assert SURFACE[part]
    assert set(SURFACE[part]) - set(PARTS[part]()) == set()


@pytest.mark.slow
@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_keeps_its_exit_status_and_json_keys(line, monkeypatch):
    # Another test shows that the generator writes the shipped suites, and takes a quarter of a minute.
    if line == "vectors {scratch}":
        monkeypatch.setattr(generate, "generate", lambda plugin, *_: store.usual_suite(plugin))
    assert set(SURFACE[line]) - set(release_surface.json_keys(line)) == set()


def test_a_record_opens_with_its_board_readings_and_seating(cli):
    refused = cli("check", STORED / "record.txt", "--json").json["refused"]
    assert (refused["number"], refused["rule"]) == (14, "diabolo.own-figure")
    assert cli("check", STORED / "record.txt", "--reading", "own-figure=stacks", "--json").json["position"] == (
        "red=start,a11 blue=a7,a7 orange=start,a5 bridges=b1,b6,b9,b12 barriers=b5,c2 hands=0,0,0 "
        "crossed=- turn=orange next=roll"
    )


def test_a_record_opens_with_its_position(cli):
    said = cli("check", STORED / "ending.txt", "--json").json
    assert (said["legal"], said["winner"], said["readings"]["gold-supply"]) == (True, "silver", "once")


def test_a_board_opens_whole(cli):
    assert cli("board", STORED / "board.toml", "--json").json["board"] == {
        "format": 1,
        "name": "Küchentisch",
        "figures": 2,
        "stones": 2,
        "rings": ["Y" * 12, "GYG" * 4, "YYYY"],
        "entries": {"red": ["a1"], "blue": ["a4"], "orange": ["a7"], "violet": ["a10"]},
    }


@pytest.mark.parametrize(
    ("file", "position", "action", "ours", "theirs"),
    [
        ("safe_bridges.py", "red=a1 orange=b1 bridges=b1 next=move1", "a1-b1", None, "house.safe-bridge"),
        (
            "jump_with_six.py",
            "red=a10 orange=start barriers=b2 next=move6",
            "a10-a11-a12-a1-a2-b2-c1",
            "diabolo.barrier",
            None,
        ),
    ],
)
def test_house_rules_still_rule(file, position, action, ours, theirs):
    for house_rules, refusal in ((None, ours), (STORED / file, theirs)):
        game = regelwerk.load("diabolo", board="mini", house_rules=house_rules)
        assert game.refusal(game.parse_position(position), game.parse_action(action)) == refusal


@pytest.mark.slow
def test_a_claim_is_decided(cli):
    (claim,) = cli("prove", "--claim", STORED / "claims.py", "--board", "mini", "--json").json["theorems"]
    assert (claim["id"], claim["status"]) == ("bridges-are-safe", "refuted")


def test_vectors_are_all_run(cli):
    engine = ("--", sys.executable, "-m", "regelwerk_tools", "engine")
    said = cli("conform", "--json", "--vectors", STORED / "vectors", "--only", "*", "--study", *engine).json
    vectors = [one for file in STORED.glob("vectors/*") for one in json.loads(file.read_bytes())["vectors"]]
    by_default = [
        one
        for one in vectors
        if all(regelwerk.load(one["id"].split(".")[0]).readings[k] in v for k, v in one["readings"].items())
    ]
    assert {one["kind"] for one in by_default} == {"start", "legal", "result", "illegal", "game"}
    assert (said["passed"], said["failed"], said["skipped"]) == (len(by_default), 0, 0)


def test_the_playground_opens_addresses(probe):
    addresses = (STORED / "addresses.txt").read_text(encoding="utf-8").split()
    asked = "".join(json.dumps({"question": "reopened", "address": one}) + "\n" for one in addresses)
    lines = subprocess.run(probe, input=asked, capture_output=True, encoding="utf-8", check=True).stdout
    gold, own_board, refused = (json.loads(line)["answer"] for line in lines.splitlines())
    assert gold["position"] == "silver=c3d4G black=g10h11 spare=black turn=black"
    assert own_board["boardFile"] == (STORED / "board.toml").read_text(encoding="utf-8")
    assert own_board["position"].endswith("barriers=b2,c1 hands=2,1,1 crossed=- turn=red next=setup")
    assert (refused["tried"], refused["rule"]) == (["roll:2", "a1-a2-b2"], "diabolo.turning")


def test_house_rules_of_format_2_act_and_remember():
    partners = regelwerk.load("diabolo", board="mini", players=4, house_rules=SECOND / "partners.py")
    near = partners.parse_position("red=c1 blue=start orange=start violet=start next=move1")
    assert partners.winners(partners.apply(near, partners.parse_action("c1-centre"))) == ("red", "orange")
    tries = regelwerk.load("diabolo", board="mini", house_rules=SECOND / "three_tries.py")
    assert tries.format_position(tries.start()).endswith("next=setup tries=0")


def test_an_edition_opens_whole(cli):
    edition = SECOND / "edition"
    again = cli("moves", edition, "--position", "red=start orange=start", "roll:6", "start-a1-a2-a3-a4-a5-a6")
    assert "Red has 6 legal actions" in again.out
    rules = {rule["id"]: rule["standing"] for rule in cli("rules", edition, "--json").json["rules"]}
    assert [id for id in rules if rules[id] == ["house"]] == ["diabolo.next-player", "house.safe-bridge"]
    listed = [it["id"] for it in cli("prove", edition, "--list", "--json").json["theorems"]]
    assert listed[-2:] == ["only-a-six-throws-again", "nobody-is-captured-on-a-bridge"]


@pytest.mark.slow
def test_a_games_folder_opens_whole(cli):
    folder = SECOND / "folder"
    assert cli("perft", folder, 6, "--json").json["nodes"] == 9 * 8 * 7 * 6 * 5 * 4 - 1440 * 4
    tested = cli("test", folder, "--examples", 2, "--json").json
    assert (tested["passed"], tested["scenarios"]) == (True, 5)
    proved = {it["id"]: it["status"] for it in cli("prove", folder, "--jobs", 1, "--json").json["theorems"]}
    assert (set(proved.values()), "noughts.marks-stay" in proved) == ({"proved"}, True)


@pytest.mark.slow
def test_a_file_of_format_2_redefines_a_rule_that_it_calls_and_claims_something(cli):
    file = SECOND / "format_2.py"
    moves = cli("moves", "diabolo", "--position", "red=start orange=start", "--house-rules", file, "--json")
    assert moves.json["actions"] == ["roll:1", "roll:2"]
    assert cli("prove", "--claim", file, "--house-rules", file, "--board", "mini", "--jobs", 1).status == 0
