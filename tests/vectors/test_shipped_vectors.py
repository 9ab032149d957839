"""The committed vectors, read as plain JSON the way a porter would, and held against the model."""

import json
import re
import tomllib
from functools import cache
from itertools import pairwise, product
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import regelwerk
from dev.refresh import everything, vectors_of
from regelwerk.game.registry import find_game
from regelwerk_tools.suites.oracle import Oracle

SPEC = Path(__file__).parents[2] / "spec"
FOLDER = SPEC / "vectors"
SUITES = {game: json.loads((FOLDER / f"{game}.json").read_bytes()) for game in regelwerk.GAMES}
KINDS = {"start", "legal", "result", "illegal", "game"}
SEATS = {2: ("red", "orange"), 3: ("red", "blue", "orange"), 4: ("red", "blue", "orange", "violet")}

# The rules that refuse nothing in a real game under a value, and those that no legal action then involves.
NEVER_REFUSES = {
    ("direction", "any"): {"dyade.direction"},
    ("gold-supply", "none"): {"dyade.gold-move"},
    ("gold-supply", "unlimited"): {"dyade.gold-supply"},
    ("turning", "free"): {"diabolo.turning"},
    ("own-figure", "stacks"): {"diabolo.own-figure"},
    ("move-duty", "may"): {"diabolo.forfeit"},
}
NEVER_INVOLVED = {
    ("direction", "any"): {"dyade.pass"},
    ("gold-supply", "none"): {"dyade.gold-move", "dyade.gold-supply"},
}
INSEPARABLE = {
    "dyade.own-colour": {"dyade.chain"},
    "diabolo.end": {"diabolo.turn"},
    "diabolo.board": {"diabolo.steps", "diabolo.distance", "diabolo.free-field", "diabolo.shift"},
}

each_game = pytest.mark.parametrize("game", regelwerk.GAMES)


@cache
def model(game, board, without=()):
    return regelwerk.load(game, board=SUITES[game]["boards"].get(board), without=without)


def vectors(game, *kinds):
    return [vector for vector in SUITES[game]["vectors"] if vector["kind"] in (kinds or KINDS)]


def real(game, *kinds):
    return [vector for vector in vectors(game, *kinds) if "study" not in vector["tags"]]


@cache
def applying(game):
    """The vectors by the values of each mix."""
    by_mix = {tuple(mix.values()): [] for mix in find_game(game).spec.all_mixes()}
    for vector in vectors(game):
        for values in product(*(vector["readings"][name] for name in find_game(game).spec.readings)):
            by_mix[values].append(vector)
    return by_mix


def first_mix(vector):
    return {name: values[0] for name, values in vector["readings"].items()}


def keys(position):
    return dict(item.split("=") for item in position.split())


def items(value):
    return [] if value == "-" else value.split(",")


@pytest.mark.long
@each_game
def test_the_committed_copy_is_what_the_generator_writes(game):
    assert vectors_of(find_game(game)) == (FOLDER / f"{game}.json").read_text("utf-8"), (
        f'run: make refresh ONLY="--all {game}-vectors"'
    )


@pytest.mark.slow
def test_the_committed_copy_is_measured_by_todays_rules():
    assert not [it.name for it in everything() if "vector" in it.name and it.is_stale()], "run: make refresh"


def test_the_copy_is_under_3_mb():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) < 3_000_000


@pytest.mark.slow
@each_game
def test_the_files_fit_their_schema(game):
    validator = Draft202012Validator(json.loads((FOLDER / "vectors.schema.json").read_bytes()))
    validator.validate(SUITES[game])
    boards = Draft202012Validator(json.loads((SPEC / "schemas" / "board.schema.json").read_bytes()))
    assert all(map(boards.is_valid, SUITES[game]["boards"].values()))
    assert len({vector["id"] for vector in vectors(game)}) == len(vectors(game))
    assert {rule for vector in vectors(game) for rule in vector["rules"]} == set(find_game(game).spec.rules)
    mixed_up = vectors(game, "result")[0] | {"illegal": f"{game}.end"}
    assert not validator.is_valid(SUITES[game] | {"vectors": [mixed_up]})


def test_the_example_in_the_readme_picks_a_suite(monkeypatch):
    monkeypatch.chdir(FOLDER)
    names = {}
    exec(re.search(r"```python\n(.*?)```", (FOLDER / "README.md").read_text(), re.DOTALL)[1], names)
    assert names["vectors"] == [
        it for it in next(iter(applying("dyade").values())) if "study" not in it["tags"]
    ]


