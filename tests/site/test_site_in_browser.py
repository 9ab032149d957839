"""The site in real Chromium, under a sub-path. Every page is watched for errors and foreign requests."""

import re
from io import BytesIO

import pytest
from matplotlib.image import imread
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
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="module")
def visit(browser, site):
    def opened(screen="desktop", **options):
        return watched_page(browser, url, screen, base_url=url, reduced_motion="reduce", **options)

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
        ("desktop", "play/#v=1&game=dyade", "capture", "dyade/rules/#dyade.capture", "Dyade"),
        ("phone", "de/", "Kann Gold zweimal schlagen", "de/dyade/questions/#gold-capture", "Dyade"),
    ],
)
def test_search_leads_to_the_rule(visit, screen, home, query, target, game):
    with visit(screen) as page:
        page.goto(f"./{home}")
        page.click(".search-button")
        page.keyboard.insert_text(query)  # as dictation does, without any key
        best = page.locator("dialog.search li").first.locator(f'a[href$="/{target}"]')
        expect(best).to_contain_text(f"{game}: ", **SOON)
        if screen == "phone":
            best.tap()
        else:
            page.keyboard.press("Enter")
        page.wait_for_url(f"**/{target}")
        expect(page.locator("h2:target")).to_be_in_viewport()


def test_on_a_phone_a_hit_on_the_open_page_is_shown_and_the_next_question_replaces_the_last(visit):
    with visit("phone") as page:
        page.goto("./diabolo/rules/#diabolo.die")
        for query, rule in [("capture", "capture"), ("who wins", "wins"), ("who wins", "wins")]:
            page.evaluate("scrollBy(0, 2000)")
            page.tap(".search-button")
            page.keyboard.insert_text(query)
            expect(page.get_by_role("searchbox")).to_have_value(query)
            page.locator(f'dialog.search li:first-child a[href$="#diabolo.{rule}"]').tap()
            expect(page.locator("dialog.search")).to_be_hidden()
            expect(page.locator(f'[id="diabolo.{rule}"]')).to_be_in_viewport()


def test_the_search_is_accessible_and_works_by_keyboard(visit):
    with visit(color_scheme="dark") as page:
        page.goto("./dyade/")
        page.keyboard.press("/")
        page.keyboard.type("xqzxqz")
        expect(page.get_by_role("status")).to_contain_text("Nothing was found", **SOON)
        page.get_by_role("searchbox").fill("May I step back?")
        expect(page.locator("dialog.search a").first).to_contain_text("May I step back? Yes.")
        assert serious_findings(page) == []
        page.keyboard.press("ArrowDown")
        expect(page.locator("dialog.search a").first).to_be_focused()
        page.keyboard.press("Escape")
        expect(page.locator("dialog.search")).to_be_hidden()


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
    page.wait_for_load_state()
    page.click(".search-button")
    expect(page.locator("dialog.search")).to_contain_text("brauchen einen Webserver")
    page.close()


def test_the_404_page_finds_the_way_home(browser, site):
    with served(site) as url:
        page = browser.new_page()
        page.route("**/gone/", lambda route: route.fulfill(status=404, path=site / "404.html"))
        page.goto(f"{url}dyade/long/gone/")
        page.get_by_role("link", name="home page").click()
        page.wait_for_url(url)
        page.close()


def test_a_chart_has_type_that_a_phone_can_show_and_is_dark_on_a_dark_page(visit, site):
    with visit("phone", color_scheme="dark") as page:
        page.goto("./findings/")
        chart = page.locator("article picture img").first
        shown, natural = chart.evaluate("img => [img.width, img.naturalWidth]")
        assert 12 * shown / natural >= 9  # its type is 9 pt, or 12 px
        pixels = imread(BytesIO(chart.screenshot()))[..., :3]
        assert pixels.mean() < 0.3 and pixels.max() > 0.8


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
