"""Any text gives a value or one of our errors; and what people type means what they meant."""

import codecs
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import drawn_games
import regelwerk
from regelwerk import BadInput, InvalidBoard, InvalidPosition, MalformedText
from regelwerk.game.boards import load_board
from regelwerk.game.registry import find_game
from regelwerk.records.records import parse_record
from regelwerk.shipped import SPEC
from regelwerk.text import decode


def read_board(source):
    return load_board(find_game("diabolo"), source).board


def content_of(source):
    return load_board(find_game("diabolo"), source).content


DYADE, DIABOLO = regelwerk.load("dyade"), regelwerk.load("diabolo", board="mini")
MINI = (SPEC / "diabolo/boards/mini.toml").read_text()
RECORD = "game: diabolo\nboard: mini\nreadings: turning=straight\n\n1. roll:2 a2-a3-a4 # on\n2. pass\n"


@st.composite
def damaged(draw, *samples):
    """A good text with some stretches replaced, which gets deeper into a parser than noise does."""
    text = draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        begin = draw(st.integers(0, len(text)))
        patch = draw(st.text('abcgz0129=,-+:G \n"[]#', max_size=3) | st.text(max_size=3))
        text = text[:begin] + patch + text[begin + draw(st.integers(0, 4)) :]
    return text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "samples"),
    [
        (DYADE, ["silver=a1b2,c9d10G black=h1g2 spare=black turn=black"]),
        (DIABOLO, ["red=b2,start orange=a5 bridges=b1 barriers=c1 hands=1,0 crossed=b1 turn=red next=put"]),
    ],
)
@settings(max_examples=400)
@given(data=st.data())
def test_any_text_is_a_position_or_an_error(game, samples, data):
    try:
        state = game.parse_position(data.draw(damaged(*samples) | st.text()))
    except (MalformedText, InvalidPosition):
        return
    assert game.parse_position(game.format_position(state)) == state


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "samples"),
    [(DYADE, ["a3-c5+b4-d6=G", "pass"]), (DIABOLO, ["start-a1-centre", "roll:3", "put:b2", "shift:b1-c1"])],
)
@settings(max_examples=300)
@given(data=st.data())
def test_any_text_is_an_action_or_an_error(game, samples, data):
    try:
        action = game.parse_action(data.draw(damaged(*samples) | st.text()))
    except MalformedText:
        return
    assert game.parse_action(game.format_action(action)) == action


@pytest.mark.slow
@settings(max_examples=300)
@given(damaged(MINI) | st.text())
def test_any_text_is_a_board_or_an_error(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "damaged.toml"
    file.write_text(text, encoding="utf-8")
    with suppress(InvalidBoard):
        board = read_board(file)
        assert read_board(content_of(file)) == board


anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=5,
)


@pytest.mark.slow
@given(
    drawn_games.boards(),
    st.sampled_from(["format", "name", "rings", "inward", "entries", "figures"]),
    anything,
)
def test_any_value_under_a_board_key_gives_a_board_or_an_error(content, key, value):
    assert read_board(content_of(content)) == read_board(content)
    with suppress(InvalidBoard):
        read_board(content | {key: value})


@settings(max_examples=300)
@given(damaged(RECORD) | st.text())
def test_any_text_is_a_record_or_an_error(text):
    with suppress(MalformedText):
        assert all(typed.text and typed.line for typed in parse_record(text).actions())


@given(st.binary())
def test_any_bytes_are_text_or_an_error(data):
    with suppress(BadInput):
        assert "\r" not in decode(data)


@pytest.mark.parametrize(
    ("game", "typed", "canonical"),
    [
        (DYADE, "Black = G2 H1\tSILVER=d2c1 , B2A1g", "silver=a1b2G,c1d2 black=h1g2 spare=black turn=silver"),
        (DYADE, "\ufeffturn=black spare=– black=– silver=a1b2\r\n", "silver=a1b2 black=- spare=- turn=black"),
        (
            DIABOLO,
            "Orange=Center red=A10, a2 turn=ORANGE next=over",
            "red=a2,a10 orange=centre bridges=- barriers=- hands=0,0 crossed=- turn=orange next=over",
        ),
        (
            DIABOLO,
            "orange=start blue=start red=start next=setup",
            "red=start blue=start orange=start bridges=- barriers=- hands=2,2,2 crossed=- "
            "turn=red next=setup",
        ),
        (
            DIABOLO,
            "red=a1 orange=b2 turn=orange next=put",
            "red=a1 orange=b2 bridges=- barriers=- hands=0,1 crossed=- turn=orange next=put",
        ),
    ],
)
def test_positions_as_people_type_them(game, typed, canonical):
    assert game.format_position(game.parse_position(typed)) == canonical


