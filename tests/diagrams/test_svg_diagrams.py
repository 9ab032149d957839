"""What the pictures show, read back from their SVG."""

import re
import subprocess
import sys
from itertools import combinations, pairwise
from math import dist
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import drawn_games
import regelwerk
import regelwerk_tools
from regelwerk import GAMES
from regelwerk.game.registry import find_game, installed_games
from regelwerk.games.diabolo.pieces import CENTRE, START, Field
from regelwerk.games.dyade.pieces import Square
from regelwerk_tools.diagrams import look_of, picture, side_by_side, stylesheet, svg
from regelwerk_tools.diagrams.look import COMMON
from regelwerk_tools.games.diabolo.layout import Layout

DYADE = regelwerk.load("dyade")
MINI = regelwerk.load("diabolo", {"own-figure": "stacks"}, board="mini")
ENTRIES = {colour: ["a1"] for colour in ("red", "blue", "orange", "violet")}


def drawn(game, position=None, action=None, **options):
    state = game.parse_position(position) if position else game.start()
    move = action and game.parse_action(action)
    return ElementTree.fromstring(
        svg(game, state, move, **options) if options else picture(game, state, move, "en")
    )


def points(root, style):
    """Where the parts of a class begin."""
    outlines = "".join(part.get("d") for part in root.findall(f".//{{*}}path[@class='{style}']"))
    return [(int(x), int(y)) for x, y in re.findall(r"M(-?\d+) (-?\d+)", outlines)]


def labels(root):
    return {text.text: (int(text.get("x")), int(text.get("y"))) for text in root.findall(".//{*}text")}


def squares(root, style):
    """The squares that bear a symbol, by the coordinates that the picture itself shows."""
    files = {x: name for name, (x, _) in labels(root).items() if re.fullmatch("[a-h]", name)}
    ranks = {y: name for name, (_, y) in labels(root).items() if name.isdigit()}
    return {files[x] + ranks[y] for x, y in points(root, style) if x in files and y in ranks}


def fields(root, style):
    names = {point: name for name, point in labels(root).items() if re.fullmatch(r"[a-z]\d+", name)}
    return {names[point] for point in points(root, style) if point in names}


def told(root):
    return f"{root.findtext('{*}title')}. {root.findtext('{*}desc')}"


def board_game(rings, **more):
    content = {"format": 1, "name": "odd", "rings": rings, "entries": ENTRIES, "figures": 1, "stones": 1}
    return regelwerk.load("diabolo", board=content | more, players=4)


def assert_sound(root):
    """Nothing has an id, every class has a style, and every part begins on the paper."""
    left, top, width, height = map(int, root.get("viewBox").split())
    assert root.get("role") == "img"
    for part in root.iter():
        assert "id" not in part.attrib
        assert (
            part is root
            or not part.get("class")
            or f".rw .{part.get('class')}{{" in root.findtext("{*}style")
        )
        for x, y in re.findall(r"M(-?\d+) (-?\d+)", part.get("d", "")):
            assert left <= int(x) <= left + width and top <= int(y) <= top + height, part.get("class")


def test_dyades_stand_on_their_squares_and_gold_shows_its_side():
    root = drawn(DYADE, "silver=a1b2,c3d4G black=g10h11,e6f5G")
    assert squares(root, "silver-foot") == {"a1", "b2"}
    assert squares(root, "black-foot") == {"g10", "h11"}
    assert squares(root, "silver-star") == {"c3", "d4"}
    assert squares(root, "black-star") == {"e6", "f5"}
    assert "spare" not in labels(root)
    assert "spare" in labels(drawn(DYADE))


def test_a1_is_silver_and_at_the_bottom_left():
    root = drawn(DYADE)
    assert labels(root)["a"][0] < labels(root)["h"][0] and labels(root)["1"][1] > labels(root)["11"][1]
    black = {(x + 20, y + 20) for x, y in points(root, "black-squares")}
    assert len(black) == 44 and (labels(root)["b"][0], labels(root)["1"][1]) in black


def test_the_movers_chain_lies_over_the_captured_one():
    root = drawn(DYADE, "silver=c3d4 black=d5e4,g8h9", "c3-e5", landed=True, status=False)
    order = [part.get("class") for part in root][::-1]
    assert order.index("silver-beads") < order.index("black-beads")
    assert squares(root, "silver-foot") == {"d4", "e5"}
    assert squares(root, "ghost") == {"c3"}
    assert squares(root, "taken") == {"d5", "e4"}


