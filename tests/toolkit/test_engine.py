import io
import json
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from regelwerk.game.registry import installed_games
from regelwerk.shipped import ROOT, SPEC
from regelwerk_tools.conformance.engine import Engine, request_lines

ENGINE = Engine(
    installed_games(),
)
APPLY = {
    "id": 7,
    "op": "apply",
    "game": "diabolo",
    "board": "mini",
    "position": "red=a2 orange=start next=move2",
}


def ask(request, engine=ENGINE):
    return engine.answer(json.dumps(request).encode())


def test_the_exchange_in_the_specification():
    lines = re.search(r"```jsonl\n(.*?)```", (SPEC / "protocol.md").read_text(encoding="utf-8"), re.DOTALL)[
        1
    ].splitlines()
    finished = subprocess.run(
        [sys.executable, "-m", "regelwerk_tools", "engine"],
        input="\n".join(lines[::2]),
        capture_output=True,
        text=True,
        check=True,
    )

    def gist(line):
        answer = json.loads(line)
        return {
            key: sorted(value) if key == "actions" else key in ("name", "unsupported") or value
            for key, value in answer.items()
        }

    assert list(map(gist, finished.stdout.splitlines())) == list(map(gist, lines[1::2]))


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"action": "A2 - A3 - A4"}, "position"),
        ({"action": "a2-a4"}, "illegal"),
        ({"action": "a2"}, "error"),
        ({}, "error"),
        ({"op": "dance"}, "error"),
        ({"position": "red=b1 orange=start", "action": "pass"}, "error"),
        ({"board": {"format": 1}}, "error"),
        ({"readings": ["turning"]}, "error"),
        ({"readings": {"turning": "wild"}}, "unsupported"),
        ({"board": str(SPEC / "diabolo/boards/mini.toml")}, "unsupported"),
        ({"game": "chess"}, "unsupported"),
    ],
)
def test_each_request_gets_the_right_kind_of_answer(change, key):
    assert list(ask(APPLY | change)) == ["id", key]


def test_bad_lines_get_an_error_and_the_engine_goes_on():
    lines = [
        b"{",
        b"[1]",
        b"\xff",
        b"[" * 100_000,
        b'{"id":NaN}',
        b'{"id":1,"x":"' + b"x" * (3 << 20) + b'"}',
    ]
    answers = list(
        map(ENGINE.answer, request_lines(io.BytesIO(b"\r\n\n".join([*lines, b'{"id":"a","op":"hello"}']))))
    )
    assert [(answer["id"], "error" in answer) for answer in answers] == [(None, True)] * len(lines) + [
        ("a", False)
    ]
    assert "1 MB" in answers[-2]["error"]


@given(
    st.sampled_from(["start", "legal", "apply"]),
    st.sampled_from(["game", "readings", "board", "players", "first", "position", "action"]),
    st.none()
    | st.booleans()
    | st.integers()
    | st.text()
    | st.lists(st.integers())
    | st.dictionaries(st.text(), st.text()),
)
def test_any_value_under_any_key_gets_an_answer(op, key, value):
    assert ask(APPLY | {"op": op, "action": "pass", key: value})["id"] == 7


def test_options_change_the_rules_of_their_own_game():
    engine = Engine(
        installed_games(),
        {"turning": "straight"},
        ("dyade.one-foot",),
        ROOT / "examples/house_rules/safe_bridges.py",
    )
    turning = APPLY | {"position": "red=a1 orange=start next=move2", "action": "a1-a2-b2"}
    assert ask(turning, engine)["illegal"] == "diabolo.turning"
    assert "position" in ask(turning | {"readings": {"turning": "free"}}, engine)
    onto_bridge = APPLY | {"position": "red=a1 orange=b1 bridges=b1 next=move1", "action": "a1-b1"}
    assert ask(onto_bridge, engine)["illegal"] == "house.safe-bridge"
    assert "position" in ask(
        {"op": "apply", "game": "dyade", "position": "silver=a1b2 black=h1g2", "action": "a1-c3+b2-d4"},
        engine,
    )
