"""The players, the counts and the differences between readings."""

from collections import Counter
from itertools import islice, repeat
from types import SimpleNamespace

import pytest

import regelwerk
from regelwerk.game.registry import find_game
from regelwerk.games.diabolo.pieces import RED, START
from regelwerk.language.chance import Chance
from regelwerk_tools.games.diabolo.tally import DiaboloTally
from regelwerk_tools.games.dyade.tactics import DyadeTactics
from regelwerk_tools.games.dyade.tally import DyadeTally
from regelwerk_tools.simulation.differences import Differences
from regelwerk_tools.simulation.playing import play, plies
from regelwerk_tools.simulation.seats import player_for, seats_named
from regelwerk_tools.simulation.setups import plan


def setup_of(name, lineup, board=None, **options):
    usual = {
        "readings": {},
        "varied": (),
        "counts": (),
        "position": None,
        "first": None,
        "without": (),
        "house_rules": None,
        "seed": 0,
        "max_turns": 200,
        "differences": False,
    }
    (setup,) = plan(find_game(name), boards=[board] if board else [], lineups=[lineup], **usual | options)
    return setup


def choices(game, position, lineup, tries=6):
    state = game.parse_position(position)
    styles = game.plugin.part("tactics").styles
    seats = dict(zip(game.colours_in(state), seats_named(lineup, styles), strict=True))
    players = [player_for(game, game.turn(state), seats, Chance(seed)) for seed in range(tries)]
    return {game.format_action(player(state, game.legal_actions(state))) for player in players}


def tallied(tally, game, position, actions):
    state = game.parse_position(position)
    tally = tally(game, state)
    for action in map(game.parse_action, actions.split()):
        before, state = state, game.apply(state, action)
        tally.see(before, game.legal_actions(before), action, state)
    return +tally.counts


@pytest.mark.parametrize(
    ("name", "board", "lineup"),
    [
        ("dyade", None, "greedy,random"),
        ("dyade", None, "search:1,greedy"),
        ("diabolo", "mini", "random,greedy,search,runner"),
        ("diabolo", "mini", "pack,ally,ally"),
        ("diabolo", "mini", "mcts:2,greedy"),
    ],
)
def test_players_play_legal_games_and_the_counts_match_them(name, board, lineup):
    setup = setup_of(name, lineup, board)
    game = setup.game()
    state, played = game.parse_position(setup.position), []
    for _, _, action, after in plies(game, setup, state, 3):
        state = game.apply(state, action)
        assert state == after
        played.append(game.format_action(action))
    counts = play(setup, 3)
    assert counts[f"wins.{game.winner(state)}"] == counts["finished"] == 1
    if name == "dyade":
        assert counts["turns"] == len(played)
        assert counts["captures"] == 16 - len(state.own) - len(state.enemy)
        assert counts.get("exchanges", 0) == sum(action.endswith("=G") for action in played)
    else:
        assert counts["turns"] == counts["throws"] == sum(action.startswith("roll") for action in played)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "lineup", "stronger"),
    [
        ("dyade", "random,greedy", "black"),
        ("dyade", "greedy,search:1", "black"),
        ("diabolo", "random,greedy", "orange"),
        ("diabolo", "random,search", "orange"),
    ],
)
def test_the_stronger_player_wins_from_the_second_seat(name, lineup, stronger):
    setup = setup_of(name, lineup)
    assert sum(play(setup, number).get(f"wins.{stronger}", 0) for number in range(10)) >= 9


def test_search_declines_a_capture_that_costs_its_gold():
    # Both of gold's steps are needed to reach d5e4, and there Black's gold takes it.
    game = regelwerk.load("dyade")
    position = "silver=b2c3G black=d5e4,e6d7G spare=-"
    state = game.parse_position(position)
    captures = {
        game.format_action(move)
        for move in game.legal_actions(state)
        if len(game.apply(state, move).own) < len(state.enemy)
    }
    assert captures == {"b2-d4+c3-e5"}
    assert choices(game, position, "greedy,greedy") == captures
    assert choices(game, position, "search:1,greedy").isdisjoint(captures)