def test_a_refused_action_is_marked_where_it_fails():
    assert squares(drawn(DYADE, None, "a3-b5"), "fault") == {"b5"}
    assert not points(drawn(DYADE, None, "a3-c5"), "fault")
    root = drawn(MINI, "red=a2 orange=a5 barriers=b2 next=move2", "a2-b2-c1")
    assert fields(root, "fault") == {"b2"} and fields(root, "visited") == {"a2", "b2", "c1"}
    assert len(points(root, "tip")) == 2
    assert "z9" in labels(drawn(MINI, None, "put:z9"))


@pytest.mark.parametrize(
    ("crop", "ranks"), [(True, range(2, 7)), ([Square(9, 1)], range(3, 10)), (False, range(1, 12))]
)
def test_cropping_keeps_the_ranks_that_matter(crop, ranks):
    root = drawn(DYADE, "silver=c3d4 black=d5e4", "c3-e5", crop=crop)
    assert [int(name) for name in labels(root) if name.isdigit()] == list(ranks)


def test_diabolo_shows_each_piece_on_its_field():
    root = drawn(
        MINI,
        "red=a2,a2 orange=start,b4 bridges=b1,b4 barriers=b5 crossed=b1 next=put",
        highlight=[Field(3, 2)],
    )
    assert fields(root, "green") == {f"b{number}" for number in (1, 3, 4, 6, 7, 9, 10, 12)}
    assert fields(root, "bridge") == {"b1", "b4"} and fields(root, "barrier") == {"b5"}
    assert fields(root, "crossed") == {"b1"} and fields(root, "lit") == {"c2"}
    assert fields(root, "red-figure") == {"a2"} and "2" in labels(root)
    assert fields(root, "orange-figure") == {"b4"} and len(points(root, "orange-figure")) == 2
    assert len(points(root, "held")) == 1 and len(points(root, "link")) == 28


@pytest.mark.parametrize("throw", range(1, 7))
def test_the_die_shows_the_throw(throw):
    root = drawn(MINI, f"red=a2 orange=start next=move{throw}")
    assert root.find("{*}path[@class='pips']").get("d").count("h0") == throw


def test_the_text_alternative_tells_the_position():
    assert told(drawn(DYADE, "silver=a9b10G black=g2h1", "a9-b11")) == (
        "Dyade: Silver to move. Silver's dyades: a9–b10 in gold. Black's dyades: h1–g2. Spare gold: Black. "
        "The action fails at b11. The action shown is a9-b11."
    )
    assert told(drawn(MINI, "red=a2 orange=start barriers=b2 next=move2", lang="de")) == (
        "Diabolo auf mini: Rot hat eine 2 gewürfelt. Sperren: b2. Figuren von Rot: a2; "
        "Steine in der Hand: 0. Figuren von Orange: start; Steine in der Hand: 0."
    )


