"""One real use of each library. `make lowest` runs this on the lowest versions that we declare."""

import sys
from xml.etree import ElementTree

import pytest

import regelwerk
from regelwerk.shipped import ROOT, SPEC
from regelwerk_tools import draw

pytestmark = [pytest.mark.slow, pytest.mark.long, pytest.mark.filterwarnings("ignore::DeprecationWarning")]

NOUGHTS = ROOT / "examples" / "noughts"


@pytest.mark.parametrize("name", regelwerk.GAMES)
def test_svg_py_writes_no_stray_attribute(name):
    game = regelwerk.load(name)
    drawn = ElementTree.fromstring(str(draw(game, game.start())))
    assert not [
        key
        for it in drawn.iter()
        for key in it.attrib
        if "_" in key or key in ("elements", "text", "data", "extra")
    ]


def test_open_spiel_knows_how_long_a_game_can_be():
    import pyspiel

    import regelwerk_tools.analysis.openspiel  # noqa: F401

    for name in regelwerk.GAMES:
        game = pyspiel.load_game(f"regelwerk_{name}(max_decisions=20)")
        assert game.max_move_number() >= 20
        pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_z3_and_loky_prove_in_both_logics(cli):
    assert cli("prove", NOUGHTS, "--jobs", 2).status == 0
    assert cli("prove", "diabolo", "no-barrier-jumping", "--without", "barrier", "--jobs", 1).status == 1


def test_hypothesis_plays(cli):
    assert cli("test", NOUGHTS, "--examples", 3).status == 0


def test_jsonschema_and_junitparser_serve_a_run(cli, tmp_path):
    options = ("--vectors", SPEC / "vectors", "--game", "dyade", "--only", "dyade.turn.other-side")
    engine = ("--", sys.executable, "-m", "regelwerk_tools", "engine")
    assert cli("conform", *options, "--junit", tmp_path / "out.xml", *engine).status == 0
    assert ElementTree.parse(tmp_path / "out.xml").find(".//testcase").get("name") == "dyade.turn.other-side"


def test_rich_shows_progress(monkeypatch, capsys):
    from regelwerk_tools.cli.output import TERMINAL

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    with TERMINAL.progress("Counting", 2) as advance:
        advance()
    assert "Counting" in capsys.readouterr().err


def test_scipy_matplotlib_and_dask_simulate(cli, tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, processes=False, dashboard_address=None, protocol="tcp://", host="127.0.0.1"
    ) as cluster:
        options = ("--games", 4, "--scheduler", cluster.scheduler_address, "--plot", tmp_path / "plot.svg")
        assert cli("simulate", "dyade", *options).status == 0
    assert "<svg" in (tmp_path / "plot.svg").read_text()


def test_mkdocs_builds_a_site(cli, tmp_path):
    assert cli("docs", "--game", NOUGHTS, "--out", tmp_path / "site").status == 0
    assert "noughts.marks-stay" in (tmp_path / "site/noughts/proved/index.html").read_text()
