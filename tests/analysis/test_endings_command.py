"""`regelwerk solve`, and its cache."""

import signal
import subprocess
import sys

import pytest

from regelwerk_tools.common import extras
from regelwerk_tools.common.cache import cache_folder
from regelwerk_tools.games.dyade.endings import moves, tables

WIN_IN_ONE = "silver=a1b2 black=b3c2 spare=-"
APART = "silver=a1b2 black=g8h9 spare=-"
CHEAP = ("solve", "dyade", "--position", APART, "--reading", "direction=no-retreat", "--json")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("REGELWERK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def solved(cli, position, *more):
    return cli("solve", "dyade", "--position", position, "--json", *more)


@pytest.mark.slow
def test_a_capture_at_once(cli):
    answer = solved(cli, WIN_IN_ONE).json
    assert (answer["result"], answer["plies"], answer["line"]) == ("win", 1, ["a1-c3"])
    assert {choice["action"] for choice in answer["choices"]} == {"a1-c3", "a1-a3", "a1-c1"}
    assert "Silver, on turn, wins in 1 ply." in cli("solve", "dyade", "--position", WIN_IN_ONE).out


@pytest.mark.slow
def test_check_accepts_the_line_and_a_record_is_solved_where_it_ends(cli, tmp_path):
    record, readings = tmp_path / "line.txt", ("--reading", "gold-steps=both")
    position = "silver=a1b2 black=g8h9G spare=-"
    answer = solved(cli, position, "--record", record, *readings).json
    checked = cli("check", record, "--json")
    assert (answer["result"], checked.status, checked.json["winner"]) == ("loss", 0, "black")
    assert cli("solve", record, "--json").json["plies"] == 0
    later = solved(cli, position, answer["line"][0], *readings).json
    assert (later["result"], later["plies"]) == ("win", answer["plies"] - 1)
    before = record.read_text()
    assert cli("solve", record, "--record", record).status == 2
    assert record.read_text() == before


@pytest.mark.parametrize(("turn", "result"), [("silver", "win"), ("black", "loss")])
def test_a_finished_game(cli, folder, turn, result):
    answer = solved(cli, f"silver=a1b2,c1d2,e1f2,g1h2 black=- turn={turn}").json
    assert (answer["result"], answer["plies"], answer["line"]) == (result, 0, [])
    assert not list(folder.rglob("ending-*"))


def test_a_side_that_must_pass_has_not_lost(cli):
    stuck = "silver=b10a11,d10c11,f10e11,h10g11 black=a2b1 spare=-"
    assert cli("moves", "dyade", "--position", stuck, "--reading", "direction=no-retreat", "--json").json[
        "actions"
    ] == ["pass"]
    answer = solved(cli, stuck, "--reading", "direction=no-retreat", "--limit", 2000).json
    assert answer["result"] == "undecided"
    assert answer["searched"] > 2


@pytest.mark.slow
def test_gold_on_the_board_stays_gold_when_none_can_be_gained(cli):
    options = ("--table", "--material", "gold:plain", "--spare", "black", "--reading", "gold-supply=none")
    (row,) = cli("solve", "dyade", *options, "--json").json["classes"]
    assert (row["silver"], row["spare"], row["wins"], row["longest_loss"]) == (["gold"], "black", 4830, None)


def test_a_larger_position_is_searched(cli, tmp_path):
    won = solved(cli, "silver=a1b2,e1f2,g1h2 black=b3c2")
    assert (won.status, won.json["result"], won.json["line"]) == (0, "win", ["a1-c3"])
    start = cli("solve", "dyade", "--limit", 2000, "--json", "--record", tmp_path / "none.txt")
    assert (start.status, start.json["result"], start.json["plies"]) == (3, "undecided", None)
    assert not (tmp_path / "none.txt").exists()


def test_a_house_rule_for_one_colour_is_honoured(cli, folder, tmp_path):
    house, record = tmp_path / "house.py", tmp_path / "line.txt"
    house.write_text(
        "from regelwerk.dyade.vocabulary import SILVER, rule\n"
        '@rule("house.silver-stands", on="move")\n'
        "def silver_stands(setting, position, move):\n"
        "    return position.turn != SILVER\n"
    )
    answer = solved(cli, "silver=b2c3 black=c2d3 spare=-", "--house-rules", house, "--record", record).json
    assert (answer["result"], answer["line"]) == ("loss", ["pass", "d3-b3"])
    assert cli("check", record, "--house-rules", house, "--json").json["winner"] == "black"
    assert not list(folder.rglob("ending-*"))


def test_changed_rules_can_be_solved_to_neither(cli, folder):
    options = ("--without", "dyade.pass", "--reading", "direction=no-retreat", "--limit", 20_000)
    answer = solved(cli, "silver=a9b10 black=g2h3 spare=-", *options).json
    assert (answer["result"], answer["method"]) == ("neither", "exhaustion")
    assert not list(folder.rglob("ending-*"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["diabolo"], "only Dyade"),
        (["dyade", "--position", "silver=a1b3 black=-"], "invalid position"),
        (["dyade", "--material", "1:1"], "--table"),
        (["dyade", "--table", "--position", APART], "takes no position"),
        (["dyade", "--table", "--without", "dyade.chain"], "no tables under"),
        (["dyade", "--table", "--material", "gold"], "is no material"),
        (["dyade", "--table", "--material", "2:2"], "no table of"),
        (["dyade", "--table", "--material", "glod:1"], "gold"),
        (["dyade", "--table", "--material", "gold+gold:1"], "unlimited"),
        (["dyade", "--table", "--spare", "red"], "choice of spares"),
    ],
)
def test_bad_input(cli, arguments, cause):
    outcome = cli("solve", *arguments, "--json")
    assert outcome.status == 2
    assert cause in outcome.json["error"]


