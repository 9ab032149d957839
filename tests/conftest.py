import gc
import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import venv
from math import inf
from textwrap import dedent
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import whole_run
from regelwerk.shipped import ROOT
from regelwerk_proofs import pool
from regelwerk_proofs.prover import cache, sampling, solver
from regelwerk_tools.cli.main import run
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.conformance import runner
from regelwerk_tools.suites import budget
from regelwerk_tools.testing import run as testing

quiet = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("seeded", derandomize=True, database=None, **quiet)
settings.register_profile("thorough", max_examples=5000, derandomize=False, **quiet)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# As in the command. Looking through all that is cached would take a tenth of the run.
gc.set_threshold(50_000)

# A shell has its background jobs ignore Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    """Runs a `regelwerk` command line in this process."""

    def invoke(*arguments):
        capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke


@pytest.fixture(autouse=True, scope="session")
def own_surroundings(tmp_path_factory):
    """No test touches the user's cache, or depends on the width of their terminal."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("REGELWERK_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("REGELWERK_NO_CACHE", "1")
        patch.setenv("COLUMNS", "100")
        yield


@pytest.fixture(autouse=True)
def brief_work(request, monkeypatch):
    """Vectors, whole games and sampled play get a small budget, unless a test is about their strength."""
    if not (request.node.get_closest_marker("long") or request.node.get_closest_marker("whole_budget")):
        monkeypatch.setattr(budget, "USUAL", budget.Budget(400, 150, 300, 0, inf))
        monkeypatch.setattr(runner, "QUESTIONS", 60)
        monkeypatch.setattr(testing, "PLIES", 10)
        monkeypatch.setattr(sampling, "POSITIONS", 200)


class SharedAnswers:
    """Gives the solver the run's shared cache wherever a test has none. Its key is a query's exact text."""

    def __init__(self):
        store = Cache("answers")
        store.folder = whole_run.CACHE / store.folder.name
        self.answers = cache.Answers(cache.Settings(lambda kind: store, ""))

    def get(self):
        return cache.IN_USE.get() or self.answers


@pytest.fixture(autouse=True, scope="session")
def no_work_twice():
    """Z3 answers each query once in a run. Other tests keep the cores busy, so a command takes one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "IN_USE", SharedAnswers())
        patch.setattr(pool, "cores", lambda: 1)
        yield


@pytest.fixture
def no_shared_answers(monkeypatch):
    """For a test of the solver's limits, which an answer from another test would get round."""
    monkeypatch.setattr(solver, "IN_USE", cache.IN_USE)


def pytest_sessionfinish():
    gc.freeze()  # pytest collects garbage five times at the end, which would take ten seconds


@pytest.fixture
def shared_proofs(monkeypatch):
    """Lets `prove` use what this run has solved already. Not for tests that change code in place."""
    monkeypatch.setenv("REGELWERK_CACHE", str(whole_run.CACHE))
    monkeypatch.delenv("REGELWERK_NO_CACHE")


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """Copies one of the example games, with texts replaced: `edited("race", file, old, new, ...)`."""
    monkeypatch.chdir(tmp_path)

    def copy(game, *edits):
        folder = shutil.copytree(
            ROOT / "examples" / game, tmp_path / f"my game {len(list(tmp_path.iterdir()))}"
        )
        for file, old, new in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
            text = (folder / file).read_text() if (folder / file).exists() else ""
            assert old in text
            (folder / file).write_text(text.replace(old, new) if old else f"{text}\n\n{dedent(new)}")
        return folder

    return copy


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """Runs a program of a new environment, which has the wheel and our libraries, but not the checkout."""
    folder = tmp_path_factory.mktemp("installed")

    def run(*command, input=None):
        finished = subprocess.run(command, cwd=folder, input=input, capture_output=True, text=True)
        assert finished.returncode == 0, finished.stdout + finished.stderr
        return finished.stdout

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT)
    venv.create(folder / "env", with_pip=True)
    programs = folder / "env" / "bin"
    run(programs / "pip", "install", "--no-deps", "--no-index", *folder.glob("*.whl"))
    # A folder named in a .pth file is searched, but not its own .pth files, which lead to the checkout.
    (packages,) = folder.glob("env/lib/python*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    return lambda program, *arguments, **options: run(programs / program, *arguments, **options)


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    """The command that runs the playground's modules on some compiled games."""
    from regelwerk.game.registry import find_game
    from regelwerk_tools.javascript.game import compiled

    folder = tmp_path_factory.mktemp("compiled")
    for game in map(find_game, ("dyade", "diabolo", *(ROOT / "examples" / it for it in ("morris", "race")))):
        text = compiled(game, (ROOT / "toolkit" / "compiled").as_uri())
        (folder / f"{game.name}.mjs").write_text(text, encoding="utf-8")
    return ["node", ROOT / "tests" / "playground" / "probe.mjs", *folder.iterdir()]
