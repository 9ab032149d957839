"""A picture says a position's fields in words."""

import shutil
from xml.etree import ElementTree

import pytest

import regelwerk
from regelwerk.errors import InvalidGame
from regelwerk.shipped import ROOT
from regelwerk_tools.diagrams import svg

EXAMPLES = ROOT / "examples"


def caption(game, position, lang="en"):
    root = ElementTree.fromstring(svg(game, game.parse_position(position), lang=lang))
    return " | ".join(text.text for text in root.iterfind("*[@class='caption']/*"))


def morris_with(folder, old, new):
    file = shutil.copytree(EXAMPLES / "morris", folder / "morris") / "rules.toml"
    file.write_text(file.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    return regelwerk.load(file.parent)


def test_a_picture_holds_no_raw_field():
    game = regelwerk.load(EXAMPLES / "morris")
    state = game.parse_position("white=a1,a4 black=d2 white-hand=7 black-hand=8 turn=black")
    assert ElementTree.fromstring(svg(game, state, game.parse_action("a7"))).findtext("{*}desc") == (
        "Black on d2. White on a1, a4. White's men in hand: 7. Black's men in hand: 8. "
        "The action shown is a7 (Place a man)."
    )


def test_a_field_without_words_is_named_and_false_hides_one(tmp_path):
    old = """white-hand = "White's men in hand"\nblack-hand = "Black's men in hand\""""
    game = morris_with(tmp_path, old, "black-hand = false")
    assert caption(game, "white=- black=- white-hand=9 black-hand=9") == "White hand: 9"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("\nremovals =", "\nremoval =", r"line \d+: fields: .*removals"),
        ('\nmove = "Move', '\nslide = "Move', r"line \d+: actions: unknown kind of action"),
        ('turns = "Turns played"', "turns = true", "turns"),
    ],
)
def test_words_for_something_unknown_are_refused(tmp_path, old, new, said):
    with pytest.raises(InvalidGame, match=said):
        morris_with(tmp_path, old, new)


def test_state_is_shown_under_its_title_or_else_its_name():
    tournament = regelwerk.load(EXAMPLES / "editions" / "tournament")
    assert caption(tournament, "silver=a1b2 black=h1g2") == ""
    assert caption(tournament, "silver=a1b2 black=h1g2 quiet=7", "de") == "Aktionen ohne Schlagen: 7"
    tries = regelwerk.load("diabolo", board="mini", house_rules=EXAMPLES / "house_rules" / "three_tries.py")
    assert caption(tries, "red=start orange=start tries=2") == "Tries: 2"
