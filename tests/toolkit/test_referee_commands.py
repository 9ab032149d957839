"""`rules`, `moves`, `check` and `perft`, as their users meet them."""

import os
import pty
import signal
import subprocess
import sys
import tracemalloc
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import drawn_games
import regelwerk
from regelwerk.game.spec import format_readings, read_data
from regelwerk.records.records import Typed, format_record, parse_record, read_record
from regelwerk.records.referee import Transcript
from regelwerk.shipped import ROOT, SPEC

REGELWERK = [sys.executable, "-m", "regelwerk_tools"]
MINI = ("diabolo", "--board", "mini", "--position")
TURNING = """game: diabolo
board: mini
readings: turning=straight
position: red=a1 orange=start

1. roll:2 a1-a2-b2
"""
REFUSED = [
    (name, scenario)
    for name in regelwerk.GAMES
    for scenario in read_data(SPEC / name / "scenarios.toml")["scenarios"]
    if "illegal" in scenario
]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="game.txt"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.mark.parametrize(("name", "winner"), [("dyade", "silver"), ("diabolo", "orange")])
def test_the_example_games_are_legal_and_whole(cli, name, winner):
    outcome = cli("check", ROOT / f"examples/records/{name}.txt", "--json")
    assert (outcome.status, outcome.json["winner"], outcome.json["refused"]) == (0, winner, None)
    assert cli("moves", ROOT / f"examples/records/{name}.txt", "--json").json["actions"] == []


def test_a_refusal_settles_the_argument(cli):
    outcome = cli("check", *MINI, "red=a2 orange=a5 barriers=b2 next=move2", "a2-b2-c1")
    assert outcome.status == 1
    for part in (
        "b2 holds a barrier, and the path goes on to c1",
        ">#<",
        "(R)",
        "diabolo.barrier",
        "stated",
        "S (Play)",
    ):
        assert part in outcome.out
    assert "No reading" in outcome.out


@pytest.mark.slow
@pytest.mark.parametrize(("name", "scenario"), REFUSED, ids=[scenario["id"] for _, scenario in REFUSED])
def test_every_refusal_of_the_specification_is_explained_in_both_languages(cli, name, scenario):
    arguments = ["check", name, scenario["action"], "--position", scenario["position"]]
    arguments += ["--reading", format_readings(scenario.get("readings", {}))]
    arguments += ["--board", scenario["board"]] if "board" in scenario else []
    english, german = (cli(*arguments, "--json", "--lang", lang).json["refused"] for lang in ("en", "de"))
    assert english["rule"] == german["rule"] == scenario["illegal"]
    assert english["why"] != german["why"]
    assert german["why"].split()[-1] in cli(*arguments, "--lang", "de").out


@pytest.mark.parametrize(
    ("position", "actions", "readings", "legal_under"),
    [
        ("silver=a9b10G black=h1g2", ["a9-c9+c9-c11"], "", ["gold-steps=any-two"]),
        ("silver=b10a11 black=h1g2", ["a11-c11=G"], "", ["arrival=foot"]),
        (
            "silver=b10a11 black=h1g2",
            ["a11-c11=G"],
            "gold-supply=none",
            [f"gold-supply={supply},arrival=foot" for supply in ("reusable", "once", "unlimited")],
        ),
        ("silver=a9b10 black=h1g2 spare=-", ["a9-c11=G"], "", []),
        # Black's dyade is still there only if the crossing halfway did not take it.
        ("silver=a1b2G black=c2b3,h7g8", ["a1-c3+b2-d4", "c2-a2"], "", ["gold-capture=final-only"]),
        # Under any-two alone the second move would do, but the first needs the default that it had.
        ("silver=a9b10G black=h3g4", ["a9-c9", "g4-g2", "c9-a9+a9-a11"], "", ["gold-steps=any-two"]),
    ],
)
def test_legal_under_lists_the_smallest_changes(cli, position, actions, readings, legal_under):
    refused = cli("check", "dyade", *actions, "--position", position, "--reading", readings, "--json").json[
        "refused"
    ]
    assert (refused["number"], refused["legal_under"]) == (len(actions), legal_under)


