"""`legal_actions` is table-driven; here it is held to "every action that no rule refuses"."""

import random
from itertools import product

import pytest
from hypothesis import given, settings

import drawn_games
import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.games.diabolo.pieces import Move as Walk
from regelwerk.games.diabolo.tables import Tables
from regelwerk.games.dyade.pieces import PASS, SQUARES, Dyade, Move, Position, Square, Step
from regelwerk.games.dyade.terms import are_diagonal_neighbours, colour_of, feet

PLACINGS = [
    (low, high) for low in SQUARES for high in SQUARES if low < high and are_diagonal_neighbours(low, high)
]
AROUND = [Square(rank, file) for rank in range(13) for file in range(10)]


def one_reading_changed(game):
    spec = find_game(game).spec
    return [
        {},
        *({name: value} for name, reading in spec.readings.items() for value in list(reading.values)[1:]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("readings", one_reading_changed("dyade"), ids=str)
def test_every_lone_dyade_has_exactly_the_moves_that_no_rule_refuses(readings):
    game = regelwerk.load("dyade", readings)
    enemies = {
        "silver": Dyade(Square(5, 4), Square(6, 5), False),
        "black": Dyade(Square(5, 5), Square(6, 6), True),
    }
    for (low, high), gold in product(PLACINGS, (False, True)):
        side = colour_of(low)
        state = Position((Dyade(low, high, gold),), (enemies[side],), not gold, False, side)
        assert game.legal_actions(state) == game.legal_by_refusal(state)


@pytest.mark.slow
@settings(max_examples=25)
@given(drawn_games.dyade_games())
def test_dyade_has_no_legal_move_outside_the_list(drawn):
    game, state = drawn
    singles = [
        Step(foot, square) for dyade in state.own + state.enemy for foot in feet(dyade) for square in AROUND
    ]
    firsts = {move.steps[0] for move in game.legal_actions(state) if move.steps}
    doubles = [
        (first, Step(lifted, square))
        for first in sorted(firsts)[:6]
        for lifted in (first.landing, *(foot for dyade in state.own for foot in feet(dyade)))
        for square in AROUND
        if abs(square.rank - lifted.rank) <= 2
    ]
    tried = [PASS, *(Move(steps, gold) for steps in [*zip(singles), *doubles] for gold in (False, True))]
    legal = set(game.legal_actions(state))
    assert {move for move in tried if game.refusal(state, move) is None} == legal & set(tried)


@pytest.mark.slow
@pytest.mark.parametrize("readings", one_reading_changed("diabolo"), ids=str)
@pytest.mark.parametrize("throw", [1, 2, 3])
def test_diabolo_lists_exactly_the_legal_ones_among_all_sequences_of_fields(readings, throw):
    game = regelwerk.load("diabolo", readings, board="mini")
    state = game.parse_position(f"red=b1,b2 orange=start,b4 bridges=b1,b3,b4 barriers=c2 next=move{throw}")
    fields = sorted(game.setting.board.fields)
    tried = map(Walk, product(state.figures[0], *[fields] * throw))
    legal = [move for move in tried if game.refusal(state, move) is None]
    assert legal
    assert [action for action in game.legal_actions(state) if action.kind == "move"] == legal


@pytest.mark.slow
@settings(max_examples=40)
@given(drawn_games.diabolo_games())
def test_the_shortcuts_in_diabolos_action_space_lose_nothing(drawn):
    game, state = drawn
    wide = regelwerk.load(
        "diabolo", game.readings, board=game.board_content(), without=["distance", "no-return"]
    )
    tried = wide.rules.code.actions_to_try(wide.setting, state)
    assert {action for action in tried if game.refusal(state, action) is None} == set(
        game.legal_actions(state)
    )


def test_the_tables_of_a_large_board_stay_small_and_right(monkeypatch):
    monkeypatch.setattr("regelwerk.games.diabolo.tables._MOST_ROUTES", 1000)
    game = regelwerk.load("diabolo")
    tables = Tables(game.setting, None)
    for number in range(1, 41):
        state = game.apply(game.parse_position(f"red=a{number} orange=start"), game.parse_action("roll:2"))
        assert set(tables.legal_actions(state)) == set(game.legal_by_refusal(state))
        assert len(tables.routes) <= 1000 // len(game.board.fields) + 1


CHANGES = {
    "long chains": "def chain(setting, position, step):\n"
    "    return abs(step.landing.file - step.standing.file) == 2 or standard.chain(setting, position, step)",
    "a foot may stay": "def chain(setting, position, step):\n"
    "    return step.landing == step.lifted or standard.chain(setting, position, step)",
    "a chain that looks around": "def chain(setting, position, step):\n"
    "    return step.landing.rank == 4 + len(dyades(position, SILVER))",
    "jumping": "def barrier(setting, position, action):\n"
    "    return position.throw > 2 or standard.barrier(setting, position, action)",
    "wading": "def green(setting, position, action):\n"
    "    return len(position.stones) % 2 == 0 or standard.green(setting, position, action)",
    "no company": "def own_figure(setting, position, action):\n"
    "    return not has_figure(position, action.target)",
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_the_tables_follow_a_changed_rule(tmp_path, change):
    name = "dyade" if "chain(" in CHANGES[change] else "diabolo"
    (file := tmp_path / "house.py").write_text(
        f"from regelwerk.{name}.vocabulary import *\n{CHANGES[change]}\n"
    )
    chance = random.Random(change)
    for readings in one_reading_changed(name):
        game = regelwerk.load(name, readings, board="mini" if name == "diabolo" else None, house_rules=file)
        state = game.start()
        if name == "dyade":
            state = game.parse_position(
                "silver=c5d6G,a9b10 black=d5e4G,e6f7 turn=" + chance.choice(game.colours)
            )
        for _ in range(3 if name == "dyade" else 40):
            legal = game.legal_actions(state)
            assert len({*legal}) == len(legal) and {*legal} == {*game.legal_by_refusal(state)}
            state = game.apply(state, chance.choice(legal)) if legal else game.start()
