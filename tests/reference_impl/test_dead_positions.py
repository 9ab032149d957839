import pytest

import regelwerk
from game_graph import explore, tiny_board
from regelwerk.shipped import ROOT

HIDDEN = "barriers=e1,e2,e3,f1,f2"


def why(position, board="moat", **options):
    game = regelwerk.load("diabolo", board=board, **options)
    return game.why_dead(game.parse_position(position))


@pytest.mark.parametrize(
    ("position", "is_dead"),
    [
        (f"red=start orange=c5 {HIDDEN}", True),
        (f"red=start orange=c5 {HIDDEN},c1", False),  # a barrier can be taken, and put on the moat
        (f"red=start orange=c5 {HIDDEN} bridges=d1", False),
        (f"red=start orange=c5 {HIDDEN} bridges=b1", False),  # a bridge can be crossed, and shifted
        (f"red=start orange=c5 {HIDDEN} next=put", False),  # a stone is in hand
        (f"red=start orange=e5 {HIDDEN}", False),
        (f"red=c1 orange=c5 {HIDDEN} bridges=b1", False),  # a captured figure passes b1 again
        (f"red=centre orange=c5 {HIDDEN} next=over", False),
    ],
)
def test_on_the_moat(position, is_dead):
    reason = why(position)
    assert (reason is not None) == is_dead
    assert not is_dead or (reason["en"].startswith("Nobody") and reason["de"].startswith("Niemand"))


def test_one_stone_does_not_bridge_two_green_rings():
    board = tiny_board(["YYY", "YYY", "GGG", "GGG"])
    assert "two bridges" in why("red=start orange=start barriers=b1", board)["en"]
    assert why("red=start orange=start barriers=b1,b2", board) is None


def test_green_on_the_outer_ring_is_bridged_only_where_stones_may_lie_there():
    board = tiny_board(["YYG", "YYYYYYYY"], "a3-b1 b1-centre")
    position = "red=start orange=start next=put"
    assert "no figure has a way" in why(position, board)["en"]
    assert why(position, board, readings={"outer-ring": "setup-only"}) is None


def test_changed_rules_silence_the_test_unless_it_does_not_rely_on_them(tmp_path):
    position = f"red=start orange=c5 {HIDDEN}"
    wading = tmp_path / "wading.py"
    wading.write_text("def green(setting, position, action):\n    return position.throw == 6\n")
    assert why(position, house_rules=wading) is None
    for rule in ("green", "shift", "free-field", "outer-ring"):
        assert why(position, without=[rule]) is None
    assert why(position, house_rules=ROOT / "examples" / "house_rules" / "safe_bridges.py")


@pytest.mark.slow
@pytest.mark.parametrize("rule", ["forfeit", "distance", "no-return", "turning", "barrier", "own-figure"])
def test_a_dead_position_stays_dead_without_these_rules(rule):
    board = tiny_board(["YYY", "YYY", "GGG", "YYYYYY"], "a1-b1 b1-c1 c1-d1 d1-centre", figures=2)
    game = regelwerk.load("diabolo", board=board, without=[rule])
    start = game.parse_position("red=start,b1 orange=a2 barriers=d2 bridges=c3")
    assert game.why_dead(start)
    positions, dead = explore(game, start)
    assert positions == dead