def test_pieces_differ_in_shape_and_games_share_no_class():
    diabolo, dyade = look_of(find_game("diabolo")), look_of(find_game("dyade"))
    kinds = ("red", "blue", "orange", "violet", "bridge", "barrier", "yellow", "green")
    assert len({tuple(outline for _, outline in diabolo.symbols[kind]) for kind in kinds}) == len(kinds)
    assert diabolo.styles.keys() & dyade.styles.keys() == COMMON.styles.keys()
    for look in (diabolo, dyade):
        assert all(text.keys() == {"en", "de"} for text in look.words.values())
        assert all(f".rw .{name}{{" in stylesheet(installed_games()) for name in look.styles)


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        *(regelwerk.load("diabolo", board=name) for name in ("labyrinth", "mini", "moat")),
        board_game(["YYY"] * 26),
        board_game(["YYG" * 25] * 26),
        board_game(["YYY", "YG" * 998]),
        board_game(["Y" * 1992, "Y" * 8]),
        board_game(["Y" * 40] * 3, inward=["a1-b21", "a2-b2", "a9-b1", "b1-c30", "b2-c2", "c1-centre"]),
    ],
    ids=lambda game: "-".join(str(size) for size in game.setting.board.sizes[1:4]),
)
def test_no_field_is_touched_by_another_or_by_a_foreign_link(game):
    root, board = drawn(game), game.setting.board
    assert_sound(root)
    assert len(fields(root, "yellow") | fields(root, "green")) == len(board.fields) - 2
    layout, cells = Layout(board), {}
    for field in board.fields - {START, CENTRE}:
        x, y = layout.middle(field)
        for cell in {((x + dx) // 90, (y + dy) // 90) for dx in (-21, 21) for dy in (-21, 21)}:
            cells.setdefault(cell, []).append(field)
    for near in cells.values():
        assert all(
            dist(layout.middle(one), layout.middle(other)) > 40 for one, other in combinations(near, 2)
        )
    for link in board.links:
        way = layout.link(*link)
        for (x1, y1), (x2, y2) in pairwise(way):
            for x, y in ((x1 + (x2 - x1) * i / 8, y1 + (y2 - y1) * i / 8) for i in (0, 1, 4, 7, 8)):
                others = set(cells.get((x // 90, y // 90), ())) - set(link)
                assert all(dist((x, y), layout.middle(field)) > 17 for field in others), link


@pytest.mark.parametrize(
    "name", ["</text><script>alert(1)</script>", "a&b \"c\" 'd' {board}", "\0\x1b\ufffe\ud800\u202e\n"]
)
def test_a_hostile_name_stays_text(name):
    game = board_game(["YYY", "Y" * 8], name=name + "x")
    text = side_by_side([(name, svg(game, game.start()))])
    root = ElementTree.fromstring(text.encode())
    assert {part.tag.rpartition("}")[2] for part in root.iter()} == {
        "svg",
        "title",
        "desc",
        "style",
        "rect",
        "path",
        "g",
        "text",
    }
    assert (name[:20] if name.isprintable() else "\ufffd" * 6) in told(root)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("games", "actions"),
    [
        (drawn_games.dyade_games, drawn_games.dyade_actions),
        (drawn_games.diabolo_games, drawn_games.diabolo_actions),
    ],
)
@settings(max_examples=40)
@given(data=st.data())
def test_any_action_is_drawn_also_where_rules_are_dropped(games, actions, data):
    game, state = data.draw(games())
    droppable = [rule.id for rule in game.spec.rules.values() if rule.droppable]
    without = data.draw(st.sampled_from([(), droppable, [rule for rule in droppable if "board" not in rule]]))
    tried = data.draw(st.lists(actions(game, state), min_size=3, max_size=3))
    game = regelwerk.load(game.name, game.readings, board=game.board_content(), without=without)
    for action in map(game.parse_action, tried):
        assert_sound(ElementTree.fromstring(picture(game, state, action, "de")))
        assert_sound(ElementTree.fromstring(svg(game, state, action, landed=True, crop=True, status=False)))
        if game.refusal(state, action) is None:
            state = game.successor(state, action)


@pytest.mark.parametrize("name", GAMES)
def test_the_empty_board_fits_a_page(name):
    root = ElementTree.fromstring(svg(regelwerk.load(name), None))
    assert_sound(root)
    assert root.get("width") == "180mm" and int(root.get("height").removesuffix("mm")) <= 255
    assert not any(points(root, style) for style in ("silver-foot", "red-figure", "held"))


@pytest.mark.parametrize(
    ("name", "board", "said", "unsaid"),
    [
        ("dyade", None, ["reconstructed", "8 silver, 8 black"], []),
        ("diabolo", "labyrinth", ["invented", "figures 4, devil stones 3"], ["Warning"]),
        ("diabolo", "mini", ["invented", "figures 2, devil stones 2"], ["Warning"]),
        ("diabolo", "moat", ["invented", "nobody can win"], []),
        ("diabolo", MINI.board_content() | {"name": "mine"}, ["figures 2"], ["invented"]),
    ],
)
def test_the_printed_sheet_says_what_it_is(name, board, said, unsaid):
    root = ElementTree.fromstring(svg(regelwerk.load(name, board=board), None))
    printed = " ".join(it.text for it in root.iterfind(".//{*}text"))
    assert [it for it in said + unsaid if it in printed] == said


def test_side_by_side_keeps_both_pictures_and_their_texts():
    both = side_by_side([("left & <b>", svg(DYADE, DYADE.start())), ("right", svg(MINI, MINI.start()))])
    root = ElementTree.fromstring(both)
    assert points(root, "silver-foot") and points(root, "red-figure")
    assert labels(root)["left & <b>"][0] < labels(root)["right"][0]
    assert "right: Diabolo on mini: Red puts a stone." in told(root)
    with pytest.raises(ValueError, match="svg"):
        side_by_side([("caption", "<svg/>")])


def test_notebooks_get_a_picture_and_the_package_loads_no_renderer_before():
    shown = regelwerk_tools.draw(DYADE, DYADE.start(), DYADE.parse_action("a3-e5"))
    assert squares(ElementTree.fromstring(shown._repr_svg_()), "fault") == {"e5"}
    check = "import sys, regelwerk_tools; assert not {'svg', 'regelwerk_tools.diagrams'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