def test_the_spare_defaults_to_both_sides_when_gold_is_unlimited():
    game = regelwerk.load("dyade", {"gold-supply": "unlimited"})
    assert "spare=silver,black" in game.format_position(game.parse_position("silver=a1b2G,c1d2G black=h1g2"))


@pytest.mark.parametrize(
    ("game", "typed", "canonical"),
    [
        (DYADE, " A9 – C11 = g ", "a9-c11=G"),
        (DYADE, "a1-c3 + b2-d4", "a1-c3+b2-d4"),
        (DYADE, "PASS", "pass"),
        (DIABOLO, "Roll: 6", "roll:6"),
        (DIABOLO, "c1 – Center", "c1-centre"),
        (DIABOLO, "shift : B1 - c2", "shift:b1-c2"),
    ],
)
def test_actions_as_people_type_them(game, typed, canonical):
    assert game.format_action(game.parse_action(typed)) == canonical


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (DYADE, text)
        for text in ("", "a3", "a0-b1", "a100-b1", "a3-c5+", "pass=G", "a3-c5=G=G", "a3-c5-e7", "a٣-c5")
    ]
    + [
        (DIABOLO, text)
        for text in ("", "a1", "roll:100", "roll:-1", "put:", "put:a1-a2", "shift:a1", ":pass", "a1-a10000")
    ],
)
def test_malformed_actions(game, text):
    with pytest.raises(MalformedText):
        game.parse_action(text)


