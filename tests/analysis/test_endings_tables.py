"""The tables and the search, against published counts and against the model."""

import random
from functools import cache
from itertools import pairwise

import numpy as np
import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.games.dyade.explain import DyadeGame
from regelwerk.games.dyade.pieces import PASS, SQUARES, Position
from regelwerk.games.dyade.terms import opponent
from regelwerk_proofs.pool import Pool
from regelwerk_tools.games.dyade.endings.census import materials_named, row_of
from regelwerk_tools.games.dyade.endings.layout import Force, Material, layout_of, turned
from regelwerk_tools.games.dyade.endings.retrograde import retrograde
from regelwerk_tools.games.dyade.endings.search import Budget, exhaust, search
from regelwerk_tools.games.dyade.endings.tables import NO_POSITION, Tables
from regelwerk_tools.games.dyade.endings.values import answer_from

GAME = regelwerk.load("dyade")
SPEC = find_game("dyade").spec
PLAIN = Force(1, 0, False)


class Corridor(DyadeGame):
    """Dyade on files d and e alone, where every table of three dyades is tiny, and passes are common."""

    files = (4, 5)

    def legal_actions(self, state):
        legal = super().legal_actions(state)
        inside = [move for move in legal if all(step.landing.file in self.files for step in move.steps)]
        return inside or ([PASS] if legal else [])

    def apply(self, state, action):
        return self.successor(state, action) if action == PASS else super().apply(state, action)


class Lane(Corridor):
    files = (3, 4, 5, 6)


def narrow_tables(kind, readings):
    game = kind(GAME.rules, readings, None, None, None)
    return Tables(
        game, Pool(1), layout=layout_of(tuple(square for square in SQUARES if square.file in kind.files))
    )


@cache
def default_tables():
    return Tables(GAME, Pool(1))


def half_turn(position):
    return Position(turned(position.own), turned(position.enemy), *position[2:4], opponent(position.turn))


def sample(tables, material, count):
    """Positions of the table, every second one with Black on turn."""
    cells = np.flatnonzero(tables.table(material) != NO_POSITION).tolist()
    chosen = random.Random(str(material)).sample(cells, min(count, len(cells)))
    positions = [tables.layout.position(material, cell) for cell in chosen]
    return positions[::2] + [half_turn(position) for position in positions[1::2]]


def assert_follows_from_its_moves(tables, position):
    """Bellman's equation. It has one solution, because distances must count down to a finished game."""
    game = tables.game
    later = [tables.value(game.apply(position, action)) for action in game.legal_actions(position)]
    lost = [-value for value in later if value < 0]
    expected = min(lost) + 1 if lost else 0 if 0 in later else -(max(later) + 1)
    assert tables.value(position) == expected, game.format_position(position)


def assert_line_is_best(tables, position, answer):
    game, passed = tables.game, [position]
    for action in answer.line:
        passed.append(game.apply(passed[-1], action))
    values = [tables.value(each) for each in passed]
    if answer.result == "neither":
        assert set(values) == {0}
        assert len(answer.line) == 20 or passed[-1] in passed[:-1]
    else:
        assert len(answer.line) == answer.plies
        assert all(abs(after) == abs(before) - 1 and before * after < 0 for before, after in pairwise(values))
        assert (game.winner(passed[-1]) == position.turn) == (answer.result == "win")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("material", "spare", "counts"),
    [
        ("gold:plain", "none", (4830, 0, 0)),
        ("plain:gold", "none", (354, 0, 4476)),
        ("plain:plain", "none", (360, 4468, 2)),
        ("plain:plain", "both", (831, 3750, 249)),
        ("gold:gold", "none", (1154, 3674, 2)),
    ],
)
def test_counts_agree_with_an_independent_program(material, spare, counts):
    (named,) = materials_named(GAME, [material], [spare])
    row = row_of(default_tables(), named)
    assert (row.wins, row.neither, row.losses) == counts


@pytest.mark.slow
def test_one_against_one_follows_from_the_model():
    tables = default_tables()
    for material in materials_named(GAME, ["1:1"]):
        for position in sample(tables, material, 200):
            assert_follows_from_its_moves(tables, position)
        for position in sample(tables, material, 10):
            assert_line_is_best(tables, position, answer_from(GAME, position, tables.value, "tables"))


