"""What was released goes on working. A folder here holds files as its commit wrote them: never edit one."""

import json
import subprocess
import sys

import pytest

import regelwerk
import release_surface
from regelwerk.shipped import ROOT
from release_surface import COMMAND_LINES, PARTS, STORED

SURFACE = json.loads((STORED / "surface.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_gone(part):
    assert SURFACE[part]
    assert set(SURFACE[part]) - set(PARTS[part]()) == set()


@pytest.mark.slow
@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_keeps_its_exit_status_and_json_keys(line):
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
