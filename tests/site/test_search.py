"""The search's ranking, as the built site has it, run by Node.js."""

import json
from pathlib import Path

import pytest

import regelwerk_tools.site
from dev.score_search import Question, first_three, hits, read_questions, score
from regelwerk import GAMES
from regelwerk.game.registry import find_game
from regelwerk.game.spec import read_data
from regelwerk.shipped import DOCS, ROOT, SPEC
from regelwerk.translations import LANGUAGES

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]


def not_first(site, questions):
    return [(it, ids) for it, ids in first_three(site, questions) if not score([(it, ids)], 1)]


def test_each_title_open_question_and_quick_answer_is_found_first_as_it_is_worded(site):
    questions = []
    for game in GAMES:
        spec, scenarios = find_game(game).spec, read_data(SPEC / game / "scenarios.toml")["scenarios"]
        rule_of = {it["id"]: it["rule"] for it in scenarios}
        quick = read_data(DOCS / game / "notes.toml")["disputes"]
        worded = [(id, it.title) for id, it in spec.rules.items()]
        worded += [(id, it.question) for id, it in spec.readings.items()]
        worded += [(rule_of[id], text) for id, text in quick.items()]
        questions += [Question(lang, text[lang], [id], game) for id, text in worded for lang in LANGUAGES]
        assert read_data(DOCS / game / "asked.toml").keys() == {*spec.rules, *spec.readings}
    assert not_first(site, questions) == []


def test_typos_endings_and_umlauts_do_not_matter(site):
    barrier = {"en": ["barier", "barreirs", "barri", "obstacles"], "de": ["Spere", "Sperren", "Hinderniss"]}
    questions = [Question(lang, text, ["diabolo.barrier"]) for lang in barrier for text in barrier[lang]]
    questions += [Question("de", text, ["diabolo.green"]) for text in ("grün", "gruen", "GRUN")]
    questions += [Question("de", "Siegbedingung", ["dyade.wins"], "dyade")]
    assert not_first(site, questions) == []


def test_the_named_or_else_the_open_game_comes_first_and_each_hit_names_its_game(site):
    asked = {
        ("can I move backwards", "diabolo"): "diabolo",
        ("can I move backwards", "dyade"): "dyade",
        ("can I move backwards in Diabolo", "dyade"): "diabolo",
        ("diablo gold chain capture", ""): "diabolo",
    }
    for wanted, found in zip(asked.values(), hits(site, "en", [*asked]), strict=True):
        are_wanted = [it["game"] == wanted and it["kind"] != "manual" for it in found]
        assert are_wanted[0] and are_wanted == sorted(are_wanted, reverse=True)
        assert all(it["game"].title() in it["heading"] for it in found if it["game"])


def test_the_manual_and_a_games_lesson_are_found_too(site):
    manual, lesson = hits(site, "en", [("conformance vectors", ""), ("Dyade", "diabolo")])
    assert "vectors" in manual[0]["location"]
    assert lesson[0]["location"] == "dyade/"


def test_most_questions_in_players_own_words_are_answered(site):
    found = first_three(site, read_questions(Path(__file__).with_name("questions.tsv")))
    assert score(found, 1) >= 0.8 * len(found)
    assert score(found, 3) >= 0.95 * len(found)


def test_the_vendored_libraries_are_those_of_package_json():
    vendor = Path(regelwerk_tools.site.__file__).with_name("assets") / "vendor"
    pinned = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    for name, source in json.loads((vendor / "sources.json").read_bytes()).items():
        package = ROOT / "node_modules" / name
        assert package.exists(), "run `npm ci`"
        assert (
            source["version"]
            == pinned[name]
            == json.loads((package / "package.json").read_bytes())["version"]
        )
        for ours, theirs in source["files"].items():
            assert (vendor / ours).read_bytes() == (package / theirs).read_bytes(), ours