@each_game
def test_every_scenario_is_a_vector(game):
    by_id = {vector["id"]: vector for vector in vectors(game)}
    for scenario in tomllib.loads((SPEC / game / "scenarios.toml").read_text(encoding="utf-8"))["scenarios"]:
        vector = by_id[scenario["id"]]
        for key in ("board", "position", "action", "result", "illegal", "winner"):
            assert vector.get(key) == scenario.get(key)
        mix = find_game(game).spec.mix(scenario.get("readings", {}))
        assert all(value in vector["readings"][name] for name, value in mix.items())


@pytest.mark.slow
@each_game
@pytest.mark.long
def test_each_vector_holds_under_every_combination_of_its_values(game):
    state, action = (cache(lambda board, text, read=read: read(model(game, board), text)) for read in READERS)
    legal = {
        it["id"]: sorted(action(it.get("board"), text) for text in it["actions"])
        for it in vectors(game, "legal")
    }
    assert len(applying(game)) == {"dyade": 144, "diabolo": 96}[game]
    for values, some in applying(game).items():
        mix = dict(zip(find_game(game).spec.readings, values, strict=True))
        on = {board: model(game, board).with_readings(mix) for board in SUITES[game]["boards"] or [None]}
        for vector in some:
            board, kind = vector.get("board"), vector["kind"]
            rules, now = on[board], state(board, vector["position"])
            if kind == "illegal":
                assert rules.refusal(now, action(board, vector["action"])) == vector["illegal"], vector["id"]
                continue
            if kind == "legal":
                assert sorted(rules.legal_actions(now)) == legal[vector["id"]], vector["id"]
            if kind in ("start", "game"):
                seating = {key: vector.get(key) for key in ("players", "first")}
                start = regelwerk.load(game, mix, board=rules.board_content(), **seating).start()
                assert start == now, vector["id"]
            for ply in vector.get("plies", [vector] if kind == "result" else []):
                now = rules.apply(now, action(board, ply["action"]))
                assert now == state(board, ply["result"]), vector["id"]
            assert rules.winner(now) == vector.get("winner"), vector["id"]
            assert kind != "game" or vector["winner"]


READERS = (lambda rules, text: rules._read_position(text), lambda rules, text: rules.parse_action(text))


@pytest.mark.slow
@each_game
def test_positions_are_canonical_and_valid_under_all_their_values(game):
    for vector in vectors(game):
        rules = model(game, vector.get("board")).with_readings(first_mix(vector))
        state, oracle = rules.parse_position(vector["position"]), Oracle(rules, None)
        assert rules.format_position(state) == vector["position"]
        assert not oracle.mixes.product(vector["readings"]) & ~sum(oracle.validity(state)), vector["id"]


@pytest.mark.parametrize(("game", "board"), [("dyade", None), ("diabolo", None), ("diabolo", "labyrinth")])
def test_each_mix_gets_every_kind_and_every_rule_that_can_matter(game, board):
    spec = find_game(game).spec
    for values, some in applying(game).items():
        mix = dict(zip(spec.readings, values, strict=True))
        counted = [it for it in some if not it["tags"] and board in (None, it.get("board"))]
        assert {vector["kind"] for vector in counted} == KINDS, mix

        refusing = {rule.id for rule in spec.rules.values() if rule.refuses}
        refusing -= {rule for pair in mix.items() for rule in NEVER_REFUSES.get(pair, ())}
        if board and mix["turning"] != "free":
            # No ring of this board is short enough to go round, and turning back breaks `turning` too.
            refusing.remove("diabolo.no-return")
        assert {vector["illegal"] for vector in counted if vector["kind"] == "illegal"} == refusing, mix

        involved = set(spec.rules) - {rule for pair in mix.items() for rule in NEVER_INVOLVED.get(pair, ())}
        involved.remove(f"{game}.is-draw")  # it never acts
        assert involved <= {
            rule for it in counted if it["kind"] in ("start", "result") for rule in it["rules"]
        }, mix


@each_game
def test_an_illegal_action_breaks_one_rule_where_it_can(game):
    cleared = set()
    for vector in vectors(game, "illegal"):
        rule, *others = vector["rules"]
        assert rule == vector["illegal"]
        allowed = INSEPARABLE.get(rule, set())
        if rule == "dyade.exchange" and vector["readings"]["gold-supply"] == ["none"]:
            allowed = {"dyade.gold-supply"}
        assert ("order" not in vector["tags"]) == (len(others) <= 1 and set(others) <= allowed), vector["id"]
        # The generator names only the first broken rule of those about a step.
        is_whole = "planted" not in vector["tags"]
        if is_whole and all(find_game(game).spec.rules[it].droppable for it in vector["rules"]):
            # Without these rules nothing objects, except to what lies outside the action space.
            rules = model(game, vector.get("board"), tuple(vector["rules"])).with_readings(first_mix(vector))
            left = rules.refusal(
                rules.parse_position(vector["position"]), rules.parse_action(vector["action"])
            )
            assert left is None or left in {"dyade.gold-move", "diabolo.distance", "diabolo.shift"} & {
                rule,
                *others,
            }
            cleared |= {rule} if left is None else set()
    assert cleared == {it.id for it in find_game(game).spec.rules.values() if it.droppable} - {"diabolo.end"}


