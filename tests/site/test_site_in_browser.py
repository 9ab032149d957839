"""The site in real Chromium, under a sub-path. Every page is watched for errors and foreign requests."""

import json
import re
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser import SCREENS, chromium, scrolls_sideways, serious_findings, served, watched_page
from regelwerk.game.registry import installed_games
from regelwerk.translations import LANGUAGES
from regelwerk_tools.site.pages import folder_of

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("site")]
each_screen = pytest.mark.parametrize("screen", SCREENS)
SOON = {"timeout": 30_000}

# One page of each kind, with both games and both languages among them.
KINDS = [
    "",
    "de/diabolo/",
    "dyade/rules/",
    "de/diabolo/questions/",
    "dyade/proved/",
    "de/dyade/boards/",
    "play/",
    "manual/house-rules/",
    "manual/commands/",
    "findings/",
]


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def visit(browser, site):
    # Indexing the whole site on each page load would take most of these tests' time.
    index = json.loads((site / "search" / "search_index.json").read_bytes())
    small_index = index | {"docs": index["docs"][:1]}

    @contextmanager
    def opened(screen="desktop", *, searching=False, **options):
        with watched_page(browser, url, screen, base_url=url, reduced_motion="reduce", **options) as page:
            if not searching:
                page.route("**/search_index.json", lambda route: route.fulfill(json=small_index))
            yield page

    with served(site) as url:
        yield opened


@pytest.mark.parametrize(
    ("screen", "scheme", "paths"),
    [
        ("desktop", "light", KINDS[1::2]),
        ("phone", "dark", KINDS[::2]),
        pytest.param("desktop", "light", KINDS[::2], marks=pytest.mark.long),
        pytest.param("phone", "dark", KINDS[1::2], marks=pytest.mark.long),
    ],
)
def test_every_kind_of_page_is_accessible(visit, screen, scheme, paths):
    findings = {}
    with visit(screen, color_scheme=scheme) as page:
        for path in paths:
            page.goto(f"./{path}")
            if path == "play/":
                page.wait_for_selector("regelwerk-playground svg.rw")
            expected = "slate" if scheme == "dark" else "default"
            expect(page.locator("body")).to_have_attribute("data-md-color-scheme", expected)
            assert not scrolls_sideways(page), path
            # One template makes all entries of a long page, so its first and last stand for the rest.
            page.evaluate("""async () => {
                if (document.querySelector("h2.entry")) {
                    const parts = [...document.querySelector("article").children];
                    parts.slice(32, -10).forEach(part => part.remove());
                }
                document.querySelectorAll("details.more").forEach(part => part.open = true);
                await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
                document.getAnimations().forEach(animation => animation.finish());
            }""")
            findings[path] = serious_findings(page)
    assert {path: found for path, found in findings.items() if found} == {}


@pytest.mark.parametrize(
    ("screen", "home", "query", "target", "game"),
    [
        ("desktop", "", "can I jump a barrier", "diabolo/rules/#diabolo.barrier", "Diabolo"),
        pytest.param(
            "desktop", "", "exchange", "dyade/rules/#dyade.exchange", "Dyade", marks=pytest.mark.long
        ),
        ("desktop", "diabolo/", "capture", "diabolo/rules/#diabolo.capture", "Diabolo"),
        pytest.param(
            "desktop", "de/", "Sperre", "de/diabolo/rules/#diabolo.barrier", "Diabolo", marks=pytest.mark.long
        ),
        pytest.param(
            "desktop",
            "de/dyade/",
            "schlagen",
            "de/dyade/rules/#dyade.capture",
            "Dyade",
            marks=pytest.mark.long,
        ),
        ("phone", "de/", "Kann Gold zweimal schlagen", "de/dyade/questions/#gold-capture", "Dyade"),
    ],
)
def test_search_leads_to_the_rule(visit, screen, home, query, target, game):
    with visit(screen, searching=True) as page:
        page.goto(f"./{home}")
        page.click(".md-header__button[for=__search]" if screen == "phone" else ".md-search__input")
        page.locator(".md-search__input").press_sequentially(query)
        best = page.locator(".md-search-result__item").first.locator(f'a[href$="/{target}"]')
        expect(best).to_contain_text(f"{game}: ", **SOON)
        best.click()
        page.wait_for_url(f"**/{target}")
        expect(page.locator("h2:target")).to_be_in_viewport()


