"""Compiled JavaScript against CPython, one construct at a time."""

import json
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from constructs import CONSTRUCTS, PARAMETERS, Spot, parameters
from regelwerk.shipped import ROOT
from regelwerk_tools.javascript.module import Module, wrapped

SERVE = """
import { createInterface } from "node:readline";
const plain = (it) =>
  it === undefined ? "undefined" : it === null || typeof it !== "object" ? it :
  it.byKey ? { set: [...it].map(py.key).sort() } : [...it].map(plain);
for await (const line of createInterface({ input: process.stdin })) {
  let answer;
  try { answer = { gives: plain(eval(JSON.parse(line))) }; } catch (why) { answer = { raises: `${why}` }; }
  console.log(JSON.stringify(answer));
}
"""
MORE = {
    "named tuples": lambda p, a: (Spot(a), Spot(y=a, x=1), p._replace(y=a), p[1], isinstance(p, Spot)),
    "tuples of unequal length": lambda path, bag: (path < bag, path <= bag, path == bag, max(path, bag)),
    "numbers of two digits": lambda a, b: tuple(sorted((a * a, b, 10, -a))),
    "nested tuples": lambda p, q, n: ((p, n) < (q, 1), (p, n) == ((p.x, p.y), n), (p, n) in ((q, n),)),
    "true as one": lambda flag, n: (flag == n, (flag,) == (n,), len({flag, n}), flag + flag),
    "large numbers": lambda a, b: ((a * 4611686018427387904 + b) // 7 % 1000, a * 9007199254740993 == b),
    "no negative zero": lambda a, n: (a * n, -n, -n // 5, -n % 1),
    "empty tuples are false": lambda path, n: (1 if path else 2, path or n, not path),
}
ALL = CONSTRUCTS | MORE


def plain(value):
    if isinstance(value, set | frozenset):
        return {"set": sorted(json.dumps(it) for it in value)}
    return [plain(it) for it in value] if isinstance(value, tuple | list) else value


@pytest.fixture(scope="module")
def in_node(tmp_path_factory):
    module, file = Module(), tmp_path_factory.mktemp("constructs") / "all.mjs"
    for number, function in enumerate(ALL.values()):
        module.reserve(function, f"construct_{number}")
    for value in (Spot, *ALL.values()):
        module.literal(value)
    library = (ROOT / "toolkit" / "compiled" / "python.mjs").as_uri()
    file.write_text(f'import * as py from "{library}";\n{wrapped(module.text())}\n{SERVE}')
    with subprocess.Popen(["node", file], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:

        def call(function, arguments):
            text = f"{module.literal(function)}(...{module.literal(arguments)})"
            print(json.dumps(text), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        yield call


@pytest.mark.slow
@pytest.mark.xdist_group("constructs")
@pytest.mark.parametrize("name", ALL)
def test_javascript_gives_what_cpython_gives(name, in_node):
    function = ALL[name]

    @settings(max_examples=50)
    @given(st.tuples(*(PARAMETERS[it][1] for it in parameters(function))))
    def agree(arguments):
        answer = in_node(function, arguments)
        try:
            expected = plain(function(*arguments))
        except Exception:
            assert "raises" in answer
        else:
            assert json.dumps(answer) == json.dumps({"gives": expected})

    agree()