def test_dyade_positions_are_tagged_study_unless_a_game_could_have_their_gold():
    for vector in vectors("dyade"):
        position = keys(vector["position"])
        for supply in vector["readings"]["gold-supply"]:
            sides = [(position[side].count("G"), side in position["spare"]) for side in ("silver", "black")]
            possible = {
                "reusable": all(gold + spare == 1 for gold, spare in sides),
                "once": True,
                "unlimited": all(spare for _, spare in sides),
                "none": all(spare and not gold for gold, spare in sides),
            }
            assert possible[supply] == ("study" not in vector["tags"]), vector["id"]


def test_diabolo_positions_are_tagged_study_unless_all_pieces_are_there():
    for vector in vectors("diabolo"):
        position, board = keys(vector["position"]), SUITES["diabolo"]["boards"][vector["board"]]
        armies = [items(position[colour]) for colour in SEATS[4] if colour in position]
        stones = len(items(position["bridges"]) + items(position["barriers"])) + sum(
            map(int, items(position["hands"]))
        )
        full = {len(it) for it in armies} == {board.get("figures", 4)} and stones == len(armies) * board.get(
            "stones", 3
        )
        assert full == ("study" not in vector["tags"]), vector["id"]


def test_dyade_is_played_on_every_square_and_over_both_edges_that_have_a_name():
    squares = {f"{file}{rank}" for file in "abcdefgh" for rank in range(1, 12)}
    for values, some in applying("dyade").items():
        some = [vector for vector in some if not vector["tags"]]
        listed = {
            text
            for it in some
            for action in it.get("actions", ())
            for text in re.findall(r"[a-h]\d+", action)
        }
        assert listed == squares
        assert {it["winner"] for it in some if it["kind"] == "game"} == {"silver", "black"}
        off = {
            (keys(it["position"])["turn"], it["action"]) for it in some if it.get("illegal") == "dyade.board"
        }
        for side, edge in product(("silver", "black"), (r"-i\d", r"-[a-h]12")):
            also_retreats = side == "black" and "12" in edge and "no-retreat" in values
            found = any(side == mover and re.search(edge, action) for mover, action in off)
            assert found != also_retreats, (side, edge)
    landings = {
        re.findall(r"[a-h]\d+", it["action"] + " a1")[1]
        for it in real("dyade", "result")
        if "-" in it["action"]
    }
    assert landings == squares


def test_diabolo_has_every_seat_in_every_phase():
    phases = ("setup", "roll", "move", "put", "shift")
    wanted = {
        (players, seat, phase) for players, seats in SEATS.items() for seat in seats for phase in phases
    }
    for some in applying("diabolo").values():
        positions = [keys(it["position"]) for it in some if it["kind"] == "result" and not it["tags"]]
        assert {
            (len(items(it["hands"])), it["turn"], it["next"].rstrip("123456")) for it in positions
        } == wanted
    assert {it["winner"] for it in real("diabolo", "legal")} == {None, *SEATS[4]}
    throws = {
        it["action"]: it["kind"] for it in real("diabolo", "result", "illegal") if "=roll" in it["position"]
    }
    assert [throws[f"roll:{throw}"] for throw in range(8)] == ["illegal", *["result"] * 6, "illegal"]


@pytest.mark.parametrize("board", SUITES["diabolo"]["boards"])
def test_the_seam_of_each_ring_is_crossed_both_ways_and_each_entry_is_used(board):
    content = SUITES["diabolo"]["boards"][board]
    moves = [it for it in real("diabolo", "result") if it["board"] == board and "=move" in it["position"]]
    steps = {step for vector in moves for step in pairwise(vector["action"].split("-"))}
    for letter, ring in zip("abcdefghijklmnopqrstuvwxyz", content["rings"], strict=False):
        ends = (f"{letter}1", f"{letter}{len(ring.replace(' ', ''))}")
        assert {ends, ends[::-1]} <= steps
    assert {tuple(link.split("-")) for link in content.get("inward", ())} <= steps
    entered = {
        (keys(it["position"])["turn"], it["action"].split("-")[1]) for it in moves if "start-" in it["action"]
    }
    assert entered == {(colour, field) for colour, fields in content["entries"].items() for field in fields}
