"""A proof or a comparison covers all that play can reach, and shows its premises."""

from textwrap import dedent

import pytest

import regelwerk
from regelwerk_tools import compare, prove

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("shared_proofs")]
ANYONE_BEGINS = ("start(setting):", "start(setting, colours, first):", '6, "red"', "6, first")
FOUR_COLOURS = """
    from regelwerk.diabolo.vocabulary import COLOURS, standard

    def components(setting, seating, first):
        return standard.components(setting, COLOURS, first)
    """
NO_BLUE = """
    from regelwerk.diabolo.vocabulary import BLUE, claim, is_playing

    @claim
    def no_blue(setting, position):
        return not is_playing(position, BLUE)
    """


def test_the_colours_on_diabolos_board_need_not_be_the_seatings(write, verdict):
    asked = ("--claim", write("claim.py", NO_BLUE), "--players", 2, "--board", "mini")
    assert verdict(*asked)["status"] == "proved"
    assert verdict(*asked, "--house-rules", write("four.py", FOUR_COLOURS))["status"] == "refuted"


def test_a_player_who_drops_out_breaks_a_theorem_but_no_condition(edited, verdict):
    folder = edited(
        *("race", "rules.py", "def successor(", "def stepped("),
        *("rules.py", "", """
            def successor(setting, position, action):
                "The third runner gives up at once."
                after = stepped(setting, position, action)
                turn = after.turn if after.turn in COLOURS[:2] else "red"
                return after._replace(runners=(*after.runners[:2], None, None), turn=turn)
            """),
        *("theorems.py", "", """
            from regelwerk.vocabulary import theorem
            from .rules import playing

            @theorem
            def three_play(setting, position):
                "Three play."
                return len(playing(setting, position)) == 3
            """),
    )  # fmt: skip
    found = verdict(folder, "three-play", "--players", 3)
    assert (found["status"], len(found["counterexample"]["game"]["actions"])) == ("refuted", 1)
    assert verdict(folder, "stays-valid", "--players", 3)["status"] == "proved"


def test_a_claim_is_tried_whoever_begins_unless_that_is_given(heap, write):
    folder = heap(*ANYONE_BEGINS, words="anyone-begins = true")
    claim = write(
        "claim.py",
        """
        from regelwerk.heap.vocabulary import claim

        @claim
        def red_takes_first(setting, position):
            return position.heap != 5 or position.turn == "blue"
        """,
    )
    [either] = prove(regelwerk.load(folder), claims=claim)
    [red] = prove(regelwerk.load(folder, first="red"), claims=claim)
    assert (either.status, either.counterexample["game"]["start"]) == ("refuted", "heap=6 turn=blue")
    assert (red.status, red.scope.endswith("2 players, with red first")) == ("proved", True)


def test_compare_covers_each_start_unless_one_is_given(cli, heap, write):
    folder = heap(*ANYONE_BEGINS, words="anyone-begins = true")
    short = write(
        "short.py",
        """
        from regelwerk.heap.vocabulary import Position

        def start(setting, colours, first):
            return Position(6 if first == "red" else 5, first)
        """,
    )
    assert "with blue first" in cli("compare", folder, "default", short, "--json").json["reason"]
    narrowed = cli("compare", folder, "default", short, "--first", "red", "--json").json
    assert (narrowed["differ"], narrowed["scope"]) == (False, "2 players, with red first")


def test_compare_covers_each_number_of_players_and_its_record_seats_them(cli, write):
    rule = write(
        "three.py",
        """
        from regelwerk.diabolo.vocabulary import player_count, rule

        @rule("house.no-b1-for-three", on="put")
        def no_b1_for_three(setting, position, action):
            return player_count(position) != 3 or action.target.number != 1
        """,
    )
    found = cli(
        "compare", "diabolo", "default", rule, "--board", "mini", "--record", "game.txt", "--json"
    ).json
    assert (found["differ"], found["game"]["players"]) == (True, 3)
    assert cli("check", "game.txt").status == 0
    assert cli("check", "game.txt", "--house-rules", rule).status == 1


@pytest.mark.parametrize("order", [1, -1])
def test_compare_assumes_no_condition_that_either_side_breaks(heap, write, order):
    folder = heap(
        "",
        """
        @condition
        def one_can_go(setting, position):
            "One match may be taken."
            return position.heap == 0 or few(setting, position, Take(1))
        """,
    )
    pair = write(
        "pair.py",
        """
        from regelwerk.heap.vocabulary import standard

        def few(setting, position, take):
            return standard.few(setting, position, take) and (position.heap, take.count) != (4, 1)
        """,
    )
    found = compare(*[regelwerk.load(folder), regelwerk.load(folder, house_rules=pair)][::order])
    assert (found.differ, found.witness["action"], found.game["actions"]) == (
        True,
        "take:1",
        ("take:2", "take:1"),
    )