def first_hits(visit, lang, queries):
    """Asks the site's own worker, on its whole index. Gives each query's first two hits."""
    with visit(searching=True) as page:
        page.goto(f"./{folder_of(lang)}")
        return page.evaluate(
            """async queries => {
                const worker = new Worker(JSON.parse(__config.textContent).search);
                const ask = (type, data) => new Promise(done => {
                    worker.onmessage = answer => done(answer.data.data);
                    worker.postMessage({type, data});
                });
                await ask(0, await (await fetch("search/search_index.json")).json());
                const found = {};
                for (const query of queries)
                    found[query] = (await ask(2, query)).items.slice(0, 2).map(([hit]) => hit.location);
                return found;
            }""",
            list(queries),
        )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_search_finds_every_title_and_question_first(visit, lang):
    wanted = defaultdict(set)  # the games share some titles
    for game in installed_games(having="pages"):
        for rule in game.spec.rules.values():
            wanted[rule.title[lang]].add(f"{game.name}/rules/#{rule.id}")
        for reading in game.spec.readings.values():
            wanted[reading.question[lang]].add(f"{game.name}/questions/#{reading.id}")
        wanted[game.spec.title].add(f"{game.name}/")
    found = first_hits(visit, lang, wanted)
    assert {
        query: hits for query, hits in found.items() if set(hits[: len(wanted[query])]) != wanted[query]
    } == {}


def test_search_ignores_how_an_umlaut_is_typed_and_still_finds_the_manual(visit):
    found = first_hits(visit, "de", ["Brücke", "Bruecke", "brucke"])
    assert found["Brücke"] == found["Bruecke"] == found["brucke"]
    assert set(found["Brücke"]) == {"diabolo/rules/#diabolo.green", "diabolo/rules/#diabolo.shift"}
    assert "vectors" in first_hits(visit, "en", ["conformance vectors"])["conformance vectors"][0]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_search_answers_most_questions_in_players_own_words(visit, lang):
    lines = Path(__file__).with_name("questions.tsv").read_text(encoding="utf-8").splitlines()
    rows = (line.split("\t") for line in lines if line.startswith(lang))
    answers = {query: ids.split(",") for _, query, ids in rows}
    found = first_hits(visit, lang, answers)
    missed = {
        it: hits for it, hits in found.items() if "".join(hits[:1]).partition("#")[2] not in answers[it]
    }
    assert len(missed) <= len(answers) // 10, missed


def test_dark_mode_survives_the_language_switch(visit):
    with visit() as page:
        page.goto("./dyade/")
        page.get_by_title("Switch to dark").click()
        page.get_by_role("link", name="Deutsch").click()
        page.wait_for_url("**/de/dyade/")
        expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")


def test_from_disk_links_open_pages_and_what_needs_a_server_says_so(browser, site):
    page = browser.new_page()
    page.goto((site / "index.html").as_uri())
    page.locator(".card").first.get_by_role("link", name="Rules").click()
    expect(page.locator("h1")).to_contain_text("The rules of Dyade")
    page.get_by_role("link", name="Deutsch").click()
    page.locator("a.try").first.click()
    expect(page.locator("article")).to_contain_text("brauchen einen Webserver")
    assert "JavaScript" not in page.inner_text("article")
    page.close()


def test_the_404_page_finds_the_way_home(browser, site):
    with served(site) as url:
        page = browser.new_page()
        page.route("**/gone/", lambda route: route.fulfill(status=404, path=site / "404.html"))
        page.goto(f"{url}dyade/long/gone/")
        page.get_by_role("link", name="home page").click()
        page.wait_for_url(url)
        page.close()


def test_a_chart_has_type_that_a_phone_can_show(visit, site):
    with visit("phone") as page:
        page.goto("./findings/")
        chart = page.locator("article picture img").first
        shown, natural = chart.evaluate("img => [img.width, img.naturalWidth]")
        assert 12 * shown / natural >= 9  # its type is 9 pt, or 12 px


