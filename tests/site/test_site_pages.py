"""The built pages say what the specification, the code and the prover say."""

import inspect
import json
import re
from html import unescape
from urllib.parse import parse_qs

import pytest

import regelwerk
from regelwerk import GAMES
from regelwerk.game.registry import find_game
from regelwerk.game.spec import read_data, standings
from regelwerk.shipped import DOCS, SPEC
from regelwerk.translations import LANGUAGES
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_tools.cli.main import summaries
from regelwerk_tools.site.examples import notes_of
from regelwerk_tools.site.pages import folder_of, place_of, prose, url_of
from regelwerk_tools.site.results import NEEDS

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]
each_game = pytest.mark.parametrize("game", GAMES)
each_language = pytest.mark.parametrize("lang", LANGUAGES)


def article(site, path, lang="en"):
    page = (site / folder_of(lang) / path / "index.html").read_text(encoding="utf-8")
    assert f'<html lang="{lang}"' in page
    return page.partition("<article")[2].partition("</article>")[0]


def sections(html, tag="h2"):
    return {re.search(r'id="([^"]+)"', part)[1]: f"<{tag}{part}" for part in html.split(f"<{tag}")[1:]}


def text(html):
    return " ".join(unescape(re.sub(r"<svg.*?</svg>|<[^>]+>", "", html)).split())


@each_game
@each_language
def test_each_rule_is_told_in_full(site, game, lang):
    found = sections(article(site, f"{game}/rules", lang))
    loaded = regelwerk.load(game)
    for rule in loaded.spec.rules.values():
        html = found[rule.id]
        wanted = [rule.title[lang], rule.statement[lang], *rule.sections]
        wanted += [rule.reason[lang]] if rule.reason else []
        readings = [loaded.spec.readings[id] for id in rule.readings]
        wanted += [it.values[it.default].meaning[lang] for it in readings]
        wanted += [standings()[name]["name"][lang] for name in rule.standing]
        wanted += [" ".join(inspect.getsource(loaded.rules.function(rule.id)).split())]
        assert [part for part in wanted if part not in text(html)] == []
        figures = re.findall(r'<figure.*?class="verdict (\w+)".*?/play/#v=1.*?<svg.*?<desc>', html)
        # No action breaks these rules, and no action shows what is dealt.
        only_legal = dict.fromkeys(("wins", "is_draw", "next_player", "faces", "send_back"), ("yes",))
        only_legal |= {"capture": ("yes",)} if game == "dyade" else {}
        assert (*figures,) == (only_legal | {"deal": ()}).get(rule.function_name, ("yes", "no")), rule.id
        resting = {
            id for id, one in NEEDS.shipped(find_game(game))["theorems"].items() if rule.id in one["needs"]
        }
        assert set(re.findall(r'proved/#([^"]+)', html)) == resting


@each_game
@each_language
def test_each_scenario_is_shown_with_its_verdict_and_opens_its_own_position(site, game, lang):
    html = article(site, f"{game}/rules", lang)
    for scenario in read_data(SPEC / game / "scenarios.toml")["scenarios"]:
        shown, address = re.search(f'id="{scenario["id"]}">(.*?)href="[./de]*play/#([^"]+)"', html).groups()
        assert scenario["sentence"][lang] in text(shown)
        assert f"verdict {'no' if 'illegal' in scenario else 'yes'}" in shown
        values = parse_qs(unescape(address).replace("+", "%2B"))
        assert values["actions"] == [scenario["action"]]
        if "position" in values:
            assert values["position"] == [scenario["position"].replace(" ", ";")]


@each_game
def test_quick_answers_follow_the_default_readings(site, game):
    scenarios = {one["id"]: one for one in read_data(SPEC / game / "scenarios.toml")["scenarios"]}
    answers = text(sections(article(site, f"{game}/rules"))["answers"]).replace(" open question", "")
    for id, question in notes_of(find_game(game))["disputes"].items():
        assert regelwerk.load(game, scenarios[id].get("readings")).changed_readings == {}
        assert f"{question['en']} {'No' if 'illegal' in scenarios[id] else 'Yes'}" in answers


