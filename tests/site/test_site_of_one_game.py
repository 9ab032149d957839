"""The sites of editions and of authors' games say what holds there, and nothing of other games."""

import re
from contextlib import contextmanager
from html import unescape
from urllib.parse import parse_qs

import pytest

import regelwerk
from dev.score_search import hits
from regelwerk.game.edition import edition_of
from regelwerk.shipped import ROOT
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.site import content
from regelwerk_tools.site.build import build_one
from regelwerk_tools.site.changes import Changes, as_printed
from regelwerk_tools.site.content import GameContent
from regelwerk_tools.site.pages import files_of_one
from regelwerk_tools.site.results import Store
from regelwerk_tools.site.search import Search

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]
EXAMPLES = ROOT / "examples"


def edition(game, house_rules=None):
    if house_rules is None:
        return regelwerk.load(EXAMPLES / "editions" / game).plugin
    return edition_of(regelwerk.load(game, house_rules=[EXAMPLES / "house_rules" / f"{house_rules}.py"]))


def text(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", " ", html)).split())


@pytest.fixture
def unproved(monkeypatch):
    """Gives a game's content without a run of the solver."""

    def no_difference(store, plugin, *_):
        return {f"{id}={it}": {"differ": None} for id, it in plugin.spec.single_changes(plugin.spec.mix({}))}

    monkeypatch.setattr(Store, "results", no_difference)
    monkeypatch.setattr(content, "tasks_for", lambda *_: [])
    return GameContent


@pytest.mark.parametrize(
    ("game", "house_rule", "touched"),
    [
        (["family"], "house.safe-bridge", {"capture", "send-back"}),
        (["tournament"], "house.must-capture", {"capture"}),
        (["tournament"], "dyade.is-draw", {"end"}),
        (["dyade", "untouchable_gold"], "house.untouchable-gold", {"capture"}),
        (["dyade", "down_to_two"], "dyade.wins", {"end"}),
        (["diabolo", "eight_faces"], "diabolo.faces", {"die"}),
    ],
)
def test_a_house_rule_touches_the_rules_that_it_narrows_and_has_a_case_that_it_decides(
    game, house_rule, touched
):
    changes = Changes(plugin := edition(*game), SILENT)
    rule = changes.spec.rules[house_rule]
    assert {id.partition(".")[2] for id in plugin.spec.rules if rule in changes.touching(id)} == touched
    case = changes.case(rule)
    assert case.outcome != as_printed(case).outcome


def test_a_rule_is_touched_if_only_its_scenario_tells():
    changes = Changes(edition("diabolo", "three_tries"), SILENT)
    assert [it.id for it in changes.touching("diabolo.steps")] == ["house.six-to-enter"]
    assert not changes.holds("diabolo.steps.enter") and changes.holds("diabolo.green.over-a-bridge")


def test_a_settled_reading_overturns_a_scenario_too():
    changes = Changes(edition_of(regelwerk.load("diabolo", {"move-duty": "may"})), SILENT)
    assert not changes.holds("diabolo.forfeit.can-move.must") and changes.holds("diabolo.steps.jump")


def test_wherever_capturing_is_told_the_familys_house_rule_stands(unproved):
    game = unproved(edition("family"))
    pages = {
        path: text(it) for path, it in files_of_one("en", game, SILENT)[0].items() if path.endswith(".md")
    }
    said = "No move may end on an enemy who stands on a bridge."
    for page in ("index.md", "diabolo-family/rules.md"):
        assert f"but it changes no rule. House rule Bridges are safe : {said}" in pages[page]
    lesson = pages["diabolo-family/index.md"]
    assert said in lesson.partition("Send rivals back")[2].partition("Reach the centre")[0]
    assert "the same player throws again" in lesson.partition("Throw and move")[2].partition("Green needs")[0]
    assert "Not even a bridge is safe" not in lesson and "Nobody passes a barrier" in lesson
    (entry,) = (it for it in Search("en", {game.name: game})._answers(game) if it["title"] == "Capturing")
    assert entry["changes"] == [f"House rule: {said}"]


def test_a_quick_answer_changes_only_if_the_house_rule_is_about_its_question(unproved):
    answers = {question["en"]: not it.refusal for question, it, _ in unproved(edition("tournament")).answers}
    assert not answers["May I leave a capture unplayed?"]
    assert answers["May a foot swing past other dyades?"]  # its scenario happens to have a capture to make


def test_a_game_without_scenarios_is_pictured_in_positions_that_play_reaches(unproved):
    game = unproved(regelwerk.load(EXAMPLES / "othello").plugin)
    pictured = [it for pair in game.pictured.values() for it in pair]
    assert {it.refusal for it in pictured} == {
        None,
        *(it.id for it in game.spec.rules.values() if it.refuses),
    }
    for example in pictured:
        state = game.game.start()
        for action in example.history:
            state = game.game.apply(state, action)
        assert state == example.state


def test_morris_is_searched_in_everyday_words(unproved, tmp_path):
    build_one(tmp_path / "site", regelwerk.load(EXAMPLES / "morris").plugin)
    wanted = {
        "capture": {"morris.enemy-man", "morris.mill"},
        "mill": {"morris.mill"},
        "when can I fly": {"flying", "morris.along-line"},
        "how many pieces do we start with": {"morris.start"},
    }
    for query, found in zip(wanted, hits(tmp_path / "site", "en", [(it, "") for it in wanted]), strict=True):
        assert found[0]["location"].partition("#")[2] in wanted[query], query


EDITION = f"""
format = 1
name = "templates"
game = '{EXAMPLES / "noughts"}'
house-rules = "no_middle.py"
gives-up = ["never-stuck"]
"""
NO_MIDDLE = '''
from regelwerk.noughts.vocabulary import rule


@rule("house.no-middle", on="mark")
def no_middle(setting, position, action):
    """The middle stays empty."""
    return action.square != "b2"
'''


class Counting(Reporter):
    def __init__(self):
        self.steps = {}

    @contextmanager
    def progress(self, label, total=None):
        done = []
        yield lambda steps=1: done.append(steps)
        self.steps[label] = (sum(done), total)


def test_the_whole_site_of_an_authors_edition(tmp_path):
    (tmp_path / "edition.toml").write_text(EDITION)
    (tmp_path / "no_middle.py").write_text(NO_MIDDLE)
    game, site, reporter = regelwerk.load(tmp_path / "edition.toml"), tmp_path / "site", Counting()
    build_one(site, game.plugin, reporter)  # MkDocs has a use of its own for this edition's name
    pages = {it.parent.name: it.read_text("utf-8") for it in site.rglob("index.html")}
    assert reporter.steps["Building the site"] == (2 * len([*site.rglob("index.html")]),) * 2
    assert not [*site.rglob("sitemap*")]
    assert not [name for name, html in pages.items() if re.search(r"Dyade|Diabolo|\bturn=", text(html))]

    given_up = pages["proved"].partition('id="noughts.never-stuck"')[2].partition("<h3")[0]
    assert re.search("Given up .* This house rule breaks it: .* The middle stays empty", text(given_up))
    address = parse_qs(unescape(re.search(r'play/#([^"]+)">A game from the start', given_up)[1]))
    state = game.start()
    for action in address["actions"][0].split(","):
        state = game.apply(state, game.parse_action(action))
    assert game.why_stuck(state) and "position" not in address
