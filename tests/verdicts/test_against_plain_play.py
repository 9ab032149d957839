"""Verdicts on drawn games, against what playing every game of theirs finds."""

import pytest

import regelwerk
from regelwerk_tools import compare, prove
from small_games import MODES, Drawn, setting_for

pytestmark = pytest.mark.slow
SEEDS = [*range(24), *(pytest.param(seed, marks=pytest.mark.long) for seed in range(24, 400))]


@pytest.fixture(params=SEEDS)
def drawn(request, tmp_path):
    return Drawn(request.param, tmp_path / "game")


def test_play_is_what_the_rules_say(drawn):
    rules = drawn.changed

    def walk(game, state, setting, position):
        moves = rules.moves(setting, position)
        listed = {game.format_action(action): action for action in game.legal_actions(state)}
        assert [*listed] == [f"take:{stones}" for stones in moves]
        assert game.winner(state) == rules.value(rules.winner, setting, position)
        for action, after in zip(listed.values(), moves.values(), strict=True):
            walk(game, game.apply(state, action), setting, after)

    for mode, colours, first in drawn.starts():
        game = regelwerk.load(
            drawn.folder, {"mode": mode}, players=len(colours), first=first, house_rules=drawn.files
        )
        setting = setting_for(mode)
        walk(game, game.start(), setting, rules.first_position(setting, colours, first))


def test_a_claim_is_refuted_exactly_if_a_game_breaks_it(drawn, tmp_path):
    players = drawn.random.choice([None, len(drawn.seatings[-1])])
    game = regelwerk.load(drawn.folder, players=players, house_rules=drawn.files)
    for number in range(4):
        expression, is_of_actions = drawn.claim()
        parameters = "setting, position, take, after" if is_of_actions else "setting, position"
        (file := tmp_path / f"claim_{number}.py").write_text(
            "from regelwerk.pile.vocabulary import claim, winner\n"
            f"@claim\ndef drawn({parameters}):\n    return {expression}\n"
        )
        [proof] = prove(game, claims=file)
        allowed = (
            ("proved", "unknown", "vacuous")
            if drawn.holds(expression, is_of_actions, players)
            else ("refuted",)
        )
        assert proof.status in allowed, (expression, proof)


def test_sides_that_part_in_a_game_are_found_to(drawn):
    modes = (
        [drawn.random.choice(MODES)] * 2 if drawn.changed.states else drawn.random.choices(MODES, [3, 1], k=2)
    )
    left = regelwerk.load(drawn.folder, {"mode": modes[0]})
    right = regelwerk.load(drawn.folder, {"mode": modes[1]}, house_rules=drawn.files)
    for found in (compare(left, right), compare(right, left)):
        start_apart = found.differ is True and found.witness is None
        assert (start_apart or found.game is not None) == drawn.sides_part(modes), found
