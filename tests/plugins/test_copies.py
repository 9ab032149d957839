"""Copies of our own games, made and used by the installed wheel, outside the checkout."""

import json
import re

import pytest

import regelwerk
from regelwerk_tools.coverage.branches import Tracer

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]

THEOREMS = {"dyade": ("one-colour",), "diabolo": ("no-barrier-jumping", "stone-conservation")}


@pytest.fixture(params=THEOREMS)
def original(request):
    return request.param


@pytest.fixture
def copy(installed, original, tmp_path):
    installed("regelwerk", "new", tmp_path / "twin", "--from", original)
    return tmp_path / "twin"


@pytest.mark.parametrize("depth", ["2", pytest.param("3", marks=pytest.mark.long)])
def test_a_copy_plays_the_same_and_imports_only_the_vocabulary(installed, original, copy, depth):
    assert installed("regelwerk", "perft", copy, depth) == installed("regelwerk", "perft", original, depth)
    code = "\n".join(file.read_text() for file in copy.glob("*.py"))
    assert set(re.findall(r"(?m)^(?:from|import) (regelwerk\S*)", code)) == {"regelwerk.vocabulary"}


def test_breaking_a_rule_breaks_the_copy_alone(cli, tmp_path):
    cli("new", tmp_path / "twin", "--from", "diabolo")
    rules = tmp_path / "twin" / "rules.py"
    rules.write_text(
        rules.read_text().replace("return not any(is_barrier(", "return True or any(is_barrier(")
    )
    jump = ("--board", "mini", "--position", "red=a2 orange=a5 barriers=b2", "roll:2", "a2-b2-c1")
    assert cli("check", tmp_path / "twin", *jump).status == 0
    assert cli("check", "diabolo", *jump, "--json").json["refused"]["rule"] == "diabolo.barrier"


@pytest.mark.long
def test_a_copy_proves_its_theorems(installed, original, copy):
    said = json.loads(installed("regelwerk", "prove", copy, "--json"))
    assert {it["status"] for it in said["theorems"]} == {"proved"}
    assert {f"twin.{it}" for it in ("never-stuck", *THEOREMS[original])} <= {
        it["id"] for it in said["theorems"]
    }


@pytest.mark.long
def test_a_copy_passes_its_tests(installed, copy):
    assert "PASSED" in installed("regelwerk", "test", copy)


@pytest.mark.long
def test_a_copy_exports_a_module_that_conforms_and_builds_a_site(installed, copy, tmp_path):
    installed("regelwerk", "export", copy, "--js", tmp_path / "twin.mjs")
    assert "PASSED" in installed("regelwerk", "conform", "--game", copy, "--", "node", tmp_path / "twin.mjs")
    installed("regelwerk", "docs", "--game", copy, "--out", tmp_path / "site")
    assert "Twin" in (tmp_path / "site" / "twin" / "rules" / "index.html").read_text()


@pytest.fixture
def changed(cli, tmp_path):
    """Copies a game, and replaces texts in its files."""

    def copy(game, *edits):
        cli("new", folder := tmp_path / "twin", "--from", game)
        for file, old, new in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
            text = (folder / file).read_text()
            assert old in text
            (folder / file).write_text(text.replace(old, new))
        return folder

    return copy


def test_what_is_out_of_bounds_is_named(cli, changed):
    folder = changed("dyade", "pieces.py", "DYADES_A_SIDE = 8", "DYADES_A_SIDE = 5")
    said = cli("moves", folder).err
    assert (
        "start, line" in said and "of play.py" in said and "own has 8 items, and may have 5 at most" in said
    )
    said = cli("moves", folder, "--position", "silver=a1b2 black=a12b13").err
    assert "enemy[0].low.rank is 12, which is not from 1 to 11" in said


def test_a_test_names_the_authors_function_and_the_field_that_the_notation_loses(cli, changed):
    more = ("pieces.py", "    turn: Side\n", "    turn: Side\n    moved: Annotated[int, Between(0, 1)] = 0\n")
    last = "    return with_turn(after, next_player(setting, position, move))"
    folder = changed("dyade", *more, "play.py", last, f"{last}._replace(moved=1)")
    failures = cli("test", folder, "--examples", 1, "--json").json["failures"]
    assert all("in moved" in it["reason"] for it in failures if it["id"] == "notation" or "." in it["id"])
    assert {"notation", "twin.setup.first-move"} <= {it["id"] for it in failures}
    (folder / "play.py").write_text((folder / "play.py").read_text().replace("moved=1", "moved=2"))
    game = regelwerk.load(folder)
    with pytest.raises(regelwerk.InvalidGame, match=r"successor, line \d+ of play.py, gave"):
        Tracer(game.rules).trace(game.setting, game.start(), game.parse_action("a3-c5"))
