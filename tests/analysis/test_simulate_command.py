"""`regelwerk simulate`: its rows, its outputs, its cache and its processes."""

import csv
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from xml.etree import ElementTree

import psutil
import pytest

from regelwerk.game.registry import find_game
from regelwerk.shipped import ROOT, SPEC
from regelwerk_tools.common import extras
from regelwerk_tools.simulation import cluster, playing, setups
from regelwerk_tools.simulation.run import KEPT
from regelwerk_tools.simulation.setups import mixes_named

MINI = ("simulate", "diabolo", "--board", "mini")
QUICK = (*MINI, "--no-differences", "--jobs", "1", "--games", "20")
# Long enough to be interrupted, and cheap enough to be finished.
LONG = (*MINI, "--seats", "random", "--no-differences", "--json", "--games", "600")


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REGELWERK_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "cache"


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games that this process plays."""
    numbers, play = [], playing.play
    monkeypatch.setattr(playing, "play", lambda setup, number: numbers.append(number) or play(setup, number))
    return numbers


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def batches_in(cache):
    return sum(file.read_bytes().count(b"\n") for file in cache.rglob("simulation-*"))


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([sys.executable, "-m", *arguments], start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def running(*arguments):
    return started("regelwerk_tools", *arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize(
    ("name", "varied", "count"),
    [
        ("dyade", ["all"], 144),
        ("diabolo", ["all", "each"], 96),
        ("dyade", ["each"], 10),
        ("diabolo", ["each"], 8),
        ("diabolo", ["Turning"], 3),
        ("dyade", ["arrival=foot,gold-supply=once", "default"], 2),
    ],
)
def test_vary_chooses_the_mixes(name, varied, count):
    mixes = mixes_named(find_game(name).spec, {}, varied)
    assert len(mixes) == count
    assert mixes[0] == find_game(name).spec.mix({})


@pytest.mark.slow
def test_there_is_a_row_for_each_board_count_and_mix(cli):
    chosen = ("--board", "moat", "--players", 2, "--players", 3, "--reading", "own-figure=stacks")
    rows = cli(*QUICK, *chosen, "--vary", "move-duty", "--seats", "random", "--games", 2, "--json").json[
        "rows"
    ]
    assert [(row["board"]["name"], len(row["seats"]), row["changed"]) for row in rows] == [
        (board, players, changed)
        for board in ("mini", "moat")
        for players in (2, 3)
        for changed in ("own-figure=stacks", "own-figure=stacks,move-duty=may")
    ]
    for row in rows:
        ends = [
            each["value"] for id, each in row["measures"].items() if id.startswith(("wins", "dead", "unf"))
        ]
        assert sum(ends) == 1


def test_rows_with_long_names_are_numbered(cli):
    mix = "turning=straight,own-figure=stacks,bridge-crossed=passed,move-duty=may"
    lines = cli(*QUICK, "--games", 1, "--vary", mix).out.splitlines()
    assert [line for line in lines if mix in line] == [f"row 2  {mix}"]
    assert max(map(len, lines)) <= 110


@pytest.mark.slow
def test_a_position_with_known_odds(cli, tmp_path):
    # Only a throw of 1 allows a move, and it wins: red wins 6 of 11 games, in 6 turns on average.
    position = "red=c1 orange=c3 barriers=c2,c4"
    rules = "from regelwerk.diabolo.vocabulary import CENTRE, rule\nFORMAT = 1\n"
    rules += '@rule("house.only-home", on="move")\ndef home(setting, position, move):\n'
    (tmp_path / "rules.py").write_text(rules + "    return move.target == CENTRE\n")
    answer = cli(*QUICK, "--games", 600, "--position", position, "--house-rules", "rules.py", "--json")
    measures = answer.json["rows"][0]["measures"]
    for id, truth in {"wins.red": 6 / 11, "first_wins": 6 / 11, "turns": 6, "lost_throws": 5 / 6}.items():
        # The whole width is four standard errors: a 95% interval would miss one of these too often.
        assert abs(measures[id]["value"] - truth) < measures[id]["high"] - measures[id]["low"], id
    assert measures["wins.red"]["high"] - measures["wins.red"]["low"] < 0.1


def test_readings_are_ranked_and_golds_never_arise_without_gold(cli):
    answer = cli("simulate", "dyade", "--reading", "gold-supply=none", "--games", 3, "--jobs", 1, "--json")
    met = {
        f"{each['reading']}={each['value']}": each["games"]["value"]
        for each in answer.json["rows"][0]["differences"]
    }
    assert list(met.values()) == sorted(met.values(), reverse=True)
    assert met["direction=no-retreat"] == 1
    assert not any(
        met[change] for change in met if change.startswith(("gold-steps", "gold-capture", "arrival"))
    )


@pytest.mark.slow
def test_every_output_is_the_same_for_any_jobs(cli, tmp_path):
    def outputs(jobs):
        options = ("--games", 20, "--vary", "turning=straight", "--jobs", jobs)
        text = cli(*MINI, *options, "--fresh", "--csv", "out.csv", "--plot", "out.svg")
        assert (text.status, text.err) == (0, "")
        files = [(tmp_path / name).read_text() for name in ("out.csv", "out.svg")]
        return text.out, cli(*MINI, *options, "--json"), *files

    alone = outputs(1)
    assert outputs(3) == alone
    text, answer, table, picture = alone
    turns = answer.json["rows"][1]["measures"]["turns"]
    assert f"{turns['value']:.1f} ({turns['low']:.1f} to {turns['high']:.1f})" in text
    lines = {
        (each["row"], each["section"], each["measure"]): each for each in csv.DictReader(table.splitlines())
    }
    assert {key: float(lines["2", "measures", "turns"][key]) for key in turns} == turns
    assert ("1", "differences", "move-duty=may:games") in lines
    assert "turning=straight" in "".join(ElementTree.fromstring(picture).itertext())


@pytest.mark.slow
def test_a_boards_name_stays_text(cli, tmp_path):
    name = r"=1+$\\frac$<b>&\u001b[2J"
    board = (SPEC / "diabolo" / "boards" / "mini.toml").read_text().replace('"mini"', f'"{name}"')
    (tmp_path / "odd.toml").write_text(board)
    answer = cli(
        "simulate", "diabolo", "--board", "odd.toml", *QUICK[4:], "--csv", "a.csv", "--plot", "a.svg"
    )
    assert answer.status == 0
    assert "\x1b" not in answer.out
    assert r"=1+$\frac$<b>&" in "".join(ElementTree.parse("a.svg").getroot().itertext())
    assert next(csv.DictReader((tmp_path / "a.csv").read_text().splitlines()))["board"].startswith("'=1+")


@pytest.mark.parametrize(
    "changed",
    [
        ("dyade", "--house-rules", ROOT / "examples/house_rules/untouchable_gold.py", "--seats", "greedy"),
        ("dyade", "--without", "free-square", "--seats", "search:1,random"),
        (
            "diabolo",
            "--board",
            "mini",
            "--without",
            "free-field",
            "--without",
            "shift",
            "--seats",
            "search,random",
        ),
    ],
)
def test_changed_rules_are_played_and_named(cli, changed):
    answer = cli("simulate", *changed, "--games", 1, "--max-turns", 6, "--jobs", 1)
    assert answer.status == 0
    assert answer.out.startswith(("Without: ", "House rules: "))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("diablo", "diabolo"),
        ("dyade --seats gredy", "greedy"),
        ("dyade --seats runner", "unknown player"),
        ("dyade --seats search:9", "from 1 to 6"),
        ("dyade --seats random:2", "takes no number"),
        ("dyade --seats mcts --without own-colour", "take no --without"),
        ("dyade --board mini", "one board"),
        ("dyade --vary arival", "arrival"),
        ("dyade --games 0", "--games"),
        ("dyade --plot out.gif", ".svg"),
        ("dyade --plot a.svg --csv a.svg", "choose another file"),
        ("dyade --position silver=a1b2_black=-", "silver has won"),
        ("dyade --scheduler _", "needs an address"),
        ("dyade --scheduler nonsense://127.0.0.1", "scheduler's address"),
        ("diabolo --players 3 --seats greedy,random", "names 2 players, but 3 play"),
        ("diabolo --players 5", "2, 3 or 4"),
        ("diabolo --players 3 --position red=start_orange=start", "the position has 2"),
        ("diabolo --first red --position red=start_orange=start", "--first"),
        ("diabolo --reading own-figure=stacks --vary each --position red=a1,a1_orange=a2", "under default"),
    ],
)
def test_bad_input(cli, cache, arguments, message):
    answer = cli("simulate", *(word.replace("_", " ") for word in arguments.split()))
    assert (answer.status, answer.out) == (2, "")
    assert message in answer.err
    assert not cache.exists()


def test_a_crash_in_house_rules_is_told_from_a_worker(cli, tmp_path):
    rules = "from regelwerk.dyade.vocabulary import feet, mover, rule\nFORMAT = 1\n@rule('house.x')\n"
    rules += "def x(setting, position, move):\n    return feet(mover(position, move))[2].rank > 0\n"
    (tmp_path / "rules.py").write_text(rules)
    answer = cli("simulate", "dyade", "--house-rules", "rules.py", "--games", 1, "--jobs", 2)
    assert answer.status == 2
    assert "rules.py, line 5" in answer.err


def test_only_games_that_the_cache_lacks_are_played(cli, played):
    cli(*QUICK)
    more = cli(*QUICK, "--games", 25)
    assert played == list(range(25))
    assert "20 of 25 games" in more.err
    assert cli(*QUICK, "--games", 25, "--fresh").out == more.out
    assert len(played) == 50


def test_a_damaged_line_loses_only_its_own_games(cli, cache, played):
    whole = cli(*QUICK).out
    (journal,) = cache.rglob("simulation-*")
    journal.write_bytes(journal.read_bytes().replace(b'"turns":', b'"turns":9', 1)[:-9])
    played.clear()
    assert cli(*QUICK).out == cli(*QUICK).out == whole
    assert played == [*range(8), *range(16, 20)]


@pytest.mark.parametrize(
    "change",
    [
        "--seed 1",
        "--max-turns 50",
        "--seats random",
        "--reading move-duty=may",
        "--first orange",
        "--without green",
    ],
)
def test_another_setup_takes_nothing_from_the_cache(cli, played, change):
    cli(*QUICK, "--games", 1)
    cli(*QUICK, "--games", 1, *change.split())
    assert played == [0, 0]


def test_changed_files_and_code_take_nothing_from_the_cache(cli, tmp_path, played, monkeypatch):
    board = (SPEC / "diabolo" / "boards" / "mini.toml").read_text()
    rules = (ROOT / "examples/house_rules/safe_bridges.py").read_text()
    for board_text, rules_text in [
        (board, rules),
        (board.replace("stones = 2", "stones = 1"), rules),
        (board, rules + "#"),
    ]:
        (tmp_path / "board.toml").write_text(board_text)
        (tmp_path / "rules.py").write_text(rules_text)
        command = (
            "simulate",
            "diabolo",
            "--board",
            "board.toml",
            "--house-rules",
            "rules.py",
            *QUICK[4:],
            "--games",
            1,
        )
        cli(*command)
    monkeypatch.setattr(setups, "texts_of", lambda plugin: "newer")
    cli(*command)
    assert played == [0, 0, 0, 0]


def test_a_worker_with_other_code_is_refused(cli, monkeypatch):
    monkeypatch.setattr(setups, "texts_of", lambda plugin: "only here")
    answer = cli(*QUICK, "--games", 2, "--jobs", 2)
    assert answer.status == 2
    assert "install the same" in answer.err


def test_a_cache_that_cannot_be_written_costs_only_a_note(cli, cache):
    cache.write_text("a file")
    answer = cli(*QUICK)
    assert answer.status == 0
    assert answer.err.count("not cached") == 1


@pytest.mark.slow
def test_an_interrupted_run_leaves_no_process_and_resumes(cli, cache, played):
    def ctrl_c(process, children):
        os.killpg(process.pid, signal.SIGINT)

    def kill_a_worker(process, children):
        next(child for child in children if "popen_loky" in " ".join(child.cmdline())).kill()

    endings = []
    for stop in (ctrl_c, lambda process, children: process.kill(), kill_a_worker):
        before = batches_in(cache)
        with running(*LONG, "--games", "100000", "--jobs", "2") as process:
            wait_for(lambda: batches_in(cache) > before + 1)  # noqa: B023
            children = psutil.Process(process.pid).children(recursive=True)
            stop(process, children)
            endings.append((process.communicate(timeout=120), process.returncode))
            wait_for(lambda: all(map(has_ended, children)))  # noqa: B023
    assert endings[0] == (("", ""), 130)
    assert endings[1][1] == -signal.SIGKILL
    assert endings[2][1] == 2
    assert "the finished games are kept" in endings[2][0][1]
    assert not any("Traceback" in err for (_, err), _ in endings)
    resumed = cli(*LONG, "--jobs", 1)
    assert len(played) <= 600 - 3 * 8
    assert resumed.out == cli(*LONG, "--jobs", 1, "--fresh").out


@pytest.mark.slow
@pytest.mark.long
def test_dask_gives_the_same_though_a_worker_is_stopped_midway(cli, cache, tmp_path):
    from distributed import Client

    on_loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    where = ("--scheduler-file", str(tmp_path / "scheduler.json"))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            started("distributed.cli.dask_scheduler", *on_loopback, *where, "--port", "0", **quiet)
        )
        worker = ("distributed.cli.dask_worker", *on_loopback, *where, "--no-nanny", "--nthreads", "1")
        workers = [stack.enter_context(started(*worker, "--local-directory", ".", **quiet)) for _ in range(2)]
        with Client(scheduler_file=where[1], timeout=120, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            address = client.scheduler.address
            for process in (scheduler, *workers):
                assert {each.laddr.ip for each in psutil.Process(process.pid).net_connections()} == {
                    "127.0.0.1"
                }

        # The second worker is frozen with work in hand, so the run cannot end before the first is killed.
        workers[1].send_signal(signal.SIGSTOP)
        with running(*LONG, "--scheduler", address) as process:
            wait_for(lambda: batches_in(cache) > 1)
            workers[0].kill()
            assert batches_in(cache) < 600 / 8
            workers[1].send_signal(signal.SIGCONT)
            assert process.communicate(timeout=120) == (cli(*LONG, "--jobs", 1, "--fresh").out, "")

        before = batches_in(cache)
        with running(*LONG, "--games", "3000", "--scheduler", address) as process:
            wait_for(lambda: batches_in(cache) > before)
            scheduler.kill()
            _, err = process.communicate(timeout=120)
        assert process.returncode == 2
        assert err.splitlines()[1:] == [f"error: the connection to the scheduler was lost{KEPT}"]


@pytest.mark.slow
def test_a_scheduler_that_does_not_answer(cli, monkeypatch):
    monkeypatch.setattr(cluster, "SECONDS_TO_CONNECT", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        answer = cli(*QUICK, "--scheduler", f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert answer.status == 2
    assert answer.err.startswith("error: no Dask scheduler answers at")


def test_the_scheduler_needs_its_extra(cli, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda module: None if module == "distributed" else True)
    answer = cli(*QUICK, "--scheduler", "unused")
    assert answer.status == 2
    assert "'cluster' extra" in answer.err
