"""What the site stores is what the solver and the model say today."""

import json

import pytest

import whole_run
from dev.refresh import everything
from regelwerk import GAMES
from regelwerk.game.registry import find_game
from regelwerk.game.spec import parse_readings
from regelwerk_tools.common.progress import Reporter
from regelwerk_tools.site import results
from regelwerk_tools.site.content import GameContent
from regelwerk_tools.site.examples import example_of
from regelwerk_tools.site.results import COMPARISONS, NEEDS, PROOFS, REFRESH, Store

STALE = f"stale; run: {REFRESH}"
DYADE = find_game("dyade")


def shipped(store, game):
    return results.read_stored(store.path(find_game(game)))["results"]


# tests/vectors makes the vectors again, and compares them.
@pytest.mark.slow
@pytest.mark.parametrize(
    "stored", [it for it in everything() if not it.name.endswith("-vectors")], ids=lambda it: it.name
)
def test_nothing_stored_is_stale(stored):
    assert not stored.is_stale(), STALE


@pytest.mark.slow
@pytest.mark.xdist_group("whole run")
@pytest.mark.parametrize("game", GAMES)
def test_verdicts_are_those_of_a_real_run(game):
    def said(verdict):
        """Another release of Z3 may pick other examples, so only their presence counts."""
        return {key: value for key, value in verdict.items() if "example" not in key} | {
            "outside_scope": {reading: bool(found) for reading, found in verdict["outside_scope"].items()},
            "examples": (bool(verdict["example"]), bool(verdict["counterexample"])),
        }

    real = {one["id"]: said(results.verdict_of(one)) for one in whole_run.findings() if one["game"] == game}
    assert {id: said(verdict) for id, verdict in shipped(PROOFS, game).items()} == real, (
        "raise REVISION in site/results.py, and run: make refresh"
    )


@pytest.mark.long
@pytest.mark.parametrize("store", [COMPARISONS, NEEDS], ids=lambda it: it.name)
@pytest.mark.parametrize("game", GAMES)
def test_working_a_result_out_again_gives_the_stored_one(store, game):
    assert json.loads(json.dumps(store.work(find_game(game)))) == shipped(store, game), "raise REVISION"


def outcome(game, state, action):
    return None if game.refusal(state, action) else game.format_position(game.apply(state, action))


@pytest.mark.parametrize("game", GAMES)
def test_every_value_parts_from_the_default_where_the_site_says(game):
    stored = shipped(COMPARISONS, game)
    readings = find_game(game).spec.readings.values()
    assert list(stored) == [f"{one.id}={value}" for one in readings for value in list(one.values)[1:]]
    for change, found in stored.items():
        assert found["smallest"], change
        sides = [
            example_of(find_game(game), found | {"readings": one}) for one in ({}, parse_readings(change))
        ]
        left, right = (outcome(side.game, side.state, side.action) for side in sides)
        assert left != right, change
        assert found["kind"] == ("legality" if None in (left, right) else "outcome"), change

        *before, last = map(sides[0].game.parse_action, found["game"]["actions"])
        ends = set()
        for side in sides:
            state = side.game.start()
            for action in before:
                state = side.game.apply(state, action)
            ends.add(outcome(side.game, state, last))
        assert len(ends) == 2, change


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "reading", "value", "size"),
    [
        ("dyade", "gold-capture", "ends-move", 3),  # gold, its prey, and one enemy to keep the game going
        ("diabolo", "own-figure", "stacks", 3),  # two figures that meet, and one of the other colour
    ],
)
def test_a_fresh_comparison_finds_the_stored_size(game, reading, value, size):
    stored = shipped(COMPARISONS, game)[f"{reading}={value}"]
    assert results.compare_with(find_game(game), reading, value)["size"] == stored["size"] == size


class TestCache:
    @pytest.fixture(autouse=True)
    def store(self, tmp_path, monkeypatch):
        self.runs, self.code, self.cache = 0, "one", tmp_path / "cache"
        monkeypatch.setenv("REGELWERK_CACHE", str(self.cache))
        monkeypatch.setattr(DYADE, "manifest", DYADE.manifest._replace(results=tmp_path / "shipped"))
        monkeypatch.setattr(results, "rules_of", lambda *_, **__: self.code)
        self.store = Store("proofs", self.work)
        self.store.refresh(DYADE)

    def work(self, game, advance=None):
        self.runs += 1
        return {"run": self.runs}

    def test_fresh_results_need_no_run(self):
        assert self.store.results(DYADE) == {"run": 1}
        assert not self.cache.exists()

    def test_another_solver_makes_them_stale_for_us_and_not_for_a_user(self, monkeypatch):
        assert not self.store.is_stale(DYADE)
        monkeypatch.setattr(results, "solver_version", lambda: "0.1")
        assert (self.store.is_stale(DYADE), self.store.results(DYADE)) == (True, {"run": 1})

    def test_a_raised_revision_makes_them_stale(self, monkeypatch):
        monkeypatch.setattr(results, "REVISION", 0)
        assert self.store.is_stale(DYADE)

    def test_stale_results_are_worked_out_once_and_the_shipped_file_stays(self):
        self.code = "two"
        assert [self.store.results(DYADE) for _ in range(2)] == [{"run": 2}] * 2
        assert self.store.shipped(DYADE) is None

    @pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"format": 1}'])
    def test_a_damaged_cache_is_renewed(self, damage):
        self.code = "two"
        self.store.results(DYADE)
        next(self.cache.rglob("proofs-*")).write_bytes(damage)
        assert self.store.results(DYADE) == {"run": 3}

    def test_a_cache_that_cannot_be_written_is_no_obstacle(self):
        self.code = "two"
        self.cache.write_text("a file")
        assert self.store.results(DYADE) == {"run": 2}


def test_stale_needs_are_left_out_and_the_user_is_told(monkeypatch):
    monkeypatch.setattr(
        Store, "shipped", lambda self, plugin: None if self is NEEDS else shipped(self, "dyade")
    )
    reporter, notes = Reporter(), []
    reporter.note = notes.append
    assert {verdict["needs"] for verdict in GameContent(DYADE, reporter).verdicts} == {None}
    assert REFRESH in notes[0]
