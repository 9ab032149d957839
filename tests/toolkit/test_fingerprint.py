"""A fingerprint changes with what makes a result, and with nothing else."""

import shutil

import pytest

import regelwerk
import regelwerk_proofs
import regelwerk_tools
from dev import findings
from regelwerk.registry import find_game
from regelwerk_tools.fingerprint import definitions_in, fingerprint
from regelwerk_tools.games.dyade.endings.tables import Tables
from regelwerk_tools.site.results import STORES


def meaning(source):
    return {name: definition.digest for name, definition in definitions_in("rules", source).items()}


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


def keys():
    found = {f"{game}-{it.name}": it.key(find_game(game)) for game in regelwerk.GAMES for it in STORES}
    found |= {"dyade-games": findings.key("gold_greedy"), "diabolo-games": findings.key("first")}
    return found | {"dyade-endings": Tables(regelwerk.load("dyade"), None)._key}


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """Lets fingerprints read a copy of the source. Gives its folder, and the keys before any edit."""
    folder, before = tmp_path_factory.mktemp("source"), keys()
    with pytest.MonkeyPatch.context() as patch:
        for package in (regelwerk, regelwerk_proofs, regelwerk_tools):
            source = shutil.copytree(package.__path__[0], folder / package.__name__)
            patch.setattr(package, "__path__", [str(source)])
        yield folder, before


def each(*kinds, games=("dyade", "diabolo")):
    return {f"{game}-{kind}" for game in games for kind in kinds} - {"diabolo-endings"}


SOLVER = ("proofs", "comparisons", "needs")
ALL = (*SOLVER, "games", "endings")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "stale"),
    [
        ("regelwerk/text.py", "did you mean", "perhaps", set()),
        ("regelwerk/text.py", "may be at most {self.label} long", "is too long", set()),
        ("regelwerk/text.py", '"a board file"', '"the board"', set()),
        ("regelwerk/text.py", "a rule asks for itself", "the rules go round in circles", set()),
        ("regelwerk/text.py", '.replace("center", "centre")', "", each(*ALL)),
        ("regelwerk/dyade/explain.py", "len(position.enemy) == 1", "True", set()),
        ("regelwerk/diabolo/ends.py", "return steps - 1", "return steps", each(*ALL, games=["diabolo"])),
        ("regelwerk/records.py", "64 * ACTION.size", "32 * ACTION.size", set()),
        ("regelwerk_tools/fingerprint.py", "lru_cache(maxsize=None)", "lru_cache(maxsize=999)", set()),
        ("regelwerk_tools/cli/output.py", "max(40,", "max(50,", set()),
        ("regelwerk/dyade/terms.py", "== square.rank % 2", "!= square.rank % 2", each(*ALL, games=["dyade"])),
        ("regelwerk/diabolo/dead.py", "min(2,", "min(3,", {"diabolo-games"}),
        ("regelwerk/subset.py", "changed.sort()", "changed.reverse()", each(*ALL)),
        ("regelwerk/rules_in_force.py", "    return True\n", "    return False\n", each(*ALL)),
        ("regelwerk_proofs/prover/needs.py", "effort // 6", "effort // 5", each("needs")),
        ("regelwerk_proofs/symbolic/evaluator.py", "not_(self.fault)", "self.fault", each(*SOLVER)),
        ("regelwerk_proofs/compare/simplify.py", "len(text), ", "", each("comparisons")),
        ("regelwerk_proofs/dyade/theorems/gold.py", "<= 1", "<= 2", {"dyade-proofs", "dyade-needs"}),
        ("regelwerk_tools/games/dyade/endings/retrograde.py", "level += 1", "level += 2", {"dyade-endings"}),
        ("regelwerk_tools/games/diabolo/tally.py", "and action.kind", "or action.kind", {"diabolo-games"}),
    ],
)
@pytest.mark.long
def test_an_edit_makes_stale_exactly_what_rests_on_it(copy, file, old, new, stale):
    path, before = copy[0] / file, copy[1]
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")
    try:
        assert {name for name, key in keys().items() if key != before[name]} == stale
    finally:
        path.write_text(text, encoding="utf-8")


def test_a_folder_counts_with_all_its_files(edited):
    folder = edited("noughts")
    keys = [fingerprint(find_game(folder))]
    for name in ("rules.toml", "rules.py", "theorems.py", "scenarios.toml"):
        (folder / name).write_text((folder / name).read_text() + "\n# edited\n")
        keys.append(fingerprint(find_game(folder)))
    assert len(set(keys)) == 5
    assert keys[-1] == fingerprint(find_game(folder))