@pytest.mark.slow
@settings(max_examples=30)
@given(drawn_games.dyade_games() | drawn_games.diabolo_games(), st.randoms(use_true_random=False))
def test_playing_all_mixes_side_by_side_equals_playing_each_alone(drawn, rng):
    game, state = drawn
    position, actions = Typed(game.format_position(state)), []
    while len(actions) < 8 and (legal := game.legal_actions(state)):
        action = rng.choice(legal)
        actions.append(game.format_action(action))
        state = game.apply(state, action)
    judge = game.with_readings(rng.choice(game.spec.all_mixes()))

    def accepts(mix):
        try:
            transcript = Transcript(game.with_readings(mix), position, None, actions)
            return transcript.replay(try_readings=False).refused is None
        except regelwerk.InvalidPosition:
            return False

    changes = [
        {n: v for n, v in mix.items() if v != judge.readings[n]}
        for mix in filter(accepts, game.spec.all_mixes())
    ]
    smallest = {format_readings(change) for change in changes if len(change) == min(map(len, changes))}
    assert set(Transcript(judge, position, None, actions).legal_under(len(actions))) == smallest


def test_a_move_by_its_ends(cli):
    def check(position, action):
        return cli("check", *MINI, position, action, "--json")

    assert check("red=a2 orange=start next=move2", "a2-a4").json["position"].startswith("red=a4 ")
    assert check("red=c1 orange=start next=move2", "c1-c3").status == 0  # two ways round, one outcome
    ambiguous = check("red=a1 orange=start bridges=b1 next=move2", "a1-b2")
    assert ambiguous.status == 2
    assert "a1-a2-b2, a1-b1-b2" in ambiguous.json["error"]
    furthest = check("red=a1 orange=start barriers=b2 next=move3", "a1-c1").json["refused"]
    assert (furthest["action"], furthest["rule"]) == ("a1-a2-b2-c1", "diabolo.barrier")
    assert check("red=a2 orange=start next=move2", "a2-a3").json["refused"]["rule"] == "diabolo.distance"


def test_an_option_overrides_a_header_and_says_so(cli, saved):
    record = saved(TURNING)
    refused = cli("check", record, "--json").json["refused"]
    assert (refused["line"], refused["legal_under"]) == (6, ["turning=free", "turning=one-sense"])
    outcome = cli("check", record, "--reading", "turning=free")
    assert outcome.status == 0
    assert "overrides the record's turning: free in place of straight" in outcome.out
    overridden = cli("moves", record, "--reading", "turning=free", "--board", "moat", "--json")
    assert overridden.status == 1  # on moat, b2 is green
    assert "line 6" in overridden.json["error"]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.upper(),
        lambda text: text.replace("-", " – ").replace(":", " :\t").encode("cp1252"),
        lambda text: text.replace("\n", "\r").encode("utf-16"),
        lambda text: "\ufeffSpiel 3: Jürgen gegen Anna\r\n\r\n" + text.replace("\n", "\r\n"),
        lambda text: "1. Partie\n" + text.replace("1. ", "1.").replace(" a1-", "\n  a1-").rstrip(),
    ],
)
def test_records_as_people_save_them(cli, saved, save):
    expected, got = (cli("check", saved(text), "--json").json for text in (TURNING, save(TURNING)))
    assert got["refused"].pop("line") >= expected["refused"].pop("line")
    assert got == expected