def test_what_fails_only_outside_a_broken_condition_is_undecided_without_a_game(heap, write, verdict):
    """Play breaks the condition at five matches, and never has Blue on turn with six."""
    folder = heap(
        "",
        """
        @condition
        def not_blue_early(setting, position):
            "Blue is not on turn early."
            return position.heap < 5 or position.turn == "red"
        """,
    )
    rule = write(
        "rule.py",
        """
        from regelwerk.heap.vocabulary import rule

        @rule("house.never", on="take")
        def never(setting, position, take):
            return position.heap < 6 or position.turn == "red"
        """,
    )
    found = compare(regelwerk.load(folder), regelwerk.load(folder, house_rules=rule))
    assert (found.differ, "not-blue-early" in found.reason) == (None, True)
    theorem = """
        @theorem
        def red_takes_from_six(setting, position, take, after):
            "Only Red takes from six."
            return position.heap < 6 or position.turn == "red"
        """
    write("heap/theorems.py", "from regelwerk.vocabulary import theorem" + dedent(theorem))
    found = verdict(folder, "red-takes-from-six")
    assert (found["status"], "not-blue-early" in found["reason"]) == ("unknown", True)


def test_each_side_of_a_comparison_has_its_own_deal(write):
    shared = write(
        "shared.py",
        """
        from regelwerk.diabolo.vocabulary import rule, standard, with_stones

        def components(setting, seating, first):
            return with_stones(standard.components(setting, seating, first), (), 0)

        @rule("house.throws", on="roll")
        def throws(setting, position, action):
            return action.throw <= 3 + setting.board.stones
        """,
    )
    none = write("none.py", "def deal(board):\n    return board.figures, 0")
    sides = (regelwerk.load("diabolo", board="mini", house_rules=it) for it in ([shared], [shared, none]))
    found = compare(*sides)
    assert (found.differ, found.game["actions"]) == (True, ("roll:4",))


def test_compare_does_not_trust_actions_to_try(heap):
    folder = heap(
        *("Between(1, 3)", "Between(1, 30000)"),
        "",
        """
        def actions_to_try(setting, position):
            return (Take(1), Take(2)) if setting.readings.offer == "both" else (Take(1),)
        """,
        words="""
        [[readings]]
        id = "offer"
        rule = "few"
        question = "What is offered?"
        values = [{ id = "both", meaning = "Both." }, { id = "one", meaning = "One." }]
        """,
    )
    found = compare(regelwerk.load(folder), regelwerk.load(folder, {"offer": "one"}))
    assert (found.differ, "candidates-complete" in found.reason) == (None, True)


def test_a_start_that_fails_under_one_reading_is_not_proved_valid(cli, write):
    setup = write(
        "setup.py",
        """
        from regelwerk.dyade.vocabulary import standard

        def setup(setting):
            return (standard.setup(setting),)[0 if setting.readings.arrival == "dyade" else 1]
        """,
    )
    outcome = cli("prove", "dyade", "start-valid", "--house-rules", setup, "--jobs", 1)
    assert (outcome.status, "setup.py, line 5: IndexError" in outcome.err) == (2, True)


PREMISES = """
    def early(setting, position, take, after):
        "More than two are left."
        return position.heap > 2

    def late(setting, position):
        return position.heap == 0

    @theorem(when=early)
    def goes_on(setting, position, take, after):
        "Matches are left."
        return after.heap > 0

    @theorem(when=late)
    def none_left(setting, position):
        "None is left."
        return position.heap < 1
    """


def test_a_scope_states_its_premise(cli, heap, verdict, tmp_path):
    folder = heap(theorems=PREMISES)
    said = "where early holds (“More than two are left”)"
    assert said in verdict(folder, "goes-on")["scope"]
    assert "where late holds (“position.heap == 0”)" in verdict(folder, "none-left")["scope"]
    assert said in " ".join(cli("prove", folder, "goes-on", "--jobs", 1).out.split())
    assert cli("docs", "--game", folder, "--out", "site").status == 0
    assert said in (tmp_path / "site/heap/proved/index.html").read_text("utf-8")


def test_a_scope_states_the_kinds_of_action_and_our_own_premises(verdict):
    scope = verdict("diabolo", "centre-exact-count")["scope"]
    assert scope.startswith("every valid position and legal action of the kind move where the path touches")