def test_it_says_how_to_get_the_extra(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    outcome = cli("solve", "dyade")
    assert outcome.status == 2
    assert "[analysis]" in outcome.err


def test_only_the_needed_table_is_built_and_only_once(cli, folder, monkeypatch):
    first = cli(*CHEAP)
    assert len(list(folder.rglob("ending-*"))) == 1
    monkeypatch.delattr(moves, "_moves_in")
    assert cli(*CHEAP) == first


@pytest.mark.slow
def test_a_damaged_table_is_built_again(cli, folder):
    first = cli(*CHEAP)
    (file,) = folder.rglob("ending-*")
    sound = file.read_bytes()
    solved(cli, APART)
    (of_other_readings,) = set(folder.rglob("ending-*")) - {file}
    for damaged in (b"", sound[:-1], sound[:-1] + bytes([sound[-1] ^ 1]), of_other_readings.read_bytes()):
        file.write_bytes(damaged)
        again = cli(*CHEAP)
        assert (again.out, file.read_bytes()) == (first.out, sound)
        assert "damaged" in again.err


def test_an_unwritable_cache_loses_only_the_caching(cli, folder):
    folder.write_text("a file where the folder should be")
    outcome = cli(*CHEAP)
    assert (outcome.status, outcome.json["method"]) == (0, "tables")
    assert outcome.err.count("not cached") == 1


def test_a_table_of_other_code_is_not_used(cli, folder, monkeypatch):
    cli(*CHEAP)
    monkeypatch.setattr(tables, "cache_key", lambda plugin: "newer")
    cli(*CHEAP)
    assert len(list(folder.rglob("ending-*"))) == 2


def test_the_cache_folder_follows_xdg(monkeypatch, tmp_path):
    monkeypatch.delenv("REGELWERK_CACHE")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert cache_folder() == tmp_path / "regelwerk"


@pytest.mark.slow
def test_two_runs_at_once(cli, folder):
    command = [sys.executable, "-m", "regelwerk_tools", *CHEAP]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    answers = [run.communicate(timeout=120)[0] for run in runs]
    cached = cli(*CHEAP)
    assert (answers, cached.err) == ([cached.out] * 2, "")
    assert len(list(folder.rglob("ending-*"))) == 1


@pytest.mark.slow
def test_ctrl_c_while_workers_build_ends_quietly(folder):
    script = (
        "import os, signal\n"
        "from contextlib import nullcontext\n"
        "from regelwerk_tools.cli import main, output\n"
        "output.TERMINAL.progress = lambda *bar: nullcontext(lambda steps: os.killpg(0, signal.SIGINT))\n"
        "main.main()\n"
    )
    command = [sys.executable, "-c", script, "solve", "dyade", "--table", "--material", "2:1", "--jobs", "2"]
    # A worker that lived on would hold the pipes open, and this would time out.
    run = subprocess.run(command, capture_output=True, start_new_session=True, timeout=120)
    assert (run.returncode, run.stdout, run.stderr) == (128 + signal.SIGINT, b"", b"")
    assert not list(folder.rglob("ending-*"))
