"""`regelwerk vectors`, and folders of vectors as the runner reads them."""

import json
import sys

import pytest

from regelwerk.shipped import ROOT
from regelwerk_tools.suites.store import write_suites
from regelwerk_tools.suites.stored import SHIPPED

ENGINE = ["--", sys.executable, "-m", "regelwerk_tools", "engine"]


def ids(path):
    return {vector["id"] for vector in json.loads(path.read_bytes())["vectors"]}


@pytest.mark.slow
def test_a_seed_makes_a_fresh_set_and_a_count_a_larger_one(cli, tmp_path):
    game = ("--game", ROOT / "examples" / "kalah")
    cli("vectors", tmp_path / "usual", *game)
    count = cli("vectors", tmp_path / "plain", *game, "--seed", 7, "--json").json["vectors"]["kalah"]
    larger = cli("vectors", tmp_path / "a" / "b", *game, "--seed", 7, "--count", 50)
    assert (larger.status, larger.err) == (0, "")
    usual, few, more = (ids(tmp_path / it / "kalah.json") for it in ("usual", "plain", "a/b"))
    assert few < more
    assert (len(few), len(more)) == (count, count + 50)
    assert len(few - usual) > 30
    run = cli("conform", "--vectors", tmp_path / "a" / "b", "--strict-rules", "--json", *ENGINE, *game)
    assert (run.status, run.json["failed"], run.json["skipped"]) == (0, 0, 0)


def test_a_folder_that_cannot_be_made_is_bad_input(cli, tmp_path):
    (tmp_path / "file").write_text("mine")
    run = cli("vectors", tmp_path / "file")
    assert run.status == 2
    assert "cannot make the folder" in run.err
    assert (tmp_path / "file").read_text() == "mine"


def test_a_readme_of_the_users_is_left_alone(tmp_path):
    for text, is_kept in (("# My port\n", True), ("# Conformance vectors, format 0\n", False)):
        (tmp_path / "README.md").write_text(text)
        written = write_suites(tmp_path, [])
        assert (
            ((tmp_path / "README.md").read_text() == text)
            == is_kept
            == (tmp_path / "README.md" not in written)
        )


def spoilt(**changes):
    suite = json.loads((SHIPPED / "dyade.json").read_bytes())
    vector = next(it for it in suite["vectors"] if it["id"] == "dyade.end.silver-wins")
    head = {key: changes.pop(key) for key in ("format", "game") if key in changes}
    return json.dumps(suite | head | {"vectors": [vector | changes] * (1 if changes or head else 2)})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{", "not JSON"),
        ("[]", "does not fit the schema"),
        (spoilt(format=2), "format 1 only"),
        (spoilt(game="diabolo"), "holds vectors for 'diabolo'"),
        (spoilt(), "2 vectors have the id"),
        (spoilt(kind="illegal"), "does not fit the schema"),
        (spoilt(rules=["dyade.chains"]), "did you mean 'dyade.chain'"),
        (spoilt(readings={"arrival": ["hand"]}), "no reading 'arrival'"),
        (spoilt(board="mini"), "its board"),
        (spoilt(position="silver=a1a2 black=-"), "invalid position"),
        (spoilt(action="resign"), "no Dyade action"),
    ],
    ids=lambda value: "file" if len(value) > 40 else value,
)
def test_a_bad_file_of_vectors_is_bad_input(cli, tmp_path, text, cause):
    (tmp_path / "dyade.json").write_text(text)
    run = cli("conform", "--vectors", tmp_path, *ENGINE)
    assert (run.status, run.out) == (2, "")
    assert "dyade.json" in run.err
    assert cause in run.err


def test_a_folder_without_vectors_is_bad_input(cli, tmp_path):
    run = cli("conform", "--vectors", tmp_path / "nothing", *ENGINE)
    assert run.status == 2
    assert "holds no dyade.json or diabolo.json" in run.err
