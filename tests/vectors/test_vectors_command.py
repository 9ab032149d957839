"""`regelwerk vectors`, and folders of vectors as the runner reads them."""

import json
import sys

import pytest

from regelwerk.game.registry import find_game
from regelwerk.shipped import SPEC
from regelwerk_tools.games.diabolo import vectors as diabolo
from regelwerk_tools.games.dyade import vectors as dyade
from regelwerk_tools.suites import generate
from regelwerk_tools.suites.store import SHIPPED, write_suites

ENGINE = ["--", sys.executable, "-m", "regelwerk_tools", "engine"]


def ids(path):
    return {vector["id"] for vector in json.loads(path.read_bytes())["vectors"]}


@pytest.fixture
def hasty(monkeypatch):
    """Looks through few situations and plays no games, which is most of the generator's time."""
    monkeypatch.setattr(generate._Maker, "games", lambda self: ())
    for part in (dyade, diabolo):
        monkeypatch.setattr(part, "HINTS", part.HINTS._replace(tries=60, tour=lambda setting, chance: ()))


@pytest.mark.slow
@pytest.mark.usefixtures("hasty")
@pytest.mark.long
def test_a_seed_makes_a_fresh_set_and_a_count_a_larger_one(cli, tmp_path):
    plain = cli("vectors", tmp_path / "plain", "--seed", 7, "--json").json
    larger = cli("vectors", tmp_path / "a" / "b", "--seed", 7, "--count", 50)
    assert (larger.status, larger.err) == (0, "")
    for game, count in plain["vectors"].items():
        few, more = ids(tmp_path / "plain" / f"{game}.json"), ids(tmp_path / "a" / "b" / f"{game}.json")
        assert few < more
        assert (len(few), len(more)) == (count, count + 50)
        assert len(few - ids(SHIPPED / f"{game}.json")) > 30
    run = cli("conform", "--vectors", tmp_path / "a" / "b", "--strict-rules", "--json", *ENGINE)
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


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dyade", "diabolo"])
@pytest.mark.long
def test_another_seed_plays_other_games_to_a_win(name):
    shipped = json.loads((SPEC / "vectors" / f"{name}.json").read_bytes())["vectors"]
    shipped = [vector["id"] for vector in shipped if vector["kind"] == "game"]
    played = list(generate._Maker(find_game(name), 3, lambda: None).games())
    assert len(played) == len(shipped)
    assert all(game.winner and game.id not in shipped for game in played)