def test_a_dense_board_prints_on_sheets_with_fields_for_coins(visit, site):
    with visit() as page:
        page.goto("./diabolo/boards/")
        page.evaluate("print = () => {}")
        button = page.locator('[data-print="labyrinth"]')
        button.click()
        sheets = int(re.search(r"\d+", button.inner_text())[0])
        page.emulate_media(media="print")
        millimetres = page.locator(".printing img").first.bounding_box()["width"] * 25.4 / 96
        units = re.search(
            r'viewBox="\S+ \S+ (\d+)', (site / "diabolo/boards/labyrinth.svg").read_text("utf-8")
        )
        assert 34 * millimetres / int(units[1]) == pytest.approx(20, abs=0.1)  # a field is 34 units across
        expect(page.locator(".printing p", has_text="invented")).to_have_count(sheets)
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == sheets


@each_screen
def test_the_language_switch_keeps_the_place(visit, screen):
    with visit(screen) as page:
        page.goto("./dyade/rules/#dyade.chain")
        english = page.url
        page.get_by_role("link", name="Deutsch").click()
        page.wait_for_url("**/de/dyade/rules/#dyade.chain")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        expect(page.locator("h2:target")).to_contain_text("Kette")
        page.get_by_role("link", name="English").click()
        page.wait_for_url(english)


def test_a_page_without_a_translation_leads_to_the_german_home_and_says_so(visit):
    with visit() as page:
        page.goto("./manual/commands/#check")
        page.get_by_role("link", name="Deutsch").click()
        page.wait_for_url("**/de/#*")
        expect(page.get_by_text("nur auf Englisch")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("screen", "rules", "rule"),
    [("desktop", "dyade/rules/", "dyade.direction"), ("phone", "de/diabolo/rules/", "diabolo.barrier")],
)
def test_an_illegal_example_opens_in_the_playground_which_links_back(visit, screen, rules, rule):
    with visit(screen) as page:
        page.goto(f"./{rules}")
        start = page.url
        page.locator(f'figure[id^="{rule}."]:has(.verdict.no) a.try').click()
        page.locator(f'.pg-message a[href$="#{rule}"]').click()
        page.wait_for_url(f"{start}#{rule}")


def test_a_legal_example_opens_in_the_playground_and_survives_the_language_switch(visit):
    with visit() as page:
        page.goto("./dyade/")
        page.locator(".idea:has(#win) a.try").click()
        expect(page.locator("regelwerk-playground")).to_contain_text("Silver has won", **SOON)
        page.get_by_role("link", name="Deutsch").click()
        expect(page.locator("regelwerk-playground")).to_contain_text("Silber hat gewonnen", **SOON)


def test_the_playground_reads_every_address_on_the_site(visit, site):
    pages = (file.read_text(encoding="utf-8") for file in site.rglob("*.html"))
    found = {
        one.replace("&amp;", "&")
        for html in pages
        for one in re.findall(r'href="[^"]*play/(#v=[^"]+)"', html)
    }
    assert len(found) > 216  # the scenarios alone are as many
    with visit() as page:
        page.goto("./play/")
        page.wait_for_selector("regelwerk-playground svg.rw")  # by then its games are loaded
        unread = page.evaluate(
            """async addresses => {
                const module = await import("../assets/playground/toolkit/playground/address.mjs");
                const again = address => module.writeAddress(module.readAddress(address).match, []);
                return addresses.filter(address => again(address) !== address);
            }""",
            sorted(found),
        )
    assert unread == []


def test_prints_on_few_pages_and_in_dark_ink(visit):
    with visit(color_scheme="dark") as page:
        page.emulate_media(media="print")
        for path, at_most in {"de/diabolo/": 2, "dyade/boards/": 1, "diabolo/boards/": 3}.items():
            page.goto(f"./{path}")
            ink = page.evaluate("getComputedStyle(document.querySelector('.lead')).color")
            assert max(map(int, re.findall(r"\d+", ink)[:3])) < 128
            # Letter is the shorter of the usual papers.
            assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) <= at_most, path