@pytest.mark.parametrize(
    ("game", "text", "error", "cause"),
    [
        (DYADE, "silver=a1b2", MalformedText, "lacks black="),
        (DYADE, "silver=a1b2 blak=h1g2", MalformedText, "did you mean 'black'"),
        (DYADE, "silver=a1b2 black=h1g2 silver=c1d2", MalformedText, "twice"),
        (DYADE, "silver=a1b2 black=h1g2 spare=black,black", MalformedText, "twice"),
        (DYADE, "silver=a1b2 black=", MalformedText, "black=-"),
        (DYADE, "silver=a1b2" + " " * 11000, MalformedText, "10 kB"),
        (DYADE, "silver=- black=-", InvalidPosition, "at least one"),
        (DYADE, "silver=h2i3 black=b1a2", InvalidPosition, "h2i3. Every foot stands on the board"),
        (DYADE, "silver=b1a2 black=h1g2", InvalidPosition, "b1a2.*colour"),
        (DYADE, "silver=a1c3 black=h1g2", InvalidPosition, "diagonal neighbours"),
        (DYADE, "silver=a1b2,b2c3 black=h1g2", InvalidPosition, "a1b2 and b2c3.*share"),
        (DYADE, "silver=a1b2,a1b2 black=h1g2", InvalidPosition, "share"),
        (DYADE, "silver=a1b2 black=b1a2", InvalidPosition, "cross"),
        (DYADE, "silver=a1b2G black=h1g2 spare=silver", InvalidPosition, "one gold"),
        (DYADE, "silver=a1b2,c1d2,e1f2,g1h2,a3b4,c3d4,e3f4,g3h4,a5b6 black=-", InvalidPosition, "eight"),
        (DIABOLO, "red=a1 orange=strat", MalformedText, "did you mean 'start'"),
        (DIABOLO, "red=a1 orange=a2 next=move7", MalformedText, "next"),
        (DIABOLO, "red=a1 blue=a2", InvalidPosition, "colours"),
        (DIABOLO, "red=a1 orange=a2 turn=blue", InvalidPosition, "on turn"),
        (DIABOLO, "red=a1 orange=a2 blue=-", InvalidPosition, "no figure"),
        (DIABOLO, "red=a1,a3,a4 orange=a2", InvalidPosition, "deals 2 figures"),
        (DIABOLO, "red=a13 orange=a2", InvalidPosition, "a13"),
        (DIABOLO, "red=b1 orange=a2", InvalidPosition, "b1.*green"),
        (DIABOLO, "red=b2 orange=a2 barriers=b2", InvalidPosition, "b2.*barrier"),
        (DIABOLO, "red=a2 orange=a2", InvalidPosition, "a2.*different colours"),
        (DIABOLO, "red=a1,a1 orange=a2", InvalidPosition, "a1.*stack"),
        (DIABOLO, "red=a1 orange=a2 bridges=b2", InvalidPosition, "b2 is not one"),
        (DIABOLO, "red=a1 orange=a2 barriers=b1", InvalidPosition, "b1 is not one"),
        (DIABOLO, "red=a1 orange=a2 barriers=centre", InvalidPosition, "ring field"),
        (DIABOLO, "red=a1 orange=a2 bridges=b1,b1", InvalidPosition, "one stone"),
        (DIABOLO, "red=a1 orange=a2 barriers=a5", InvalidPosition, "a5.*outer ring"),
        (DIABOLO, "red=a1 orange=a2 bridges=b1,b3,b4,b6,b7", InvalidPosition, "more stones"),
        (DIABOLO, "red=a1 orange=a2 hands=0", InvalidPosition, "hands= lists 1"),
        (DIABOLO, "red=a1 orange=a2 hands=1,0", InvalidPosition, "hands are empty"),
        (DIABOLO, "red=start orange=start hands=1,2 next=setup", InvalidPosition, "never rise"),
        (DIABOLO, "red=start orange=start hands=2,0 next=setup", InvalidPosition, "differ by one"),
        (DIABOLO, "red=a1 orange=start next=setup", InvalidPosition, "on start"),
        (DIABOLO, "red=a1 orange=a2 next=shift", InvalidPosition, "not empty in shift"),
        (DIABOLO, "red=b1 orange=a2 bridges=b1 crossed=b1 next=shift", InvalidPosition, "no figure"),
        (DIABOLO, "red=centre orange=a2", InvalidPosition, "centre"),
        (DIABOLO, "red=centre orange=a2 turn=orange next=over", InvalidPosition, "centre"),
    ],
    ids=lambda value: value[:50] if isinstance(value, str) else "",
)
def test_bad_positions_name_their_cause(game, text, error, cause):
    with pytest.raises(error, match=cause):
        game.parse_position(text)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.upper().replace("MINI", "mini").encode(),
        lambda text: text.lower().replace(" ", "\t").replace("\n", "\r").encode(),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: ("# für Jürgen – 1975\n" + text).encode("cp1252"),
    ],
)
def test_boards_as_people_save_them(save, tmp_path):
    (tmp_path / "mine.toml").write_bytes(save(MINI))
    assert load_board(find_game("diabolo"), tmp_path / "mine.toml") == load_board(
        find_game("diabolo"), "mini"
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2, "new": 1}, "only format = 1"),
        ({"ringz": []}, "did you mean 'rings'"),
        ({"rings": ["YYYY"]}, "2 to 26 rings"),
        ({"rings": ["Y" * 12, "YY"]}, "at least 3"),
        ({"rings": ["Y" * 12, "YXY"]}, "'x'"),
        ({"rings": ["Y" * 12, "Y" * 1989]}, "2000"),
        ({"rings": ["Y" * 12, "Y" * 15]}, "need 16 fields"),
        ({"rings": ["G" + "Y" * 11, "Y" * 16]}, "a1 is not a yellow field"),
        ({"inward": ["a1-b1"]}, "no link leads to the centre"),
        ({"inward": ["a1-c1"]}, "next ring"),
        ({"inward": ["b1-centre"]}, "next ring"),
        ({"inward": ["a1-b99"]}, "b99"),
        ({"inward": ["a1-b1", "a1-b2", "c1-centre"]}, "a1 twice"),
        ({"entries": {"red": ["a1"]}}, "'blue' is missing"),
        ({"entries": {"red": ["a1", "A1"], "blue": ["a1"], "orange": ["a1"], "violet": ["a1"]}}, "twice"),
        ({"figures": 5}, "1 to 4"),
        ({"stones": True}, "1 to 3"),
    ],
)
def test_bad_boards_name_their_cause(change, cause):
    with pytest.raises(InvalidBoard, match=cause):
        read_board(DIABOLO.board_content() | change)


def test_regular_links_follow_the_formula():
    board = read_board(DIABOLO.board_content() | {"rings": ["Y" * 10, "Y" * 4, "Y" * 12]})
    assert [board.inward[1][number].number for number in range(1, 11)] == [1, 1, 1, 2, 2, 3, 3, 3, 4, 4]
    assert [board.inward[2][number].number for number in range(1, 5)] == [1, 4, 7, 10]
