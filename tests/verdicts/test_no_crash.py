"""Ordinary input ends in an answer or a message."""

import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

import regelwerk
from regelwerk_tools import draw, state_machine
from regelwerk_tools.site.results import Store

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_proofs")]


@pytest.mark.parametrize("proved", [False, pytest.param(True, marks=pytest.mark.long)])
def test_a_new_edition_of_diabolo_has_a_site(cli, write, monkeypatch, proved):
    if not proved:  # its house rule allows all, so Diabolo's verdicts stand in
        monkeypatch.setattr(Store, "results", lambda store, plugin, *_: store.shipped(plugin.original))
    assert cli("new", "plain", "--edition-of", "diabolo").status == 0
    assert cli("docs", "--game", "plain", "--out", "site").status == 0
    assert "house.my-rule" in Path("site/plain/rules/index.html").read_text("utf-8")


@pytest.mark.parametrize("name", ["Red {0}", "{who}", "Red }"])
def test_a_colours_name_is_drawn_as_it_stands(heap, name):
    words = Path(heap(), "rules.toml")
    words.write_text(words.read_text().replace('"Red"', f'"{name}"'))
    game = regelwerk.load("./heap")
    assert name in draw(game, game.start())


def test_a_long_table_is_no_trouble_for_the_prover(heap, verdict):
    folder = heap(
        *(
            "Between(0, 6)",
            "Between(0, 4999)",
            "MOST = 2",
            "MOST = 2\nNEXT = {n: n * 7 % 5000 for n in range(5000)}",
        ),
        theorems="""
        from .rules import NEXT

        @theorem
        def never_next(setting, position):
            "No heap is followed by itself and one more."
            return (NEXT[position.heap], 1) != (position.heap + 1, 1)
        """,
    )
    assert verdict(folder, "never-next")["status"] == "proved"


def test_an_open_spiel_state_opens_in_a_process_that_has_imported_nothing():
    import pyspiel

    import regelwerk_tools.analysis.openspiel  # noqa: F401

    state = pyspiel.load_game("regelwerk_diabolo(board=mini)").new_initial_state("red=b2 orange=start")
    state.apply_action(state.string_to_action("roll:2"))
    code = "import pickle, sys; state = pickle.load(sys.stdin.buffer); print(state, state.history())"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(state), capture_output=True)
    assert done.stdout.decode().strip() == f"{state} [1]"


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_inside_a_game_of_hypothesis_ends_the_run_quietly(heap, number):
    code = f"""
import os, signal, sys
from regelwerk_tools.cli.main import main
from regelwerk_tools.testing.machine import Tester
signal.signal({number}, signal.SIG_DFL)
check = Tester.check
def signalled(*arguments):
    Tester.check = check
    os.kill(os.getpid(), {number})
    return check(*arguments)
Tester.check = signalled
sys.argv[1:] = ["test", {heap()!r}]
main()
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (128 + number, b"", b"")


def test_a_users_settings_bring_no_deadline_back(heap):
    case = state_machine(regelwerk.load(heap())).TestCase
    case.settings = settings(max_examples=3, deadline=0.001)
    assert case().runTest() is None


def test_a_dask_worker_needs_no_folder_and_no_file_that_the_rules_have_read(cli, heap, write, monkeypatch):
    from distributed import LocalCluster

    folder = heap("MOST = 2", "MOST = int(open('most.txt').read())")
    write("most.txt", "2")
    local = {"dashboard_address": None, "protocol": "tcp://", "host": "127.0.0.1"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster, cluster.get_client() as client:
        asked = ("simulate", folder, "--games", 2, "--fresh", "--scheduler", cluster.scheduler_address)
        client.run(os.chdir, "/")
        from regelwerk_tools.simulation import run

        usual = run.simulate

        def without_the_folder(*arguments, **options):
            Path("heap").rename("gone")
            return usual(*arguments, **options)

        monkeypatch.setattr(run, "simulate", without_the_folder)
        assert cli(*asked).status == 0
