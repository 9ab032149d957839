"""CPython, the core, the evaluator and JavaScript must agree on random programs, errors included."""

import ast
import inspect
import json
import subprocess
import textwrap
from collections import Counter
from copy import deepcopy
from random import Random

import pytest
from hypothesis import Phase, given, seed, settings

import programs
from binding import bind
from constructs import PARAMETERS
from regelwerk.language import core, runnable
from regelwerk.language.flow import Inference
from regelwerk.language.refusals import Refusals
from regelwerk.language.runtime import BUILT_IN
from regelwerk.language.source import executed
from regelwerk.language.syntax import Known, Syntax, functions_in
from regelwerk.language.types import BOOL, INT, NONE, STR, one
from regelwerk.shipped import ROOT
from regelwerk.text import TextFile
from regelwerk_proofs.prover.solver import solve
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.evaluator import Evaluator
from regelwerk_proofs.symbolic.terms import scratch
from regelwerk_proofs.symbolic.values import Seq, TooHard, options, packed
from regelwerk_tools.javascript.module import Module

pytestmark = pytest.mark.xdist_group("programs")

ROW = one("tuple", None, INT)
TYPES = (INT, INT, BOOL, STR | NONE, ROW, ROW, one("frozenset", None, INT))
SERVE = f"""
import * as py from "{(ROOT / "toolkit" / "compiled" / "python.mjs").as_uri()}";
import {{ createInterface }} from "node:readline";
const shown = (it) => it === undefined ? "undefined" : typeof it !== "object" || it === null ? it :
  {{ [py.isinstance(it, py.list) ? "list" : "tuple"]: [...it].map(shown) }};
for await (const line of createInterface({{ input: process.stdin }})) {{
  const [text, calls] = JSON.parse(line);
  const ask = (call) => {{ try {{ return shown(call()); }} catch (why) {{ return "error"; }} }};
  const listed = calls.map((it) => `() => ${{it}}`);
  const asks = new Function("py", `"use strict"; ${{text}}; return [${{listed}}];`);
  console.log(JSON.stringify(asks(py).map(ask)));
}}
"""


