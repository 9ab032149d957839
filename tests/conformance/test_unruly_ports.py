"""Whatever a port does, the runner ends, says why it failed, and leaves nothing running."""

import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from regelwerk_tools.conformance import port, run

PORT = [sys.executable, "-S", str(Path(__file__).with_name("unruly_port.py"))]
# Four illegal actions. The port misbehaves on one, and at least one is asked after it.
FOUR = [
    "dyade.turn.other-side",
    "dyade.turn.empty-square",
    "dyade.turn.no-such-square",
    "dyade.turn.silver-starts",
]
ONLY = ["--game", "dyade", *(word for id in FOUR for word in ("--only", id))]
SILENT = ("hang", "no-newline", "endless-log")


def is_running(pid):
    state = subprocess.run(
        ["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True, check=False
    ).stdout
    return state.strip()[:1] not in ("", "Z")


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(autouse=True)
def pids(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / "pids"
    file.touch()
    yield file
    if started := ",".join(file.read_text().split()):
        wait_until(lambda: not any(map(is_running, started.split(","))))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("way", "cause", "told", "starts"),
    [
        ("exit", "crash", "exited with status 3", 2),
        ("exit-0", "crash", "exited with status 0", 2),
        ("signal", "crash", "signal 9", 2),
        ("close", "crash", "closed standard output", 2),
        ("hang", "hang", "no answer within 2 s", 2),
        ("no-newline", "hang", "unfinished line", 2),
        ("endless-log", "hang", "no answer within 2 s", 2),
        ("endless-line", "flood", "more than 1 MB", 2),
        ("endless-lines", "flood", "more than its answer", 2),
        ("text", "garbage", "Traceback", 2),
        ("bytes", "garbage", "UTF-8", 2),
        ("list", "garbage", "no JSON object", 2),
        ("deep", "garbage", "no JSON object", 2),
        ("other-id", "wrong-id", "got an answer with id", 2),
        ("text-id", "wrong-id", 'with id "', 2),
        ("no-id", "wrong-id", "with id null", 2),
        ("empty", "garbage", "without a position", 1),
        ("true", "garbage", "neither a position nor", 1),
        ("both", "garbage", "neither a position nor", 1),
        ("error", "error", "no such square", 1),
        ("unreadable", "error", "cannot parse", 1),
    ],
)
def test_misbehaving_is_a_failure_and_never_a_refusal(cli, pids, way, cause, told, starts):
    timeout = 2 if way in SILENT else 30
    outcome = cli("conform", *ONLY, "--timeout", timeout, "--json", "--", *PORT, way)
    report = outcome.json
    assert (outcome.status, report["passed"], report["failed"], report["skipped"]) == (1, 3, 1, 0)
    [failure] = report["failures"]
    assert (failure["id"], failure["cause"]) == ("dyade.turn.no-such-square", cause)
    assert told in failure["got"]
    assert failure["stderr"].rstrip().endswith("<last> & words")
    assert len(failure["stderr"]) < 5000
    # The failure is tried once more in a fresh process, unless it is a hang.
    assert len(pids.read_text().splitlines()) == starts + (cause != "hang")


def test_what_a_port_writes_stays_text(cli):
    outcome = cli("conform", *ONLY, "--junit", "out.xml", "--", *PORT, "text")
    assert "\x1b" not in outcome.out
    assert "| \\x1b[2J<last> & words" in outcome.out
    assert "Port: 'un\\x1b[1mruly'" in outcome.out
    assert "<last> & words" in ElementTree.parse("out.xml").find(".//failure").text


@pytest.mark.parametrize(("way", "cause"), [("exit", "crash"), ("text", "garbage"), ("version", "protocol")])
def test_a_port_that_fails_at_hello_is_asked_no_more(cli, pids, way, cause):
    outcome = cli("conform", "--json", "--junit", "out.xml", "--", *PORT, way, "hello")
    report = outcome.json
    assert (outcome.status, report["passed"], report["failed"], report["engine"]) == (1, 0, 1, None)
    assert (report["failures"][0]["id"], report["failures"][0]["cause"]) == ("hello", cause)
    assert report["skipped"] > 1000
    assert len(pids.read_text().splitlines()) == 1
    assert ElementTree.parse("out.xml").getroot().get("failures") == "1"


@pytest.mark.slow
def test_a_port_that_is_silent_from_the_start(cli, monkeypatch):
    monkeypatch.setattr(port, "LEAST_TO_START", 0)
    outcome = cli("conform", "--timeout", 0.5, "--", *PORT, "hang", "hello")
    assert outcome.status == 1
    assert "did not answer hello" in outcome.out
    assert "flush" in outcome.out


def test_a_port_that_only_says_hello_is_given_up_early(cli, pids):
    report = cli("conform", "--json", "--", *PORT, "exit", "always").json
    assert (report["passed"], report["failed"]) == (0, 6)
    assert report["skipped"] > 1000
    assert len(report["problems"]) == 2
    assert len(pids.read_text().splitlines()) == 6


@pytest.mark.slow
@pytest.mark.parametrize(("way", "limit"), [("hang", "MOST_HANGS"), ("exit", "MOST_BREAKDOWNS")])
def test_a_port_that_keeps_breaking_down_is_given_up(cli, monkeypatch, way, limit):
    monkeypatch.setattr(run, limit, 1)
    report = cli("conform", *ONLY, "--timeout", 2, "--json", "--", *PORT, way).json
    assert report["failed"] == 1
    assert report["skipped"] == 3 - report["passed"] > 0
    assert report["problems"][0].startswith("Gave up on dyade")


def test_a_port_that_does_not_read_cannot_block_a_long_request():
    with port.Port([*PORT, "deaf", "never"], 0.3) as deaf, pytest.raises(port.Breakdown) as breakdown:
        deaf.ask({"op": "legal", "position": "x" * 500_000})
    assert breakdown.value.cause == "hang"


@pytest.mark.slow
def test_a_port_that_stays_after_its_input_ends_is_ended(cli):
    assert cli("conform", *ONLY, "--", *PORT, "stay", "never").status == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_ends_quietly(tmp_path, number):
    command = [
        sys.executable,
        "-m",
        "regelwerk_tools",
        "conform",
        *ONLY,
        "--timeout",
        "60",
        "--junit",
        "out.xml",
    ]
    with subprocess.Popen(
        [*command, "--", *PORT, "hang"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as runner:
        wait_until((tmp_path / "hanging").exists)
        runner.send_signal(number)
        assert runner.communicate(timeout=30) == (b"", b"")
    assert runner.returncode == 128 + number
    assert {path.name for path in tmp_path.iterdir()} == {"pids", "hanging"}


@pytest.mark.parametrize("command", [["./no-such-port"], ["."], []])
def test_a_command_that_cannot_run_is_bad_input(cli, command):
    outcome = cli("conform", "--json", "--", *command)
    assert outcome.status == 2
    assert ("cannot run" if command else "name the command") in outcome.json["error"]