@each_game
@each_language
def test_each_reading_has_its_evidence_and_a_position_for_each_other_value(site, game, lang):
    found = sections(article(site, f"{game}/questions", lang))
    for reading in find_game(game).spec.readings.values():
        for value in reading.values.values():
            assert value.meaning[lang] in text(found[reading.id])
            assert value.evidence[lang] in text(found[reading.id])
        assert not re.search(r"<(dt|h3|figcaption)[^\n]*<code>(must|may|free|any)</code>", found[reading.id])
        partings = sections(found[reading.id], "h3")
        assert list(partings) == [f"{reading.id}.{value}" for value in list(reading.values)[1:]]
        for id, html in partings.items():
            *_, left, right = re.findall(r'<figure>.*?/play/(#[^"]+)".*?<svg.*?</figure>', html)
            assert "readings=" not in left
            assert f"readings={id.replace('.', ':')}&" in right
            *_, left, right = re.findall(r"</desc>(.*?)</svg>", html)
            assert left != right, id
            assert html.count("has won</title>") < 2, id
            assert not re.search(r"\b(next|crossed|spare)=", text(html)), id


@each_game
def test_each_theorem_has_its_statement_verdict_and_scope(site, game):
    found = sections(article(site, f"{game}/proved"), "h3")
    verdicts = json.loads((DOCS / "results" / f"{game}-proofs.json").read_bytes())["results"]
    assert list(found) == list(theorems_of(find_game(game)))
    for id, theorem in theorems_of(find_game(game)).items():
        said = text(found[id])
        assert id not in text(found[id].partition("</h3>")[0])
        assert ("valid position" in verdicts[id]["scope"]) == ('href="#valid">valid position' in found[id])
        assert f"{verdicts[id]['status'].capitalize()} {theorem.statement.replace('`', '')}" in said
        assert verdicts[id]["scope"][1:].replace("`", "") in said.replace("`", "")
        assert found[id].count("<svg") == len(verdicts[id]["outside_scope"])


@each_game
def test_how_to_play_is_short_and_has_one_picture_to_an_idea(site, game):
    pages = [article(site, game, lang) for lang in LANGUAGES]
    assert list(sections(pages[0])) == list(sections(pages[1]))
    for html in pages:
        # So that an edition's change to any rule has its place.
        told = " ".join(re.findall(r'data-rules="([^"]+)"', html)).split()
        assert sorted(told) == sorted(find_game(game).spec.rules)
        assert {idea.count("<svg") for idea in sections(html).values()} == {1}
        assert "<code" not in html
        assert not re.search(rf"{game}\.\w|=|\b[a-h]\d", text(html.partition(">")[2]))
        assert len(text(html).split()) < 500  # three minutes of reading


@each_language
def test_what_is_ours_is_said_plainly(site, lang):
    reconstructed, invented = (standings()[name]["name"][lang] for name in ("reconstructed", "invented"))
    for path in ("", "dyade", "dyade/rules", "dyade/boards"):
        assert reconstructed in text(article(site, path, lang))
    for path in ("", "diabolo", "diabolo/rules", "diabolo/boards"):
        assert invented in text(article(site, path, lang))


@pytest.mark.parametrize(("game", "limit"), [("dyade", "escape for ever"), ("diabolo", "nobody can win")])
def test_what_is_not_proved_is_said_too(site, game, limit):
    found = sections(article(site, f"{game}/proved"))
    assert "coming to an end" in text(found["unproved"]) and limit in text(found["unproved"])
    assert "#valid-positions" in found["valid"]


def test_every_page_has_its_place_in_the_navigation(site):
    nav = (DOCS / "mkdocs.yml").read_text(encoding="utf-8").split()
    pages = [place_of(page.relative_to(DOCS.parent).as_posix()) for page in prose(GAMES)]
    assert [page for page in pages if page not in nav] == [], "enter these in the nav of docs/mkdocs.yml"
    for page in [*DOCS.glob("manual/*.md"), *SPEC.rglob("*.md")]:
        title = page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ").replace("`", "")
        assert title in text(article(site, url_of(place_of(page.relative_to(DOCS.parent).as_posix()))))


def test_the_reference_has_every_option_of_every_command(site, cli):
    found = sections(article(site, "manual/commands"))
    assert list(found) == list(summaries())
    for name, html in found.items():
        options = set(re.findall(r"^  (--[a-z-]+)", cli(name, "--help").out, re.MULTILINE))
        assert options <= set(re.findall(r"--[a-z-]+", text(html)))


def test_no_stylesheet_names_another_host(site):
    for sheet in site.rglob("*.css"):
        assert not re.search(r"""(url\(|@import )["']?(https?:)?//""", sheet.read_text(encoding="utf-8")), (
            sheet
        )
