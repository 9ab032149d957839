"""Copies of our own games, made and used by the installed wheel, outside the checkout."""

import json
import re

import pytest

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
