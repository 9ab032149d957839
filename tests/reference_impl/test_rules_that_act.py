"""House rules that change what actions do: the examples, state, several files, and mistakes."""

import pickle
import random
from textwrap import dedent

import pytest

import regelwerk
from regelwerk import HouseRuleWarning, IllegalAction, InvalidHouseRules, MalformedText
from regelwerk.shipped import ROOT

EXAMPLES = ROOT / "examples"
FILES = sorted((EXAMPLES / "house_rules").glob("*.py"))


def under(name, game="diabolo", **options):
    board = {"board": "mini"} if game == "diabolo" else {}
    return regelwerk.load(game, house_rules=EXAMPLES / "house_rules" / f"{name}.py", **board, **options)


def played(game, position, actions=""):
    state = game.parse_position(position) if position else game.start()
    for action in actions.split():
        state = game.apply(state, game.parse_action(action))
    return state


def words(game, position, actions=""):
    return set(game.format_position(played(game, position, actions)).split())


def legal(game, position, actions=""):
    return [*map(game.format_action, game.legal_actions(played(game, position, actions)))]


@pytest.fixture
def file(tmp_path):
    def write(text, name="mine.py"):
        (tmp_path / name).write_text(dedent(text).lstrip(), encoding="utf-8")
        return tmp_path / name

    return write


def test_three_tries_to_enter():
    game, waiting = under("three_tries"), "red=start orange=start"
    assert {"turn=red", "tries=2"} <= words(game, waiting, "roll:1 pass roll:5 pass")
    assert {"turn=orange", "tries=0"} <= words(game, waiting, "roll:1 pass roll:5 pass roll:2 pass")
    assert "pass" not in legal(game, waiting, "roll:6")


def test_a_captured_figure_goes_back_one_ring_if_that_field_is_free():
    game = under("back_one_ring")
    assert "orange=a2" in words(game, "red=a1 orange=b2", "roll:2 a1-a2-b2")
    assert "orange=start" in words(game, "red=a2 orange=b2", "roll:1 a2-b2")
    assert "orange=start" in words(game, "red=a1 orange=a2", "roll:1 a1-a2")


def test_two_figures_must_reach_the_centre():
    game = under("two_to_win")
    first = played(game, "red=c1,c2 orange=start", "roll:1 c1-centre")
    assert (game.winner(first), game.turn(first)) == (None, "orange")
    assert game.winner(played(game, "red=centre,c2 orange=centre,start", "roll:1 c2-centre")) == "red"


def test_partners_win_together_and_the_winner_is_who_ended_the_game():
    game = under("partners", players=4)
    end = played(game, "red=start blue=start orange=c1 violet=start turn=orange", "roll:1 c1-centre")
    assert (game.winner(end), set(game.winners(end))) == ("orange", {"red", "orange"})


def test_a_die_with_eight_faces():
    game = under("eight_faces")
    assert legal(game, "red=a1 orange=start") == [f"roll:{n}" for n in range(1, 9)]
    assert "a1-a2-a3-a4-a5-a6-a7-a8-a9" in legal(game, "red=a1 orange=start", "roll:8")


def test_other_starts():
    assert {"bridges=b1,b7", "barriers=b2,b8", "hands=0,0", "next=roll"} <= words(
        under("stones_on_board"), None
    )
    assert {"red=start,start,start,start,start", "hands=2,2"} <= words(under("five_figures"), None)
    assert "silver=c1d2,e1f2,a3b4,c3d4,e3f4,g3h4" in words(under("handicap", "dyade"), None)
    assert "b9-b7" in legal(under("black_begins", "dyade"), None)


def test_a_side_down_to_two_loses():
    game = under("down_to_two", "dyade")
    end = played(game, "silver=a1b2,g1h2,c3d4 black=e4d5,e8f9,g10h11", "c3-e5")
    assert (game.winner(end), game.legal_actions(end)) == ("silver", [])


def test_a_forced_exchange():
    game, position = under("forced_exchange", "dyade"), "silver=c5d6 black=e2f3 turn=black"
    assert {"f3-d1", "f3-d1=G"} & {*legal(game, position)} == {"f3-d1=G"}
    assert "f3-d1" in legal(game, f"{position} spare=silver")


def test_a_six_throws_again_even_after_a_pass():
    game = regelwerk.load(EXAMPLES / "editions" / "family", {"move-duty": "may"}, board="mini")
    assert "turn=red" in words(game, "red=a1 orange=start", "roll:6 pass")
    assert "turn=orange" in words(game, "red=a1 orange=start", "roll:5 pass")


