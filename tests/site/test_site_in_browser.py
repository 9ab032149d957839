"""The site in real Chromium, under a sub-path. Every page is watched for errors and foreign requests."""

import json
import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from browser import SCREENS, chromium, scrolls_sideways, serious_findings, served, watched_page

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
def visit(site):
    # Indexing the whole site on each page load would take most of these tests' time.
    index = json.loads((site / "search" / "search_index.json").read_bytes())
    small_index = index | {"docs": index["docs"][:1]}

    @contextmanager
    def opened(screen="desktop", *, searching=False, **options):
        with watched_page(browser, url, screen, base_url=url, reduced_motion="reduce", **options) as page:
            if not searching:
                page.route("**/search_index.json", lambda route: route.fulfill(json=small_index))
            yield page

    with chromium() as browser, served(site) as url:
        yield opened


@pytest.mark.parametrize(("screen", "scheme"), [("desktop", "light"), ("phone", "dark")])
def test_every_kind_of_page_is_accessible(visit, screen, scheme):
    findings = {}
    with visit(screen, color_scheme=scheme) as page:
        for path in KINDS:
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
    ("screen", "home", "query", "target"),
    [
        ("desktop", "", "barrier", "diabolo/rules/#diabolo.barrier"),
        ("desktop", "", "exchange", "dyade/rules/#dyade.exchange"),
        ("desktop", "de/", "Sperre", "de/diabolo/rules/#diabolo.barrier"),
        ("desktop", "de/", "schlagen", "de/dyade/rules/#dyade.capture"),
        ("phone", "de/", "Umtausch", "de/dyade/rules/#dyade.exchange"),
    ],
)
def test_search_leads_to_the_rule(visit, screen, home, query, target):
    with visit(screen, searching=True) as page:
        page.goto(f"./{home}")
        page.click(".md-header__button[for=__search]" if screen == "phone" else ".md-search__input")
        page.locator(".md-search__input").press_sequentially(query)
        best = page.locator(".md-search-result__item").first
        best.locator(f'a[href$="/{target}"]').click()
        page.wait_for_url(f"**/{target}")
        expect(page.locator("h2:target")).to_be_in_viewport()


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


def test_a_page_without_a_translation_leads_to_the_german_home(visit):
    with visit() as page:
        page.goto("./manual/commands/#check")
        page.get_by_role("link", name="Deutsch").click()
        page.wait_for_url("**/de/")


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