@pytest.fixture(scope="module")
def node():
    command = ["node", "--input-type=module", "-e", SERVE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield process


def shown(value):
    if isinstance(value, tuple | list):
        return {"list" if isinstance(value, list) else "tuple": [*map(shown, value)]}
    return value


def outcome(function, arguments):
    try:
        return shown(function(*arguments))
    except Exception:
        return "error"


def inputs(text):
    random = Random(text)

    def some():
        return [random.randrange(4) for _ in range(random.randrange(5))]

    for _ in range(12):
        numbers = random.randint(-3, 4), random.randrange(4), random.random() < 0.5
        yield (
            *numbers,
            random.choice(("left", "right", None)),
            tuple(some()),
            tuple(sorted(some())),
            frozenset(some()),
        )


def loaded(text):
    """The program as it is played, and its types; or no types, if the front end refuses it."""
    module, refusals = vars(executed(TextFile("program.py", text), "program", {}, {})), Refusals()
    known = Known(module, ("x", "y", "reach", "moved"), ("left", "Up"), "", ())
    Syntax("program.py", known, refusals).check_functions(functions_in(ast.parse(text)), "")
    inference = Inference()
    inference.call(module["program"], *TYPES)
    return module, None if refusals or inference.refusals else inference.types


def as_written(text):
    """CPython on the very text. Only a set's order is fixed, since no two Pythons need agree on it."""
    syntax = ast.parse(text)
    for loop in (it for it in ast.walk(syntax) if isinstance(it, ast.For)):
        loop.iter = ast.Call(ast.Name("ordered", ast.Load()), [loop.iter], [])
    source = ast.unparse(syntax).replace("seen.pop()", "least(seen)")
    names = {
        "ordered": lambda it: sorted(it) if isinstance(it, set | frozenset) else it,
        "least": lambda items: (found := min(items), items.remove(found))[0],
    }
    exec(source, names)
    return names["program"]


def from_the_core(module):
    names = module | {"__builtins__": BUILT_IN}
    syntax = ast.Module([deepcopy(core.core_of(module[it]).syntax) for it in ("shares", "program")], [])
    exec(runnable.runnable(syntax, "core.py"), names)
    return names["program"]


def by_the_evaluator(function, cases):
    unknowns = [PARAMETERS[name][0] for name in programs.PARAMETERS]
    result = Evaluator(lambda it: solve([it], "bits", effort=300_000).status == "unsat").call(
        function, *unknowns
    )
    for part in (it for _, value in options(result.value) if isinstance(value, tuple) for it in value):
        if isinstance(part, Seq) and part.order == "unknown" and not part.is_set:
            packed(part)  # the evaluator claims no order, and this says so as any use of the order would
    for arguments in cases:
        values = {}
        for unknown, real in zip(unknowns, arguments, strict=True):
            bind(unknown, real, values, lambda items: items[::-1])
        values = Assignment(values)
        yield "error" if values(result.fault) else shown(values(result.value))


def by_javascript(node, function, types, cases):
    module = Module(types)
    calls = [f"{module.literal(function)}(...{module.literal(it)})" for it in cases]
    print(
        json.dumps([module.text().replace("export function", "function"), calls]), file=node.stdin, flush=True
    )
    return json.loads(node.stdout.readline())


def compare(node, program, tally, *, symbolically=True):
    text = programs.HEAD + program
    module, types = loaded(text)
    if types is None:
        tally["refused"] += 1
        return
    cases, function = [*inputs(text)], module["program"]
    expected = [outcome(as_written(text), it) for it in cases]
    tally["answered"] += any(it != "error" for it in expected)
    found = {
        "play": [outcome(function, it) for it in cases],
        "the core": [outcome(from_the_core(module), it) for it in cases],
        "JavaScript": by_javascript(node, function, types, cases),
    }
    try:
        found |= {"the evaluator": [*by_the_evaluator(function, cases)]} if symbolically else {}
    except TooHard:
        tally["too hard"] += 1
    for reader, outcomes in found.items():
        for arguments, got, wanted in zip(cases, outcomes, expected, strict=True):
            # Of a bag, any item may come before the one that decides, so the prover may fear an error.
            is_cautious = (
                reader == "the evaluator" and got == "error" and ("bag" in program.partition("\n")[2])
            )
            assert is_cautious or json.dumps(got) == json.dumps(wanted), (
                f"{reader}, on {arguments}:\n{program}"
            )


@pytest.mark.parametrize(
    "count", [pytest.param(120, marks=pytest.mark.slow), pytest.param(3000, marks=pytest.mark.long)]
)
def test_all_readers_agree(node, count):
    tally = Counter()

    @seed(count)
    @settings(max_examples=count, phases=[Phase.generate], deadline=None)
    @given(programs.programs)
    def agree(program):
        with scratch():  # or thousands of programs would fill gigabytes
            compare(node, program, tally)

    agree()
    assert tally["answered"] > count / 3 and tally["refused"] + tally["too hard"] < count / 4, tally


def spoilt(function, old, new):
    """The function, with a piece of its text replaced."""
    text = textwrap.dedent(inspect.getsource(function))
    assert old in text
    names = dict(function.__globals__)
    exec(text.replace(old, new), names)
    return names[function.__name__]


FAULTS = {
    "yield from": (core._Lowering, "visit_Expr", "return loop", "return placed(ast.Pass(), node)"),
    "an annotation": (core._Lowering, "visit_AnnAssign", "if node.value else", "if False else"),
    "assert": (
        core._Lowering,
        "visit_Assert",
        "placed(ast.UnaryOp(ast.Not(), node.test), node)",
        "node.test",
    ),
    "else after a loop": (core._Leaving, "visit_Break", "= False", "= True"),
    "a list that grows": (
        core._Lowering,
        "_by_index",
        "{at} < __len__({items})",
        "{at} < min(2, __len__({items}))",
    ),
    "the order of cases": (core._Lowering, "visit_Match", "reversed(node.cases)", "node.cases"),
    "a guard": (core._Lowering, "visit_Match", "[case.guard] if case.guard else []", "[]"),
    "a choice of patterns": (core, "_matching", "ast.Or()", "ast.And()"),
    "the order of a set": (runnable, "_in_order", 'hidden("in_order", node)', "node"),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_a_lowering_is_caught(node, monkeypatch, fault):
    owner, name, old, new = FAULTS[fault]
    monkeypatch.setattr(owner, name, spoilt(getattr(owner, name), old, new))
    core.lowered.cache_clear()
    try:
        with pytest.raises(AssertionError, match=r"(play|the core), on"):
            for number in range(400):
                compare(node, programs.Writer(Random(number)).program(), Counter(), symbolically=False)
    finally:
        core.lowered.cache_clear()
