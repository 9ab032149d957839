"""The playground in Chromium, on a bare page under a sub-path, watched for errors and foreign requests."""

from contextlib import ExitStack
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import regelwerk
from browser import SCREENS, chromium, scrolls_sideways, serious_findings, served, watched_page
from regelwerk.game.registry import find_game, installed_games
from regelwerk.records.records import read_record
from regelwerk.shipped import ROOT
from regelwerk_tools.diagrams import svg
from regelwerk_tools.site.playground import assets, embed

pytestmark = pytest.mark.slow

HOST = """<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>Play</title>
<link rel="icon" href="data:,"><meta name="viewport" content="width=device-width"><main><h1 id="top">Play</h1>
<a hreflang="de" href="{site}/de/play/">Deutsch</a> <a hreflang="en" href="{site}/play/">English</a>
{playground}</main>"""
OWN_BOARD = """format = 1
name = "<img src=x> Café"
figures = 1
stones = 1
rings = ["YYYY", "YGYY YYGY"]
inward = ["a1-b5", "a3-b1", "b2-centre"]
entries = { red = ["a1"], blue = ["a2"], orange = ["a1"], violet = ["a4"] }
"""
MIDDLE = """selector => {
    const target = document.querySelector(selector);
    target.scrollIntoView({block: "nearest", inline: "nearest"});
    const {x, y, width, height} = target.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
FORGET = """kept => {
    localStorage.clear();
    sessionStorage.clear();
    Object.assign(sessionStorage, kept);
}"""
DYADE, MINI = "#v=1&game=dyade", "#v=1&game=diabolo&board=mini"
ON_BOTH = pytest.mark.parametrize("screen", [pytest.param("desktop", marks=pytest.mark.long), "phone"])

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    files = {f"assets/{path}": content for path, content in assets(installed_games()).items()}
    others = [
        find_game(ROOT / "examples" / it)
        for it in ("morris", "race", "editions/family", "editions/tournament")
    ]
    files |= {f"others/{path}": content for path, content in assets(others).items()}
    files["more/index.html"] = HOST.format(
        lang="en", site="..", playground=embed("en", "../others", "..")
    ).encode()
    for lang, page, root in (("en", "play", ".."), ("de", "de/play", "../..")):
        html = HOST.format(lang=lang, site=root, playground=embed(lang, f"{root}/assets", root))
        files[f"{page}/index.html"] = html.encode()
    files["empty.html"] = b'<!doctype html><link rel="icon" href="data:,">'
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
    with served(folder) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


class Visitor:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.message, self.status = page.locator(".pg-message"), page.locator(".pg-turn")

    def place(self, name):
        return self.page.locator(f'[data-place="{name}"]')

    def control(self, name):
        return self.page.locator(f'regelwerk-playground [name="{name}"]')

    def pick(self, *places):
        for name in places:
            self._hit(f'[data-place="{name}"]')

    def press(self, *names):
        for name in names:
            self._hit(f'regelwerk-playground [name="{name}"]')

    def _hit(self, selector):
        """A real click or tap on its middle. A locator's own would cost several times as much."""
        x, y = self.page.evaluate(MIDDLE, selector)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def choices(self):
        return self.page.evaluate("[...document.querySelectorAll('.pg-choices button')].map(one => one.name)")

    def go(self, fragment):
        self.page.evaluate(
            "fragment => new Promise(done => { onhashchange = () => done(); location.hash = fragment })",
            fragment,
        )

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("svg.rw")

    def back(self):
        """The browser's Back, to an entry of this page or of the one in the other language."""
        self.page.go_back()
        self.page.wait_for_selector("svg.rw")

    def switch_language(self):
        other = "en" if "/de/" in self.page.url else "de"
        self._hit(f"a[hreflang={other}]")
        self.page.wait_for_selector(f"html[lang={other}] svg.rw")

    def recent(self):
        return self.page.locator(".pg-recent [aria-current] > span").all_text_contents()

    def reopen(self, text):
        """Opens the last used of the recent games that show this text."""
        found = self.page.locator(".pg-recent [aria-current]", has_text=text).first
        self.press(found.get_attribute("name"))

    def open_file(self, picker, name, text):
        self.control(picker).set_input_files(
            {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        )

    def lit(self):
        return set(self.page.locator(".pg-target").evaluate_all("all => all.map(one => one.dataset.place)"))

    def saved(self, name, folder):
        with self.page.expect_download() as download:
            self.press(name)
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path

    @property
    def address(self):
        return "#" + urlsplit(self.page.evaluate("location.href")).fragment

    @property
    def actions(self):
        return self.address.partition("actions=")[2]


@pytest.fixture(scope="module")
def tabs(browser, site):
    """One tab for each screen, since a new one costs more than most tests. Its errors show after the last."""
    with ExitStack() as pages:
        yield {screen: pages.enter_context(watched_page(browser, site, screen)) for screen in SCREENS}


@pytest.fixture(scope="module")
def visit(tabs, site):
    def opened(fragment="", screen="desktop", page="play/", kept=None):
        # Leaving first keeps the last visit's computer from playing on into the emptied store.
        tabs[screen].goto(f"{site}empty.html")
        tabs[screen].evaluate(FORGET, kept or {})
        tabs[screen].goto(f"{site}{page}{fragment}")
        tabs[screen].wait_for_selector("regelwerk-playground svg.rw")
        return Visitor(tabs[screen], screen == "phone")

    return opened


def play_dyade(visitor, action):
    steps = [step.split("-") for step in action.removesuffix("=g").split("+")]
    visitor.pick(*steps[0], *(landing for _, landing in steps[1:]))
    if action.endswith("=g"):
        visitor.press("exchange")
    else:
        visitor.press(*{"stayPlain", "stopHere"}.intersection(visitor.choices()))


def play_diabolo(visitor, action):
    verb, _, rest = action.rpartition(":")
    if verb == "roll":
        visitor.press(action)
    elif action == "pass":
        visitor.press(*visitor.choices())
    else:
        fields = rest.split("-")
        visitor.pick(*dict.fromkeys((fields[0], fields[-1])))
        if "cancel" in visitor.choices():
            visitor.press(action)


@ON_BOTH
@pytest.mark.parametrize(
    ("name", "play"),
    [
        ("dyade", play_dyade),
        ("diabolo", play_diabolo),
    ],
)
def test_a_whole_game_by_clicks_gives_a_record_that_check_accepts(visit, cli, tmp_path, name, play, screen):
    record = ROOT / "examples" / "records" / f"{name}.txt"
    expected = cli("check", record, "--json").json
    visitor = visit(screen=screen)
    visitor.press(name)
    for action in read_record(record).actions():
        play(visitor, action.text)
    expect(visitor.status).to_have_text(f"{expected['winner'].title()} has won")
    visitor.press("share")
    saved = visitor.saved("save", tmp_path)
    expect(visitor.control("record")).to_have_value(saved.read_text(encoding="utf-8"))
    checked = cli("check", saved, "--json").json
    assert (checked["legal"], checked["position"]) == (True, expected["position"])
    assert not scrolls_sideways(visitor.page)


def test_keyboard_alone_plays_both_games(visit):
    visitor = visit()
    keys = visitor.page.keyboard.press
    visitor.control("diabolo").focus()
    keys("Tab")
    expect(visitor.page.locator("[data-place]:focus")).to_have_count(1)
    visitor.place("a3").focus()
    expect(visitor.place("a3")).to_have_accessible_name("a3, Silver, a3–b4, can move")
    for key in ("Enter", "Escape"):
        keys(key)
    assert not visitor.lit()
    for key in ("Enter", "ArrowUp", "ArrowUp", "ArrowRight", "ArrowRight", "Space"):
        keys(key)
    assert visitor.actions == "a3-c5"
    visitor.go(f"{MINI}&position=red=a2;orange=start")
    visitor.control("roll:2").focus()
    keys("Enter")
    expect(visitor.page.locator(".pg-target:focus")).to_have_count(1)
    visitor.place("a2").focus()
    for key in ("ArrowDown", "ArrowDown", "Enter"):
        keys(key)
    assert visitor.actions == "roll:2,a2-b2-c1"
    expect(visitor.page.locator("[data-place]:focus")).to_have_count(1)


def test_legal_moves_light_up_through_gold_and_the_exchange(visit):
    visitor = visit(f"{DYADE}&readings=gold-supply:unlimited&position=silver=c3d4G,a9b10;black=g10h11")
    visitor.pick("c3")
    assert visitor.lit() == {"e3", "c5", "e5"}
    visitor.pick("e5")
    assert visitor.lit() == {"f4", "d6", "f6"}
    visitor.pick("f6")
    visitor.place("h11").drag_to(visitor.place("f9"))
    visitor.pick("a9", "c11")
    visitor.press("exchange")
    assert visitor.actions == "c3-e5+d4-f6,h11-f9,a9-c11=G"
    visitor.press("undo", "undo", "redo")
    assert visitor.actions == "c3-e5+d4-f6,h11-f9"


def test_a_path_is_chosen_and_its_bridge_shifted(visit):
    visitor = visit(f"{MINI}&position=red=a2;orange=start;bridges=b3,b4;next=move3", "phone")
    visitor.pick("b4")
    expect(visitor.page.locator(".pg-choices button")).to_have_count(3)  # over b3, not over it, and Cancel
    visitor.page.get_by_role("button", name="b3-b4").tap()
    assert "c1" in visitor.lit() and not visitor.lit() & {"a5", "b3", "b4"}
    visitor.pick("c1")
    assert visitor.actions.endswith("b3-b4,shift:b3-c1")
    visitor.press("roll")
    expect(visitor.status).to_contain_text("Orange has thrown")


@pytest.mark.parametrize(
    ("screen", "page", "said", "lang"),
    [("desktop", "play/", "is not allowed", "en"), ("phone", "de/play/", "ist nicht erlaubt", "de")],
)
def test_an_illegal_try_names_its_rule_and_can_be_shared(visit, site, screen, page, said, lang):
    visitor = visit(f"{MINI}&readings=turning:straight&position=red=a1;orange=a7;next=move2", screen, page)
    visitor.pick("b2")
    visitor.reload()
    expect(visitor.message).to_contain_text(f"a1-a2-b2 {said}")
    link = visitor.message.get_by_role("link")
    expect(link).to_have_text(regelwerk.load("diabolo").spec.rules["diabolo.turning"].title[lang])
    assert link.evaluate("link => link.href") == site + page.replace(
        "play/", "diabolo/rules/#diabolo.turning"
    )
    visitor.press("readings", "moves", "share")
    assert serious_findings(visitor.page) == []
    assert not scrolls_sideways(visitor.page)
    visitor.press("allow-turning-free")
    expect(visitor.message).to_be_empty()
    assert "readings" not in visitor.address and visitor.actions == "a1-a2-b2"


def test_the_address_holds_the_game_across_tabs_and_languages(visit):
    visitor = visit()
    visitor.pick("a3", "c5", "b9", "b7")
    visitor.go("#top")
    assert visitor.address == f"{DYADE}&actions=a3-c5,b9-b7"
    visitor.press("diabolo", "dyade")
    visitor.page.get_by_role("link", name="Deutsch").click()
    expect(visitor.status).to_have_text("Silber am Zug")
    expect(visitor.place("b7")).to_have_accessible_name("b7, Schwarz, a8–b7")


def test_bad_input_gets_a_message_and_loses_no_game(visit):
    visitor = visit("#v=9&game=diabolo")
    expect(visitor.message).to_contain_text("version 1")
    assert visitor.address == "#v=9&game=diabolo"
    game = f"{MINI}&actions=put:b2"
    visitor.go(game)
    visitor.go(f"{DYADE}&position=<b>")
    expect(visitor.message).to_contain_text('"<b>" is not of the form')
    visitor.press("share", "moves")
    for picker, content, cause in (
        ("record-file", b"game: dyade\n1. a3-c5 nonsense", "Line 2"),
        ("record-file", b"\x89PNG\0\0\0\r\n" * 9, "not text"),
        ("record-file", b"game: diabolo\nboard: lost.toml", 'needs the board file "lost.toml"'),
        ("board-file", OWN_BOARD.replace("YYYY", "YYXY").encode(), "Y or G"),
        ("board-file", b"#" * 1_100_000, "limit of 1 MB"),
    ):
        visitor.control(picker).set_input_files(
            {"name": "file.txt", "mimeType": "text/plain", "buffer": content}
        )
        expect(visitor.message).to_contain_text(cause)
    visitor.control("action").press_sequentially("jump")
    visitor.press("play")
    expect(visitor.message).to_contain_text("This is no action")
    expect(visitor.control("action")).to_have_value("jump")
    assert visitor.address == game
    visitor.control("players").select_option("4")
    assert visitor.address == f"{MINI}&players=4&first=red"
    visitor.reopen("put:b2")
    assert visitor.address == game


def test_an_own_board_is_played_shared_saved_and_opened_again(visit, cli, tmp_path):
    visitor = visit(MINI)
    visitor.control("board-file").set_input_files(
        {"name": "mine.toml", "mimeType": "text/plain", "buffer": OWN_BOARD.encode("utf-16")}
    )
    expect(visitor.page.locator("svg.rw")).to_contain_text("<img src=x> Café")
    visitor.pick("b2", "b8")
    visitor.press("roll:2")
    visitor.pick("b5")
    visitor.reload()
    visitor.press("share")
    files = [visitor.saved(name, tmp_path) for name in ("save", "save-board")]
    checked = cli("check", files[0], "--json").json
    assert checked["legal"] and checked["position"].startswith("red=b5 orange=start bridges=b2 barriers=b8")
    shared, other = visitor.address, visit()
    other.press("share")
    other.control("record-file").set_input_files(files[::-1])
    expect(other.status).to_have_text("Orange to throw")
    assert other.address == shared


def test_a_position_is_set_up_by_clicks_and_as_text(visit):
    visitor = visit()
    visitor.press("edit", "clear", "done")
    expect(visitor.message).to_contain_text("cannot be played")
    expect(visitor.control("position")).to_have_value("silver=- black=- spare=silver,black turn=silver")
    visitor.pick("a1", "b2", "g2", "h1", "e5", "f6", "e5")
    visitor.press("tool-gold")
    visitor.pick("c4", "d5")
    visitor.control("onTurn").select_option("black")
    assert serious_findings(visitor.page) == []
    visitor.press("done")
    assert visitor.address == f"{DYADE}&position=silver=a1b2;black=h1g2,c4d5G;spare=silver;turn=black"
    visitor.go(MINI)
    visitor.press("edit")
    visitor.control("position").fill("Red=a2 orange=start,start")
    visitor.press("show-text", "tool-stone")
    visitor.pick("b1", "b2")
    visitor.press("tool-orange")
    visitor.pick("b1", "start")
    visitor.control("throw").select_option("3")
    visitor.press("done")
    assert visitor.address.endswith(
        "red=a2;orange=b1;bridges=b1;barriers=b2;hands=0,0;crossed=-;turn=red;next=move3"
    )


def test_a_dense_board_zooms_in_without_widening_the_page(visit):
    visitor = visit("#v=1&game=diabolo", "phone")
    visitor.press("zoom-in")
    assert visitor.place("f1").bounding_box()["width"] > 40
    visitor.pick("f1")
    assert visitor.actions == "put:f1" and not scrolls_sideways(visitor.page)


def test_the_computer_answers_and_undo_goes_back_past_it(visit):
    visitor = visit(f"{DYADE}&position=silver=c3d4,a1b2;black=f3e4")
    visitor.control("seat-black").select_option("computer")
    visitor.pick("c3", "e5")
    expect(visitor.page.locator(".pg-status")).to_contain_text("Last: Black")
    assert visitor.actions == "c3-e5,f3-d5"
    visitor.press("undo")
    assert visitor.actions == "" and "computer=black" in visitor.address


def test_a_reading_that_forbids_an_earlier_move_goes_on_from_the_position(visit):
    visitor = visit(f"{DYADE}&actions=a3-c5,b9-b7,c5-a3")
    visitor.press("readings")
    visitor.control("arrival").select_option("foot")
    assert visitor.address == f"{DYADE}&readings=arrival:foot&actions=a3-c5,b9-b7,c5-a3"
    visitor.control("direction").select_option("no-retreat")
    expect(visitor.message).to_contain_text("goes on from this position")
    assert "black=b7a8" in visitor.address and visitor.actions == ""
    visitor.page.go_back()
    expect(visitor.control("direction")).to_have_value("any")
    assert visitor.actions == "a3-c5,b9-b7,c5-a3"


def test_a_diagram_follows_the_pages_scheme_or_else_the_systems(visit):
    page, game = visit().page, regelwerk.load("dyade")
    page.goto("about:blank")
    for medium, system, scheme, dark in (
        ("print", "dark", "", False),
        ("print", "light", "data-md-color-scheme=slate", False),
        ("screen", "dark", "", True),
        ("screen", "dark", "data-md-color-scheme=default", False),
        ("screen", "light", "data-md-color-scheme=slate", True),
        ("screen", "light", "", False),
    ):
        page.emulate_media(media=medium, color_scheme=system)
        page.set_content(f"<body {scheme}>{svg(game, game.start())}")
        red = page.locator(".paper").evaluate("paper => parseInt(getComputedStyle(paper).fill.slice(4))")
        assert (red < 128) == dark, (medium, system, scheme)


def test_morris_is_played_on_its_compiled_rules_and_a_refusal_names_the_rule(visit):
    visitor = visit("#v=1&game=morris", page="more/")
    visitor.pick("a1", "d2", "a4", "b2", "a7", "d2")
    assert visitor.actions == "a1,d2,a4,b2,a7,xd2"
    visitor.pick("a1")
    expect(visitor.message.locator("a[href*='morris.free-point']")).to_be_visible()
    assert not serious_findings(visitor.page)


def test_an_edition_refuses_under_its_own_rule_and_ends_in_its_own_draw(visit):
    position = "red=a1;orange=b1;bridges=b1;next=move1"
    visitor = visit(f"#v=1&game=diabolo-family&board=mini&position={position}", page="more/")
    visitor.pick("b1")
    expect(visitor.message).to_contain_text("No move may end on an enemy who stands on a bridge.")
    visitor.go("#v=1&game=dyade-tournament&position=silver=b2c3;black=g10h11;quiet=49")
    visitor.pick("b2", "d4")
    expect(visitor.status).to_contain_text("draw")


def test_a_text_with_an_illegal_move_is_kept_whole_and_its_line_named(visit):
    visitor, text = visit(), "Friday\ngame: dyade\nresult: Silver\n1. a3-c5 b9-b7\n2. e3-e6 h9-h7"
    visitor.press("share")
    visitor.control("record").fill(text)
    visitor.page.keyboard.press("Escape")
    visitor.press("moves", "diabolo", "dyade")
    visitor.reload()
    visitor.press("share", "open-text")
    expect(visitor.message).to_contain_text("Line 5 holds an illegal action")
    expect(visitor.message).to_contain_text('Line 1 is taken as a title: "Friday"')
    expect(visitor.control("record")).to_have_value(text)
    visitor.control("record").fill(text.replace("e6", "g5"))
    visitor.press("open-text")
    expect(visitor.message).to_contain_text("Line 3 says")
    assert visitor.actions == "a3-c5,b9-b7,e3-g5,h9-h7"


def test_looking_back_changes_nothing_and_playing_on_from_there_can_be_taken_back(visit):
    played = "a3-c5,b9-b7,e3-g5,h9-h7,c3-e5"
    visitor = visit(f"{DYADE}&computer=silver&actions={played}")
    visitor.press("rewind")
    visitor.reload()
    visitor.page.wait_for_timeout(900)  # longer than the computer thinks
    assert visitor.address == f"{DYADE}&computer=silver&ahead={played}"
    visitor.press("share")
    assert "c3-e5" in visitor.control("record").input_value()
    visitor.press("diabolo", "dyade", "redo")
    visitor.pick("d9", "b7")
    visitor.reopen("c3-e5")
    visitor.press("redo", "redo")
    assert visitor.address == f"{DYADE}&computer=silver&actions={played}"


def test_a_half_built_position_and_its_text_outlast_a_look_elsewhere(visit):
    visitor = visit()
    visitor.press("edit", "clear")
    visitor.pick("a1", "b2")
    visitor.page.keyboard.press("Escape")
    visitor.press("diabolo", "dyade")
    expect(visitor.place("a1")).to_have_accessible_name("a1, Silver, a1–b2")
    visitor.control("position").fill("silver=a1b2 black=")
    visitor.pick("g2")
    visitor.reload()
    expect(visitor.place("a1")).to_have_accessible_name("a1, Silver, a1–b2")
    visitor.press("cancel", "restore")
    expect(visitor.control("position")).to_have_value("silver=a1b2 black=")


@pytest.mark.parametrize("screen", SCREENS)
def test_a_double_tap_presses_one_button(visit, screen):
    visitor = visit(f"{MINI}&readings=move-duty:may&position=red=a2;orange=start", screen)
    box = visitor.control("roll").bounding_box()
    visitor.page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    assert visitor.actions.startswith("roll:") and "," not in visitor.actions


def test_on_a_phone_what_comes_next_is_in_view_and_large(visit):
    def is_at_hand(*targets):
        for target in targets:
            expect(target).to_be_in_viewport(ratio=0.99)
        return all(min(box["width"], box["height"]) >= 43 for box in (it.bounding_box() for it in targets))

    visitor = visit(f"{DYADE}&position=silver=a9b10;black=h1g2", "phone")
    visitor.pick("a9", "c11")
    assert is_at_hand(visitor.control("exchange"), visitor.control("stayPlain"))
    visitor.press("share", "copy")
    expect(visitor.page.get_by_role("alert").filter(has_text="address")).to_be_in_viewport()
    visitor = visit("#v=1&game=diabolo&position=red=a5,a25;orange=start", "phone")
    assert is_at_hand(*map(visitor.control, ("roll", "roll:1", "roll:6")))
    visitor.press("roll:1")
    visitor.pick("a25")
    assert is_at_hand(*map(visitor.place, ("a24", "a25", "a26")))
    visitor.press("zoom-in")
    assert is_at_hand(visitor.place("a25"))


def test_a_tap_that_cannot_be_a_move_is_told_why(visit):
    visitor = visit("#v=1&game=diabolo&position=red=b5;orange=a21")
    visitor.pick("b5")
    expect(visitor.message).to_contain_text("Throw here")
    visitor.press("roll:2")
    visitor.pick("a6")
    expect(visitor.message).to_contain_text("b5-b6-a6 is not allowed")
    expect(visitor.message).to_contain_text("no step leads outward")


def test_causes_are_german_on_the_german_page(visit):
    visitor = visit(page="de/play/")
    for fragment, cause in (
        ("#v=9", "liest Version 1"),
        ("#v=1&game=dyadr", 'Spiel "dyadr"; ist "dyade" gemeint?'),
        (f"{DYADE}&position=silver=a1a3;black=h1g2", "diagonale Nachbarn"),
        (f"{MINI}&position=red=b1;orange=start", "Ohne Brücke darf keine Figur auf Grün stehen"),
    ):
        visitor.go(fragment)
        expect(visitor.message).to_contain_text(cause)
    visitor.press("share")
    visitor.control("record").fill("game: dyade\n1. a3-c5 line")
    visitor.press("open-text")
    expect(visitor.message).to_contain_text('Zeile 2: "line" ist keine Aktion')


def test_a_record_names_the_board_file_that_was_opened(visit, cli, tmp_path):
    board = tmp_path / "Omas Brett.toml"
    board.write_text(OWN_BOARD, encoding="utf-8")
    visitor = visit(MINI)
    visitor.control("board-file").set_input_files(board)
    expect(visitor.page.locator("svg.rw")).to_contain_text("Café")
    visitor.pick("b2")
    visitor.reload()
    visitor.press("share")
    record = visitor.saved("save", tmp_path)
    assert "board: Omas Brett.toml" in record.read_text(encoding="utf-8")
    assert cli("check", record, "--json").json["legal"]
    other = visit()
    other.press("share")
    other.control("record-file").set_input_files([record, board.rename(tmp_path / "renamed.toml")])
    expect(other.message).to_contain_text('"renamed.toml" is taken for it')
    assert other.actions == "put:b2"


def test_a_file_with_an_illegal_move_leaves_typed_text_alone(visit):
    visitor = visit()
    visitor.press("share")
    visitor.control("record").fill("game: dyade\n1. a3")
    file = {"name": "other.txt", "mimeType": "text/plain", "buffer": b"game: dyade\n1. e3-e6"}
    visitor.control("record-file").set_input_files(file)
    expect(visitor.message).to_contain_text("Line 2 holds an illegal action")
    expect(visitor.control("record")).to_have_value("game: dyade\n1. e3-e6")
    visitor.reopen("with typed text")
    expect(visitor.control("record")).to_have_value("game: dyade\n1. a3")


def test_morris_says_what_is_due_and_an_empty_point_is_no_piece(visit):
    visitor = visit("#v=1&game=morris&actions=a1,d2,a4,b2", "phone", "more/")
    status = visitor.page.locator(".pg-status")
    expect(status).to_contain_text("Place a man. Pick a lit place.")
    expect(status).to_contain_text("White's men in hand: 7 · Black's men in hand: 7 · Turns played: 4")
    visitor.pick("a7")
    expect(status).to_contain_text("Remove an enemy man for the mill.")
    visitor.go("#v=1&game=morris&position=white=a1,a4,d1,g7;black=b2,d2,f4,f6")
    visitor.pick("d5")
    expect(status).to_contain_text("Move a man. Pick a ringed piece.")
    expect(visitor.page.locator(".pg-source")).to_have_count(3)  # a1 is shut in
    expect(visitor.place("d5")).to_have_attribute("aria-pressed", "false")


def test_state_and_buttons_are_in_the_games_words(visit):
    position = "red=a2;orange=start;bridges=b2;next=move6"
    visitor = visit(f"#v=1&game=diabolo-family&board=mini&position={position}", page="more/")
    status = visitor.page.locator(".pg-status")
    expect(status).not_to_contain_text("six")
    visitor.go("#v=1&game=diabolo-family&board=mini&position=red=a2;orange=start;next=put;six=yes")
    expect(status).to_contain_text("This turn began with a six, so another throw follows")
    visitor.go("#v=1&game=race")
    expect(status).to_contain_text("Throw the die.")
    expect(visitor.control("throw:4")).to_have_text("4")
    visitor.press("throw:4")
    expect(status).to_contain_text("The die shows: 4")
    expect(visitor.page.locator(".pg-choices button")).to_have_text(["Run"])


@ON_BOTH
def test_new_game_and_back_leave_both_games_in_the_list(visit, screen):
    visitor = visit(f"{DYADE}&actions=e3-e5,h9-f7", screen)
    visitor.press("new")
    visitor.pick("a3", "a5")
    visitor.back()
    assert visitor.recent() == ["Dyade e3-e5 h9-f7", "Dyade a3-a5"]
    visitor.reopen("a3-a5")
    assert visitor.actions == "a3-a5"
    expect(visitor.place("a5")).to_be_in_viewport()
    visitor.page.get_by_role("button", name="Remove Dyade e3-e5").click()
    assert visitor.recent() == ["Dyade a3-a5"]
    visitor.press("restore")
    assert visitor.recent() == ["Dyade a3-a5", "Dyade e3-e5 h9-f7"]
    assert not scrolls_sideways(visitor.page)


@ON_BOTH
def test_a_rewound_game_a_position_and_an_own_board_outlast_a_reload_elsewhere(visit, screen):
    position = f"{DYADE}&position=silver=a1b2;black=h1g2;spare=silver,black;turn=silver"
    visitor = visit(position, screen)
    visitor.go(f"{DYADE}&actions=a3-c5")
    visitor.press("rewind", "diabolo")
    visitor.open_file("board-file", "mine.toml", OWN_BOARD)
    expect(visitor.page.locator("svg.rw")).to_contain_text("Café")
    visitor.control("board").select_option(label="mini")
    visitor.reload()
    visitor.control("board").select_option(label="<img src=x> Café (yours)")
    expect(visitor.page.locator("svg.rw")).to_contain_text("Café")
    visitor.press("dyade")
    assert visitor.address == f"{DYADE}&ahead=a3-c5"
    visitor.reopen("from a position")
    assert visitor.address == position


@ON_BOTH
def test_a_record_keeps_its_names_and_comments_and_what_is_shown_is_saved(visit, tmp_path, screen):
    visitor, text = visit(screen=screen), "game: dyade\nsilver: Ada\n1. a3-c5 # bold\n"
    box, warning = visitor.control("record"), visitor.page.get_by_text("not the game on the board")
    visitor.press("share")
    box.fill(text)
    expect(warning).to_be_visible()
    assert visitor.saved("save", tmp_path).read_text(encoding="utf-8") == text
    visitor.press("open-text")
    expect(warning).to_be_hidden()
    visitor.pick("b9", "b7")
    expect(box).to_have_value(f"{text}b9-b7\n")
    refused = "game: dyade\n1. e3-e6 # a slip"
    visitor.open_file("record-file", "other.txt", refused)
    expect(box).to_have_value(refused)
    visitor.pick("a3", "a5")
    expect(box).to_have_value("game: dyade\nformat: 1\n\n1. a3-a5\n")
    visitor.press("show-source")
    expect(box).to_have_value(refused)
    visitor.press("new")
    expect(box).to_have_value("game: dyade\nformat: 1\n")


@ON_BOTH
def test_a_position_tells_its_players_and_a_draft_stays_on_its_board(visit, screen):
    visitor = visit(f"{MINI}&position=red=a1;blue=start;orange=start;turn=blue", screen)
    expect(visitor.control("players")).to_have_value("3")
    expect(visitor.control("first")).to_have_value("blue")
    visitor.press("edit")
    visitor.pick("a2")
    half_built = visitor.control("position").input_value()
    visitor.go("#v=1&game=diabolo")
    visitor.press("edit")
    assert "a2" in half_built and "a2" not in visitor.control("position").input_value()
    visitor.reopen("mini")
    expect(visitor.control("position")).to_have_value(half_built)


def test_two_tabs_on_one_game_keep_both_ways(visit, site):
    visitor = visit(f"{DYADE}&actions=a3-c5")
    with visitor.page.context.new_page() as page:
        page.goto(f"{site}play/")
        page.wait_for_selector("svg.rw")
        Visitor(page, touch=False).pick("b9", "b7")
    visitor.pick("h9", "f7")
    assert visitor.recent() == ["Dyade a3-c5 h9-f7", "Dyade a3-c5 b9-b7"]


def test_with_full_storage_the_visitor_is_told_and_the_address_holds_the_game(visit):
    visitor = visit(f"{DYADE}&actions=a3-c5")
    visitor.page.evaluate("""() => {
        for (let size = 1 << 22, key = 0; size > 0; key++)
            try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
    }""")
    visitor.pick("b9", "b7")
    expect(visitor.message).to_contain_text("storage is full")
    visitor.reload()
    assert visitor.actions == "a3-c5,b9-b7"


def test_what_the_released_playground_kept_in_the_tab_still_opens(visit):
    stored = ROOT / "tests" / "release" / "4e72343"
    kept = {
        "regelwerk:record": "game: dyade # half typed",
        "regelwerk:action": "roll:",
        "regelwerk:position dyade": "silver=a1b2 black=- spare=silver,black turn=silver",
        "regelwerk:" + (stored / "board.toml").read_text(encoding="utf-8"): "Omas Brett.toml",
    }
    visitor = visit((stored / "addresses.txt").read_text(encoding="utf-8").split()[1], kept=kept)
    visitor.reload()
    visitor.press("moves", "share")
    expect(visitor.control("record")).to_have_value("game: dyade # half typed")
    expect(visitor.control("action")).to_have_value("roll:")
    expect(visitor.page.get_by_text("Keep the record and Omas Brett.toml")).to_be_visible()
    visitor.press("dyade")
    expect(visitor.place("a1")).to_have_accessible_name("a1, Silver, a1–b2")
    assert visitor.page.evaluate("sessionStorage.length") == 0


class Walk:
    """A visitor who acts at random, and remembers each game, position and text that they made."""

    def __init__(self, visitor, seed):
        self.visitor, self.random = visitor, Random(seed)
        self.lines, self.texts, self.first_step = set(), set(), self._step_in_history()

    def _step_in_history(self):
        return self.visitor.page.evaluate("navigation.currentEntry.index")

    def seen(self):
        """The game with all its actions, and the text in the box of the position or of the record."""
        page = self.visitor.page
        if page.evaluate(
            "document.querySelector('[name=share][aria-expanded=false]:not([hidden])') !== null"
        ):
            self.visitor.press("share")
        values = dict(pair.split("=", 1) for pair in self.visitor.address[1:].split("&"))
        actions = [it for key in ("actions", "ahead") if key in values for it in values[key].split(",")]
        return (values["game"], *actions), page.evaluate("document.querySelector('textarea').value")

    def is_editing(self):
        return self.visitor.control("position").count() > 0

    def play(self):
        if self.is_editing():
            return
        (name, *_), _ = self.seen()
        game = regelwerk.load(name)
        state = game.start()
        for text in filter(None, self.visitor.actions.split(",")):
            state = game.apply(state, game.parse_action(text))
        action = game.format_action(self.random.choice(game.legal_actions(state)))
        {"dyade": play_dyade, "diabolo": play_diabolo}[name](self.visitor, action.lower())
        assert self.visitor.actions.endswith(action)
        self.lines.add(self.seen()[0])

    def write(self):
        text = f"{self.seen()[1]} note-{len(self.texts)}."
        self.visitor.page.locator("textarea").fill(text)
        self.texts.add(f"note-{len(self.texts)}.")

    def press(self):
        if not self.is_editing():
            self.visitor.press(self.random.choice(["new", "new", "undo", "rewind", "redo", "edit"]))

    def switch_game(self):
        self.visitor.press(self.random.choice(["dyade", "diabolo"]))

    def back(self):
        if self._step_in_history() > self.first_step:
            self.visitor.back()

    def stay(self):
        before = self.visitor.address, self.seen()
        self.random.choice([self.visitor.reload, self.visitor.switch_language])()
        assert (self.visitor.address, self.seen()) == before

    def assert_nothing_is_lost(self):
        if self.visitor.control("list-all").count():
            self.visitor.press("list-all")
        found = []
        for name in self.visitor.page.locator(".pg-recent [aria-current]").evaluate_all(
            "all => all.map(it => it.name)"
        ):
            self.visitor.press(name)
            found.append(self.seen())
        assert self.lines and self.texts
        assert [it for it in self.lines if not any(line[: len(it)] == it for line, _ in found)] == []
        assert [it for it in self.texts if not any(it in text for _, text in found)] == []


@pytest.mark.parametrize(
    ("screen", "seed", "steps"),
    [
        ("phone", 0, 25),
        *(pytest.param(it, seed, 60, marks=pytest.mark.long) for it in SCREENS for seed in (1, 2, 3)),
    ],
)
def test_a_random_walk_loses_nothing(visit, screen, seed, steps):
    walk = Walk(visit(screen=screen), seed)
    weights = {walk.play: 6, walk.write: 2, walk.press: 4, walk.switch_game: 2, walk.back: 3, walk.stay: 2}
    for step in walk.random.choices([*weights], [*weights.values()], k=steps):
        step()
    walk.assert_nothing_is_lost()