def test_search_finds_the_fastest_win():
    game = regelwerk.load("dyade")

    def wins_within(state, plies):
        afters = [game.apply(state, move) for move in game.legal_actions(state)]
        return any(game.winner(after) or (plies > 1 and is_lost(after, plies - 1)) for after in afters)

    def is_lost(state, plies):
        afters = [game.apply(state, move) for move in game.legal_actions(state)]
        return all(not game.winner(after) and wins_within(after, plies - 1) for after in afters)

    position = "silver=d6e7G black=a10b11 spare=-"
    state = game.parse_position(position)
    assert wins_within(state, 3)
    assert not wins_within(state, 1)
    for text in choices(game, position, "search:3,greedy"):
        assert is_lost(game.apply(state, game.parse_action(text)), 2)


def test_dyades_search_misses_no_capture():
    setup = setup_of("dyade", "greedy", readings={"gold-steps": "any-two"})
    game, found = setup.game(), 0
    tactics = DyadeTactics(game, "silver", dict(zip(game.colours, setup.seats, strict=True)))
    for number in range(3):
        for state, legal, _, _ in islice(plies(game, setup, game.start(), number), 100):
            afters = {game.apply(state, move) for move in legal}
            captures = {after for after in afters if len(after.own) < len(state.enemy)}
            assert set(tactics.forcing(state)) == captures
            found += len(captures)
    assert found > 30


def test_a_capture_is_seen_though_the_side_keeps_the_turn(tmp_path):
    again = "from regelwerk.dyade.vocabulary import *\ndef next_player(s, p, move):\n    return p.turn\n"
    (tmp_path / "again.py").write_text(again)
    game = regelwerk.load("dyade", house_rules=tmp_path / "again.py")
    state, move = game.parse_position("silver=d2c3,g1h2,a9b10 black=c2b3,g10h11"), game.parse_action("d2-b2")
    tally, after = DyadeTally(game, state), game.apply(state, move)
    tally.see(state, game.legal_actions(state), move, after)
    assert tally.counts["captures"] == 1
    assert DyadeTactics(game, "silver", {"silver": None}).forcing(state) == [after]


def test_diabolos_styles_differ_as_they_are_described():
    game = regelwerk.load("diabolo")
    apart = "red=start,e3 orange=start barriers=f1,f3,f5,f7 next=move2"
    assert all(move.startswith("e3-") for move in choices(game, apart, "runner,greedy"))

    def figures_out(lineup):
        setup = setup_of("diabolo", lineup)
        ends = [list(plies(setup.game(), setup, game.start(), number))[-1][-1] for number in range(8)]
        return sum(field != START for end in ends for field in end.figures[RED]) / 8

    # A runner with no move has to bring out another figure.
    assert figures_out("runner,greedy") < 2 < 2.5 < figures_out("pack:3,greedy")
    # Blue can take orange, who is about to win, or run on.
    meeting = "red=start blue=e3 orange=f2 turn=blue next=move1"
    assert choices(game, meeting, "greedy,greedy,greedy") == {"e3-f2"}
    assert "e3-f2" not in choices(game, meeting, "greedy,ally,ally")


def test_diabolos_tally():
    game = regelwerk.load("diabolo", board="mini")
    actions = "roll:1 a2-a3  roll:2 start-a7-a8  roll:2 a3-a2-b2 put:b5"
    counts = tallied(DiaboloTally, game, "red=a2 orange=a3 barriers=b2", actions)
    assert (counts["turns"], counts["throws.red"], counts["throws.orange"]) == (3, 2, 1)
    assert counts["captures"] == counts["captured.orange"] == 1
    assert counts["barriers_taken"] == counts["barriers_taken.red"] == 1
    # Red's shortest way leads over b2 at both of its throws, and the second takes it.
    assert (counts["throws_held.red"], counts["barriers_overcome.red"]) == (2, 1)
    assert "lost_throws" not in counts