def test_a_board_is_found_from_the_records_folder(cli, saved, monkeypatch):
    saved((SPEC / "diabolo/boards/mini.toml").read_text(), "My Board.toml")
    monkeypatch.chdir(ROOT)
    assert (
        "hands=2,2,2 crossed=- turn=blue"
        in cli("check", saved("game: diabolo\nfirst: blue\nplayers: 3\nboard: My Board.toml\n")).out
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "needs the header"),
        ("1. a3-c5\ngame: dyade", "line 1: a record needs the header"),
        ("game: dyad", "line 1: unknown game 'dyad'; did you mean 'dyade'"),
        ("reading: arrival=foot\ngame: dyade", "line 1: unknown header 'reading'; did you mean 'readings'"),
        ("game: dyade\ngame: dyade", "line 2: the header game: is given twice"),
        ("game: dyade\nformat: 2", "line 2: this release reads format 1"),
        ("game: dyade\nreadings: arrival=feet", "line 2: unknown value of arrival"),
        ("game: dyade\n\nposition: silver=a1c3 black=-", "line 3: invalid position"),
        ("game: dyade\na3-b5\n\nb9b7", "line 4: 'b9b7' is no Dyade action"),
        ("game: dyade\na3-c5\nreadings: arrival=foot", "line 3: the header readings: must come before"),
        ("game: diabolo\nplayers: two", "line 2: players: takes a number"),
        ("game: diabolo\nboard: nowhere.toml", "line 2: cannot read"),
        ("game: diabolo\nplayers: 3\nposition: red=a1 orange=a2", "line 3: 3 players are asked for"),
        ("game: diabolo\nhouse-rules: mine.py", "line 2"),
        ("game: dyade\n" + "a3-c5+" * 300, "line 2: an action may be at most 1 kB"),
        ("game: dyade\n\x1b[2J", "'\\x1b[2j'"),
        (b"\x00\x00\x01\x81", "not text"),
        ("game: dyade\n\0a3-c5\n\n\n", "NUL"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_bad_record_gets_one_message_with_its_line(cli, saved, text, cause):
    outcome = cli("check", saved(text))
    assert (outcome.status, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert cause in outcome.err


def test_limits_are_named(cli, saved):
    assert "10 MB" in cli("check", saved("game: dyade\n" + " " * (10 << 20))).err
    assert "1 MB" in cli("moves", "diabolo", "--board", saved("#" * (1 << 20) + "\n", "big.toml")).err


@pytest.mark.slow
def test_a_long_line_is_read_whole_and_in_little_memory(saved):
    cycle = ["a3-c5", "b9-b7", "c5-a3", "b7-b9"]
    record = read_record(saved("game: dyade\n" + "12. a3 - c5   b9– b7 13.c5 -a3\tb7-b9 " * 20_000))
    tracemalloc.start()
    count = sum(typed.text == cycle[index % 4] for index, typed in enumerate(record.actions()))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 80_000
    assert peak < 10 * len(record.body)


@settings(max_examples=30)
@given(drawn_games.dyade_games() | drawn_games.diabolo_games(), st.randoms(use_true_random=False))
def test_a_written_record_reads_back(drawn, rng):
    game, start = drawn
    state, actions = start, []
    while len(actions) < 12 and (legal := game.legal_actions(state)):
        actions.append(rng.choice(legal))
        state = game.apply(state, actions[-1])
    record = parse_record(format_record(game, start, actions, comment="two\nlines"))
    assert Transcript(game, record.headers.get("position"), record).replay() == (state, len(actions), None)


@pytest.mark.parametrize(
    "arguments",
    [
        ("chek",),
        ("check", "dyade"),
        ("check", "diablo", "pass"),
        ("check", "."),
        ("check", "x" * 5000),
        ("check", "a\0b"),
        ("moves", "dyade", "--reading", "arrival"),
        ("moves", "dyade", "--reading", "arrival=foot", "--reading", "arrival=dyade"),
        ("moves", "dyade", "--position", "\udcff"),
        ("moves", "diabolo", "--players", "x"),
        ("moves", "dyade", "--house-rules", ROOT / "examples/house_rules/safe_bridges.py"),
        ("moves", "dyade", "--svg", ROOT / "README.md" / "x.svg"),
        ("moves", "dyade", "--colour"),
        ("moves", "diabolo", "--board", "mini", "--board", "moat"),
        ("moves", "dyade", "--svg", "one.svg", "--svg", "other.svg"),
        ("perft", "dyade", "--", "-1"),
        ("rules", "dyade", "barrier"),
    ],
    ids=lambda value: repr(value)[:60],
)
def test_bad_input_is_one_json_error_and_status_2(cli, arguments):
    outcome = cli(arguments[0], "--json", *arguments[1:])
    assert (outcome.status, list(outcome.json)) == (2, ["error"])


def test_rules_lists_all_and_shows_one(cli):
    listing = cli("rules", "diabolo", "--json").json
    assert (len(listing["rules"]), len(listing["readings"])) == (23, 6)
    assert listing["readings"][0]["values"] == ["free", "one-sense", "straight"]
    one = cli("rules", "dyade", "Exchange", "--json").json
    assert ([rule["id"] for rule in one["rules"]], [reading["id"] for reading in one["readings"]]) == (
        ["dyade.exchange"],
        ["arrival"],
    )
    assert "Evidence" in cli("rules", "dyade", "arrival").out


def test_perft_divides_by_first_action(cli):
    divided = cli("perft", "dyade", "2", "--divide", "--json").json
    assert (divided["nodes"], list(divided["divide"].values())) == (49, [7] * 7)
    assert cli("perft", "dyade", "5").out == "61247\n"
    assert cli("perft", "dyade", "0").out == "1\n"


def test_every_referee_command_honours_changed_rules(cli):
    house = ("--house-rules", ROOT / "examples/house_rules/safe_bridges.py")
    position = (*MINI, "red=a1 orange=b1 bridges=b1 next=move1")
    assert cli("moves", *position, *house, "--json").json["actions"] == ["a1-a2", "a1-a12"]
    assert cli("perft", position[0], "1", *position[1:], *house).out == "2\n"
    assert "No move may end on an enemy" in cli("check", *position, "a1-b1", *house).out
    assert "house.safe-bridge" in cli("rules", "diabolo", *house).out
    assert (
        cli("check", *MINI, "red=a1 orange=a5 next=move1", "a1-b1", "--without", "diabolo.green").status == 0
    )


def test_moves_and_check_draw_svg(cli, tmp_path):
    for command in ("moves", "check"):
        cli(command, "dyade", "a3-c5", "--svg", tmp_path / f"{command}.svg")
        assert ElementTree.parse(tmp_path / f"{command}.svg").getroot().tag.endswith("svg")


def test_moves_and_check_point_out_a_dead_position(cli):
    dead = ("diabolo", "--board", "moat", "--position", "red=start orange=start barriers=e1")
    assert "Dead position" in cli("moves", *dead).out
    assert cli("check", *dead, "roll:1", "--json").json["dead"]
    assert cli("moves", "diabolo", "--json").json["dead"] is None


def test_the_referee_imports_no_solver():
    code = "import sys; from regelwerk_tools.cli.main import run\n"
    code += "run(['check', 'dyade', 'a3-b5']); run(['--help'])\n"
    subprocess.run(
        [sys.executable, "-c", code + "assert 'z3' not in sys.modules"], check=True, capture_output=True
    )


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_obeys_no_color(no_color, coloured):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*REGELWERK, "rules", "dyade", "end"], stdout=theirs, env=os.environ | {"NO_COLOR": no_color}
    ) as process:
        process.wait()
        assert (b"\x1b[" in os.read(ours, 4096)) == coloured
    os.close(ours)
    os.close(theirs)


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    finished = subprocess.run([*REGELWERK, "rules", "diabolo"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert finished.stderr == b""


def test_ctrl_c_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*REGELWERK, "engine"], **pipes, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        process.stdin.write(b'{"id":1,"op":"hello"}\n')
        process.stdin.flush()
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize("command", [("check", "--svg"), ("moves", "--svg"), ("solve", "--record")], ids=str)
def test_no_output_takes_the_place_of_the_record(cli, saved, command):
    text = "game: dyade\nposition: silver=a1b2 black=c2b3\n"
    record = saved(text)
    assert cli(command[0], record, command[1], record).status == 2
    assert record.read_text() == text


def test_two_colours_on_one_field_are_both_drawn(cli, saved):
    peaceful = saved("def capture(setting, position, action, enemy):\n    return False\n", "peace.py")
    assert " RO " in cli("check", *MINI, "red=a2 orange=a3", "roll:1", "a2-a3", "--house-rules", peaceful).out


@pytest.mark.parametrize(("redirection", "status"), [(">/dev/full", 2), (">&-", 0)])
def test_output_that_cannot_be_written_gives_no_traceback(redirection, status):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *REGELWERK, "rules", "dyade"]
    finished = subprocess.run(command, stderr=subprocess.PIPE, text=True)
    assert (finished.returncode, "Traceback" in finished.stderr) == (status, False)
