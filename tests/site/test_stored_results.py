"""What the site stores is what the solver and the model say today."""

import json
import shutil

import pytest

import regelwerk
import whole_run
from regelwerk import GAMES
from regelwerk.spec import game_spec, parse_readings
from regelwerk_proofs import stored_needs
from regelwerk_tools.site import fingerprint, results
from regelwerk_tools.site.account import Account
from regelwerk_tools.site.examples import example_of
from regelwerk_tools.site.fingerprint import meaning
from regelwerk_tools.site.refresh import README_PICTURE, readme_picture
from regelwerk_tools.site.results import COMPARISONS, PROOFS, REFRESH, STORES, Store

STALE = f"stale; run: {REFRESH}"


def shipped(store, game):
    return json.loads(store.shipped(game).read_text(encoding="utf-8"))["results"]


@pytest.mark.parametrize("game", GAMES)
def test_nothing_stored_is_stale(game):
    assert [store.name for store in STORES if store.is_stale(game)] == [], STALE
    assert not stored_needs.is_stale(game), STALE


def test_the_readmes_picture_is_fresh():
    assert README_PICTURE.read_text(encoding="utf-8") == readme_picture(), STALE


@pytest.mark.parametrize("game", GAMES)
def test_verdicts_are_those_of_a_real_run(game):
    def said(verdict):
        """Another release of Z3 may pick other examples, so only their presence counts."""
        return {key: value for key, value in verdict.items() if "example" not in key} | {
            "outside_scope": {reading: bool(found) for reading, found in verdict["outside_scope"].items()},
            "examples": (bool(verdict["example"]), bool(verdict["counterexample"])),
        }

    real = {one["id"]: said(results.verdict_of(one)) for one in whole_run.findings() if one["game"] == game}
    assert {id: said(verdict) for id, verdict in shipped(PROOFS, game).items()} == real, f"{STALE} --all"


def outcome(game, state, action):
    return None if game.refusal(state, action) else game.format_position(game.apply(state, action))


@pytest.mark.parametrize("game", GAMES)
def test_every_value_parts_from_the_default_where_the_site_says(game):
    stored = shipped(COMPARISONS, game)
    readings = game_spec(game).readings.values()
    assert list(stored) == [f"{one.id}={value}" for one in readings for value in list(one.values)[1:]]
    for change, found in stored.items():
        assert found["smallest"], change
        sides = [example_of(game, found | {"readings": one}) for one in ({}, parse_readings(change))]
        left, right = (outcome(side.game, side.state, side.action) for side in sides)
        assert left != right, change
        assert found["kind"] == ("legality" if None in (left, right) else "outcome"), change

        *before, last = map(sides[0].game.parse_action, found["game"].split())
        ends = set()
        for side in sides:
            state = side.game.start()
            for action in before:
                state = side.game.apply(state, action)
            ends.add(outcome(side.game, state, last))
        assert len(ends) == 2, change


@pytest.mark.parametrize(
    ("game", "reading", "value", "size"),
    [
        ("dyade", "gold-capture", "ends-move", 3),  # gold, its prey, and one enemy to keep the game going
        ("diabolo", "own-figure", "stacks", 3),  # two figures that meet, and one of the other colour
    ],
)
def test_a_fresh_comparison_finds_the_stored_size(game, reading, value, size):
    stored = shipped(COMPARISONS, game)[f"{reading}={value}"]
    assert results.separate(game, reading, value)["size"] == stored["size"] == size


RULE = '''"""Rules."""
def chain(step: Step, reach=1) -> bool:
    """The foot stays near."""
    return near(step.landing, reach) and f"{step!r:>3}" != ""
'''


def test_the_fingerprint_ignores_how_code_is_written():
    rewritten = """def chain(
    step: Step,
    reach = 1,
) -> bool:  # near
    return (near(step.landing, reach)
            and f'{step!r:>3}' != '')
"""
    assert meaning(rewritten) == meaning(RULE)


@pytest.mark.parametrize(
    ("old", "new"),
    [("=1", "=2"), ("=1", "=True"), ("=1", "='1'"), (" and ", " or "), ("landing", "lifted"), (">3", ">4")],
)
def test_the_fingerprint_sees_what_code_does(old, new):
    assert meaning(RULE.replace(old, new)) != meaning(RULE)


def test_a_change_makes_stale_only_what_rests_on_it(tmp_path, monkeypatch):
    model = shutil.copytree(regelwerk.__path__[0], tmp_path / "regelwerk")
    monkeypatch.setattr(regelwerk, "__path__", [str(model)])

    def keys_after(file):
        with (model / file).open("a") as code:
            code.write("CHANGED = 1\n")
        return [fingerprint.fingerprint(game, PROOFS.unused) for game in ("dyade", "diabolo")]

    dyade, diabolo = keys_after("dyade/explain.py")
    assert keys_after("dyade/explain.py") == [dyade, diabolo]
    changed, same = keys_after("dyade/terms.py")
    assert changed != dyade
    assert same == diabolo


class TestCache:
    @pytest.fixture(autouse=True)
    def store(self, tmp_path, monkeypatch):
        self.runs, self.code, self.cache = 0, "one", tmp_path / "cache"
        monkeypatch.setenv("REGELWERK_CACHE", str(self.cache))
        monkeypatch.setattr(results, "SHIPPED", tmp_path / "shipped")
        monkeypatch.setattr(results, "fingerprint", lambda *_: self.code)
        self.store = Store("proofs", self.work, ())
        self.store.refresh("dyade")

    def work(self, game):
        self.runs += 1
        return {"run": self.runs}

    def test_fresh_results_need_no_run(self):
        assert self.store.results("dyade") == {"run": 1}
        assert not self.cache.exists()

    def test_stale_results_are_worked_out_once_and_the_shipped_file_stays(self):
        self.code = "two"
        assert [self.store.results("dyade") for _ in range(2)] == [{"run": 2}] * 2
        assert self.store.is_stale("dyade")

    @pytest.mark.parametrize("damage", [b"", b"[]", b"\xff", b'{"format": 1}'])
    def test_a_damaged_cache_is_renewed(self, damage):
        self.code = "two"
        self.store.results("dyade")
        next(self.cache.rglob("*.json")).write_bytes(damage)
        assert self.store.results("dyade") == {"run": 3}

    def test_a_cache_that_cannot_be_written_is_no_obstacle(self):
        self.code = "two"
        self.cache.write_text("a file")
        assert self.store.results("dyade") == {"run": 2}


def test_stale_needs_are_left_out_and_the_user_is_told(monkeypatch, capsys):
    monkeypatch.setattr(Store, "results", shipped)
    monkeypatch.setattr(stored_needs, "is_stale", lambda game: True)
    assert {verdict.needs for verdict in Account("dyade").verdicts} == {None}
    assert REFRESH in capsys.readouterr().err