def test_only_a_forced_pass_is_a_lost_throw():
    game = regelwerk.load("diabolo", {"move-duty": "may"}, board="mini")
    # From b2, between two bare greens, a barrier on c1 leaves only a throw of 1.
    counts = tallied(DiaboloTally, game, "red=b2 orange=start barriers=c1", "roll:3 pass roll:3 pass")
    assert (counts["throws"], counts["lost_throws"], counts["lost_throws.red"]) == (2, 1, 1)


def test_dyades_tally():
    game = regelwerk.load("dyade")
    counts = tallied(DyadeTally, game, "silver=a9b10 black=e10f11", "a9-c11=G f11-d11 b10-d10+c11-e11")
    assert counts == Counter(
        turns=3, captures=1, exchanges=1, finished_with_gold=1, first_gold_wins=1, turns_after_gold=2
    )


def test_a_game_is_dead_only_where_the_sound_test_says_so():
    dead = setup_of("diabolo", "random", "moat", position="red=start orange=start barriers=e1")
    assert play(dead, 0)["dead"] == 1
    assert play(dead, 0)["turns"] < dead.max_turns
    stopped = play(setup_of("diabolo", "random", max_turns=2), 0)
    assert (stopped["unfinished"], stopped["turns"]) == (1, 2)
    assert stopped.keys().isdisjoint({"dead", "finished", "finished_turns"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "board", "position", "games"),
    [
        ("dyade", None, "silver=a9b10,c9d10 black=c8d9,a10b11,e8f9G,c6d7", 12),
        ("diabolo", "mini", "red=a2,b1 orange=start,b4 bridges=b1,b3,b4 barriers=b5", 12),
    ],
)
def test_differences_are_those_that_a_plain_comparison_finds(name, board, position, games):
    setup = setup_of(name, "random", board, position=position)
    game, seen = setup.game(), set()
    others = {
        f"{name}={value}": game.with_readings({name: value})
        for name, value in game.spec.single_changes(game.readings)
    }
    for number in range(games):
        for state, legal, action, _ in islice(
            plies(game, setup, game.parse_position(setup.position), number), 16
        ):
            differences = Differences(game)
            differences.see(state, legal, action)
            for change, other in others.items():
                theirs = set(other.legal_actions(state))
                shared = theirs.intersection(legal)
                changed = {
                    each for each in shared if game.successor(state, each) != other.successor(state, each)
                }
                found = {
                    kind: differences.counts[f"{change} {kind}"] for kind in ("legality", "outcome", "played")
                }
                assert found == {
                    "legality": theirs != set(legal),
                    "outcome": bool(changed),
                    "played": action not in shared - changed,
                }
                seen.update((change, kind) for kind in found if found[kind])
    assert {change for change, _ in seen} == set(others)
    assert {kind for _, kind in seen} == {"legality", "outcome", "played"}


def test_a_choice_does_not_depend_on_the_order_of_the_actions():
    """Silver's actions are listed from its home rank, and Black's toward it: a bias would favour a colour."""
    game = regelwerk.load("dyade")
    state, seats = game.start(), dict.fromkeys(game.colours, seats_named("greedy", {})[0])
    actions = game.legal_actions(state)
    player = player_for(game, "silver", seats, Chance(0))
    reversing = player_for(game, "silver", seats, drawing_backward(Chance(0), len(actions)))
    assert all(player(state, actions) == reversing(state, actions[::-1]) for _ in range(300))


def drawing_backward(random, count):
    """Gives each run of `count` draws backward, so that reversed actions get the same noise."""
    draws = (draw for _ in repeat(None) for draw in [random.fraction() for _ in range(count)][::-1])
    return SimpleNamespace(fraction=draws.__next__)
