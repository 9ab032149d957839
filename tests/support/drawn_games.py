"""Hypothesis strategies for readings, boards, valid positions and well-formed actions.

Positions are built as text from the conditions of validity, so the model's parser has to agree with them.
"""

from string import ascii_lowercase

from hypothesis import strategies as st

import regelwerk
from regelwerk.game.registry import find_game

SEATINGS = {2: ["red", "orange"], 3: ["red", "blue", "orange"], 4: ["red", "blue", "orange", "violet"]}


def readings(game):
    values = {
        name: st.sampled_from(list(reading.values)) for name, reading in find_game(game).spec.readings.items()
    }
    return st.fixed_dictionaries(values)


def listed(items):
    return ",".join(items) or "-"


def square(file, rank):
    return f"{ascii_lowercase[file - 1]}{rank}"


@st.composite
def dyade_games(draw):
    """A game and a position in it. Armies crowd onto a few ranks, often far ones, so that they meet."""
    game = regelwerk.load("dyade", draw(readings("dyade")))
    lowest, highest = draw(st.sampled_from([(1, 3), (8, 10), (4, 6), (1, 10)]))
    blocks = st.tuples(st.integers(1, 7), st.integers(lowest, highest))
    unlimited = game.readings["gold-supply"] == "unlimited"
    used, army, spares = set(), {}, []
    for parity, side in enumerate(("silver", "black")):
        army[side] = []
        for file, rank in draw(st.lists(blocks, min_size=2, max_size=8, unique=True)):
            rising = (file + rank) % 2 == parity
            feet = {square(file + (not rising), rank), square(file + rising, rank + 1)}
            if not used & {*feet, (file, rank)}:
                used |= {*feet, (file, rank)}
                may_be_gold = unlimited or not any(dyade.endswith("G") for dyade in army[side])
                army[side].append(
                    "".join(sorted(feet)) + "G" * (may_be_gold and draw(st.integers(0, 3)) == 3)
                )
        if (unlimited or not any(dyade.endswith("G") for dyade in army[side])) and draw(
            st.integers(0, 3)
        ) < 3:
            spares.append(side)
    turn = draw(st.sampled_from(["silver", "black"]))
    text = f"silver={listed(army['silver'])} black={listed(army['black'])} spare={listed(spares)} turn={turn}"
    return game, game.parse_position(text)


@st.composite
def boards(draw):
    """The content of a valid board file, with regular links or with drawn ones."""
    rings = draw(st.lists(st.text("YYG", min_size=4, max_size=9), min_size=3, max_size=5))
    rings[0] = "Y" + rings[0]
    pieces = sum(map(len, rings[1:])) // 4
    figures = draw(st.integers(1, min(4, pieces - 1)))
    yellow = [f"a{number}" for number, paint in enumerate(rings[0], 1) if paint == "Y"]
    entries = st.lists(st.sampled_from(yellow), min_size=1, max_size=2, unique=True)
    content = {
        "format": 1,
        "name": "drawn",
        "rings": rings,
        "figures": figures,
        "stones": draw(st.integers(1, min(3, pieces - figures))),
        "entries": {colour: draw(entries) for colour in SEATINGS[4]},
    }
    if draw(st.booleans()):
        content["inward"] = [
            f"{square(ring, number)}-"
            + (square(ring + 1, draw(st.integers(1, len(rings[ring])))) if ring < len(rings) else "centre")
            for ring, row in enumerate(rings, 1)
            for number in draw(st.sets(st.integers(1, len(row)), min_size=1))
        ]
    return content


def paint_of(game):
    rings = game.board_content()["rings"]
    return {
        square(ring, number): paint
        for ring, row in enumerate(rings, 1)
        for number, paint in enumerate(row, 1)
    }


@st.composite
def diabolo_games(draw):
    """A game, and a position from its setup or its middle."""
    players = draw(st.sampled_from([2, 3, 4]))
    game = regelwerk.load(
        "diabolo",
        draw(readings("diabolo")),
        board=draw(st.sampled_from(["mini", "mini", "labyrinth", "moat"]) | boards()),
        players=players,
        first=draw(st.sampled_from(SEATINGS[players])),
    )
    if draw(st.integers(0, 3)) == 3:
        state = game.start()
        for _ in range(sum(state.hands) - draw(st.integers(1, sum(state.hands)))):
            state = game.apply(state, draw(st.sampled_from(game.legal_actions(state))))
        return game, state
    content, paint = game.board_content(), paint_of(game)
    allowed = [field for field in paint if game.readings["outer-ring"] != "always" or field[0] != "a"]
    stones = draw(
        st.lists(st.sampled_from(allowed), min_size=1, max_size=players * content["stones"], unique=True)
    )
    free = [field for field in paint if (paint[field] == "G") == (field in stones)][::-1]
    parts = []
    for colour in SEATINGS[players]:
        places = st.lists(st.sampled_from([*free, "start"]), min_size=1, max_size=content["figures"])
        fields = draw(places)
        if game.readings["own-figure"] == "blocks":
            fields = [field if field not in fields[:index] else "start" for index, field in enumerate(fields)]
        free = [field for field in free if field not in fields]
        parts.append(f"{colour}={listed(fields)}")
    parts.append(f"bridges={listed([stone for stone in stones if paint[stone] == 'G'])}")
    parts.append(f"barriers={listed([stone for stone in stones if paint[stone] == 'Y'])}")
    parts.append(f"turn={draw(st.sampled_from(SEATINGS[players]))} next=move{draw(st.integers(1, 6))}")
    return game, game.parse_position(" ".join(parts))


def dyade_actions(game, state):
    """Well-formed actions near the pieces, most of them illegal."""
    feet = [foot for dyade in state.own + state.enemy for foot in dyade[:2]]
    offsets = st.sampled_from([-2, -1, 0, 1, 2])
    near = st.builds(
        lambda foot, right, up: square(max(1, foot.file + right), max(1, foot.rank + up)),
        st.sampled_from(feet),
        offsets,
        offsets,
    )
    steps = st.builds("{}-{}".format, st.sampled_from([square(f.file, f.rank) for f in feet]) | near, near)
    legal = [game.format_action(action).removesuffix("=G") for action in game.legal_actions(state)]
    firsts = st.sampled_from([text for text in legal if text != "pass"] or ["a1-c3"]) | steps
    moves = st.builds(lambda first, more: "+".join([first, *more]), firsts, st.lists(steps, max_size=2))
    return st.just("pass") | moves | moves.map("{}=G".format)


def diabolo_actions(game, state):
    fields = st.sampled_from(["start", "centre", "z9", *paint_of(game)])
    tried = [game.format_action(a) for a in game.rules.code.actions_to_try(game.setting, state)] or ["pass"]
    return st.one_of(
        st.sampled_from(tried),
        st.builds(
            "{}-{}".format,
            st.sampled_from([text for text in tried if ":" not in text and "-" in text] or ["a1"]),
            fields,
        ),
        st.lists(fields, min_size=2, max_size=8).map("-".join),
        st.builds("roll:{}".format, st.integers(0, 8)),
        st.builds("put:{}".format, fields),
        st.builds("shift:{}-{}".format, fields, fields),
    )
