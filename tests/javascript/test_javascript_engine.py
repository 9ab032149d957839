"""The JavaScript implementation, checked against spec/ alone."""

import json
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
SPEC = ROOT / "spec"
PORT = ROOT / "toolkit" / "javascript"
GAMES = ["dyade", "diabolo"]
HELLO = b'{"id":9,"op":"hello"}'


def node_path():
    return shutil.which("node") or pytest.fail("node is not on PATH; these tests need Node 20 or later")


def node(*arguments, stdin=b""):
    done = subprocess.run([node_path(), *arguments], input=stdin, capture_output=True, cwd=PORT, timeout=300)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def exchange(data):
    return [json.loads(line) for line in node("engine.mjs", stdin=data).splitlines()]


def ask(requests):
    answers = exchange("".join(json.dumps({"id": i, **r}) + "\n" for i, r in enumerate(requests)).encode())
    assert [answer.pop("id") for answer in answers] == list(range(len(requests)))
    return answers


def read(path):
    return tomllib.loads((SPEC / path).read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", GAMES)
def test_scenarios(game):
    scenarios = read(f"{game}/scenarios.toml")["scenarios"]
    requests = []
    for scenario in scenarios:
        base = {"game": game, "readings": scenario.get("readings", {}), "position": scenario["position"]}
        if "board" in scenario:
            base["board"] = read(f"diabolo/boards/{scenario['board']}.toml")
        requests += [
            {**base, "op": "apply", "action": scenario["action"]},
            {**base, "op": "legal"},
            {**base, "op": "legal", "position": scenario.get("result", scenario["position"])},
        ]
    answers = ask(requests)
    for i, scenario in enumerate(scenarios):
        applied, before, after = answers[3 * i : 3 * i + 3]
        if "illegal" in scenario:
            assert applied == {"illegal": scenario["illegal"]}, scenario["id"]
        else:
            assert applied == {"position": scenario["result"]}, scenario["id"]
            assert after["winner"] == scenario.get("winner"), scenario["id"]
        assert before["actions"].count(scenario["action"]) == ("result" in scenario), scenario["id"]


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_perft(game):
    counts = read(f"{game}/perft.toml")["counts"]
    nodes = json.loads(node(HERE / "perft.mjs", game, stdin=json.dumps(counts).encode()))
    assert nodes == [count["nodes"] for count in counts]


def test_readings_are_those_of_the_specification():
    script = 'import("./index.mjs").then((api) => console.log(JSON.stringify(api.READINGS)))'
    assert json.loads(node("-e", script)) == {
        game: {
            r["id"]: [value["id"] for value in r["values"]] for r in read(f"{game}/rules.toml")["readings"]
        }
        for game in GAMES
    }


def test_the_exchange_of_the_specification_one_line_at_a_time():
    lines = re.search(r"```jsonl\n(.*?)```", (SPEC / "protocol.md").read_text("utf-8"), re.S)[1].splitlines()

    def meaning(line):
        answer = json.loads(line)
        free_text = {key: type(answer[key]) for key in ("name", "unsupported") if key in answer}
        return {**answer, **free_text, "actions": sorted(answer.get("actions", []))}

    command = [node_path(), PORT / "engine.mjs"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as engine:
        for request, answer in zip(lines[::2], lines[1::2], strict=True):
            print(request, file=engine.stdin, flush=True)
            assert meaning(engine.stdout.readline()) == meaning(answer)
    assert engine.returncode == 0


def test_unreadable_lines_get_an_error_and_the_engine_goes_on():
    lines = [b"", b"{", b"null", b"[1]", b'{"op":"hello"}', b'{"id":1,"op":"\xff"}', b"x" * 3 * 2**20]
    lines += [HELLO.ljust(2**20 + 1), HELLO.ljust(2**20), HELLO + b"\r", HELLO]
    *errors, at_limit, with_return, unterminated = exchange(b"\n".join(lines))
    assert [(answer["id"], set(answer)) for answer in errors] == [(None, {"id", "error"})] * 8
    assert "1 MB" in errors[-1]["error"]
    assert at_limit["protocol"] == with_return["protocol"] == unterminated["protocol"] == 1


def test_bad_requests_name_their_cause():
    dyade = {"op": "apply", "game": "dyade", "position": "silver=a1b2 black=h1g2", "action": "a1-c3"}
    diabolo = {"op": "start", "game": "diabolo"}
    cases = [
        ({}, "error", '"op"'),
        ({"op": "aply"}, "error", '"apply"'),
        ({**dyade, "game": "constructor"}, "unsupported", "game"),
        ({**dyade, "readings": []}, "error", "object"),
        ({**dyade, "readings": {"arrival": 1}}, "error", "string"),
        ({**dyade, "readings": {"arrival": "hand"}}, "unsupported", "hand"),
        ({**dyade, "readings": {"__proto__": "x"}}, "unsupported", "reading"),
        ({**dyade, "position": None}, "error", '"position"'),
        ({**dyade, "position": "silver=a1c3 black=-"}, "error", "diagonal"),
        ({**dyade, "action": "a1"}, "error", "not an action"),
        ({**diabolo, "board": "atlantis"}, "unsupported", "board"),
        ({**diabolo, "board": {"format": 1}}, "error", "missing"),
        ({**diabolo, "board": None}, "error", "table"),
        ({**diabolo, "players": "2"}, "error", "number"),
    ]
    for (request, key, cause), answer in zip(cases, ask([case[0] for case in cases]), strict=True):
        assert list(answer) == [key], request
        assert cause in answer[key], request


def test_the_protocol_takes_whole_paths_only():
    request = {"op": "apply", "game": "diabolo", "board": "mini", "action": "a2-a4"}
    assert ask([{**request, "position": "red=a2 orange=start next=move2"}]) == [
        {"illegal": "diabolo.distance"}
    ]


def test_the_readme_example():
    example = re.search(r"```js\n(.*?)```", (PORT / "README.md").read_text("utf-8"), re.S)[1]
    script, checks = re.subn(r'^(game\..*); // ([\["].*)$', r"assert.deepEqual(\1, \2);", example, flags=re.M)
    assert checks == 3
    node("--input-type=module", "-e", f'import assert from "node:assert/strict";\n{script}')


@pytest.mark.slow
@pytest.mark.parametrize("name", ["notation", "boards", "records"])
def test_library(name):
    assert re.search(r"^# pass [1-9]", node("--test-reporter=tap", HERE / f"{name}.test.mjs"), re.M)


@pytest.mark.parametrize("config", ["tsconfig.json", "tsconfig.browser.json"])
def test_types(config):
    tsc = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    assert tsc.exists(), "tsc is missing; run `npm ci`"
    node(tsc, "-p", config)