def test_a_capture_is_compulsory_and_fifty_quiet_actions_draw():
    game = regelwerk.load(EXAMPLES / "editions" / "tournament")
    assert legal(game, "silver=c3d4,g1h2 black=e4d5,e8f9") == ["c3-e5"]
    to_and_fro = ["a3-c5", "b9-b7", "c5-a3", "b7-b9"] * 13
    before, end = (played(game, None, " ".join(to_and_fro[:n])) for n in (49, 50))
    assert (game.is_draw(before), game.is_draw(end), game.winner(end)) == (False, True, None)
    with pytest.raises(IllegalAction) as refusal:
        game.apply(end, game.parse_action("c5-a3"))
    assert refusal.value.rule == "dyade.end"


def test_state_is_read_as_people_type_it_and_survives_pickling():
    game = regelwerk.load(EXAMPLES / "editions" / "tournament")
    state = game.parse_position("QUIET = 7  silver=c3d4 black=e8f9")
    assert game.format_position(state).endswith(" quiet=7")
    assert pickle.loads(pickle.dumps(state)) == state != game.parse_position("silver=c3d4 black=e8f9")
    for typed, said in (("quiet=51", "0 to 50"), ("quiet=1 quiet=1", "twice"), ("still=1", "add quiet")):
        with pytest.raises(MalformedText, match=said):
            game.parse_position(f"silver=c3d4 black=e8f9 {typed}")


@pytest.mark.slow
@pytest.mark.parametrize("path", [*FILES, *sorted(EXAMPLES.glob("editions/*"))], ids=lambda path: path.stem)
def test_the_move_lists_are_the_actions_without_a_refusal(path):
    name = "dyade" if path.is_file() and "Dyade" in path.read_text() else "diabolo"
    game = regelwerk.load(name, house_rules=path) if path.is_file() else regelwerk.load(path)
    chance, state = random.Random(1), game.start()
    for ply in range(300):
        actions = game.legal_actions(state)
        if ply % 5 == 0:
            assert list(actions) == game.legal_by_refusal(state), game.format_position(state)
        state = game.apply(state, chance.choice(actions)) if actions else game.start()


def test_files_combine_in_order_and_a_rule_that_is_redefined_twice_is_named(file):
    one, other = (file(f"def faces(setting):\n    return ({n},)", f"die{n}.py") for n in (2, 3))
    with pytest.warns(HouseRuleWarning, match=r"die3.py, line 1: diabolo.faces is redefined in .*die2.py"):
        game = regelwerk.load("diabolo", house_rules=[one, other])
    assert legal(game, "red=a1 orange=start") == ["roll:3"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "def capture(setting, position, action, enemy):\n    return action.target.ring - 1",
            "line 2.*send_back",
        ),
        ("def barrier(setting, position, action):\n    return action.target", "line 2.*yes or no"),
        ("def end(setting, position, action):\n    return position.throw != 6", "line 1.*redefine wins"),
    ],
)
def test_a_rule_that_cannot_do_what_it_says_loads_with_a_warning(file, text, said):
    with pytest.warns(HouseRuleWarning, match=said):
        regelwerk.load("diabolo", house_rules=file(text))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("def faces(setting):\n    return (1, 9)", "1 to 8"),
        ("def deal(board):\n    return (0, 2)", "1 to 6 figures"),
        ("def next_player(setting, position, action):\n    return 1", "a colour that plays"),
        ("def send_back(setting, position, action, enemy):\n    return CENTRE", "on a ring"),
        ("def wins(setting, position, colour):\n    return 0", "True or False"),
        ("def has_won(position, colour):\n    return True", "redefine wins"),
        ("@state(range(2))\ndef n(setting, position, action, after):\n    return 2", "one of its values"),
        ("@state(range(2))\ndef turn(setting, position, action, after):\n    return 0", "cannot be called"),
        ("@state(range(5000))\ndef n(setting, position, action, after):\n    return 0", "2 to 1000 values"),
    ],
)
def test_a_wrong_result_is_an_error_with_its_line(file, text, said):
    path = file(f"from regelwerk.diabolo.vocabulary import CENTRE, state\n{text}")
    with pytest.raises(InvalidHouseRules, match=rf"line \d.*{said}"):
        game = regelwerk.load("diabolo", house_rules=path)
        game.start()
        played(game, "red=a1 orange=a2", "roll:1 a1-a2")


def test_whatever_play_reaches_can_be_typed_in(file):
    never = file("def winner(setting, position):\n    return None")
    on_a_six = file("def wins(setting, position, colour):\n    return position.throw == 6", "six.py")
    for game, position, actions in (
        (regelwerk.load(EXAMPLES / "noughts", house_rules=never), None, "b1 a1 b2 c1 b3 c2"),
        (regelwerk.load("diabolo", house_rules=on_a_six), "red=centre,a1 orange=start", "roll:6"),
    ):
        state = played(game, position, actions)
        assert game.parse_position(game.format_position(state)) == state