@pytest.mark.slow
def test_longest_examples_have_their_length():
    tables = default_tables()
    row = row_of(tables, Material(Force(1, 0, True), Force(1, 0, True)))
    for result, longest in (("win", row.longest_win), ("loss", row.longest_loss)):
        answer = answer_from(GAME, longest.position, tables.value, "tables")
        assert (answer.result, answer.plies) == (result, longest.plies)


ONE_CHANGE = [{}] + [
    {name: value}
    for name, reading in SPEC.readings.items()
    for value in reading.values
    if value != reading.default
]


@pytest.mark.slow
@pytest.mark.parametrize("readings", ONE_CHANGE, ids=str)
@pytest.mark.long
def test_every_class_of_three_dyades_follows_from_the_model_in_a_corridor(readings):
    tables = narrow_tables(Corridor, readings)
    for material in materials_named(tables.game, ["2:1", "1:2"]):
        for position in sample(tables, material, 8):
            assert_follows_from_its_moves(tables, position)


@pytest.mark.slow
def test_three_dyades_follow_from_the_model_on_four_files():
    tables = narrow_tables(Lane, {"gold-supply": "once", "direction": "no-retreat"})
    material = Material(Force(1, 1, False), PLAIN)
    for position in sample(tables, material, 300) + sample(tables, material.swapped, 300):
        assert_follows_from_its_moves(tables, position)


@pytest.mark.slow
@pytest.mark.long
def test_three_dyades_on_the_whole_board():
    game = GAME.with_readings({"direction": "no-retreat"})
    material = Material(PLAIN, Force(2, 0, False))
    with Pool(2) as pool:
        tables = Tables(game, pool)
        for position in sample(tables, material, 500) + sample(tables, material.swapped, 500):
            assert_follows_from_its_moves(tables, position)
    for cell in random.Random(1).sample(range(tables.layout.size(material)), 1000):
        text = game.format_position(tables.layout.position(material, cell))
        if tables.table(material)[cell] == NO_POSITION:
            with pytest.raises(regelwerk.InvalidPosition):
                game.parse_position(text)
        else:
            assert tables.layout.locate(game.parse_position(text)) == (material, cell)


def test_the_half_turn_is_a_symmetry_under_every_mix_of_readings():
    layout, chance = layout_of(), random.Random(2)
    for mix in SPEC.all_mixes():
        game = GAME.with_readings(mix)
        for material in chance.sample(materials_named(game, ["2:1", "1:2"]), 3):
            position = layout.position(material, chance.randrange(layout.size(material)))
            mirrored = half_turn(position)
            assert layout.locate(mirrored) == layout.locate(position)
            assert {half_turn(game.successor(position, a)) for a in game.legal_actions(position)} == {
                game.successor(mirrored, a) for a in game.legal_actions(mirrored)
            }


def test_the_backward_pass_waits_for_distant_known_values_and_counts_double_moves():
    # 0 has two moves to a position won in 8; 1 leads to 0; 2 and 3 lead to each other or to 1; 4 has no move.
    counts, targets = np.array([2, 1, 2, 1, 0], np.int32), np.array([5, 5, 0, 3, 1, 2], np.int32)
    assert retrograde(counts, targets, np.array([9], np.int16)).tolist() == [-10, 11, 0, 0, 0]


@pytest.mark.slow
def test_the_search_finds_what_the_tables_hold_and_claims_no_more():
    tables, results = default_tables(), set()
    for material in materials_named(GAME, ["1:1"]):
        for position in sample(tables, material, 8):
            answer, value = search(Budget(GAME, 1500), position), tables.value(position)
            results.add(answer.result)
            if answer.result == "undecided":
                assert value == 0 or abs(value) - 1 > answer.searched
            else:
                assert_line_is_best(tables, position, answer)
    assert results == {"win", "loss", "undecided"}


@pytest.mark.slow
def test_exhaustion_without_symmetry_agrees_with_the_tables():
    tables = narrow_tables(Corridor, {})
    for material in materials_named(GAME, ["plain+plain:1"]):
        for position in sample(tables, material, 2):
            exhausted = exhaust(Budget(tables.game, 10**6), position)
            assert exhausted == answer_from(tables.game, position, tables.value, "exhaustion")
    assert exhaust(Budget(GAME, 100), GAME.start()) is None
