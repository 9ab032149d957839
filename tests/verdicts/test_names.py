"""A name has one meaning: a rule's means the rule in force, and a user's is nobody else's."""

import pytest

import regelwerk

pytestmark = pytest.mark.slow
LAST_LOSES = """
    def winner(setting, position):
        return position.turn if position.heap == 0 else None
    """
COUNTED = """
    from regelwerk.heap.vocabulary import state

    @state((False, True))
    def begun(setting, position, take, after):
        return True
    """


def claim_of(expression, imports, game="heap", parameters="setting, position", constants=""):
    return (
        f"from regelwerk.{game}.vocabulary import claim, {imports}\n{constants}\n"
        f"@claim\ndef mine({parameters}):\n    return {expression}\n"
    )


@pytest.mark.parametrize(
    ("imports", "constants", "asked"),
    [
        ("winner", "", "winner(setting, position)"),
        ("winner as won", "", "won(setting, position)"),
        ("winner", "ENDS = (winner,)", "ENDS[0](setting, position)"),
        ("ENDS", "", "ENDS[0](setting, position)"),
        ("ENDS", "", "ENDS[1](setting, position)"),
        (
            "Position, winner",
            "WHO = winner(None, Position(0, 'red'))",
            "WHO if position.turn == 'red' else None",
        ),
    ],
)
def test_a_claim_means_the_rule_in_force(heap, write, verdict, imports, constants, asked):
    folder = heap("", "ENDS = (winner, lambda setting, position: winner(setting, position))")
    claim = write("claim.py", claim_of(f"({asked}) != position.turn", imports, constants=constants))
    assert verdict(folder, "--claim", claim)["status"] == "proved"
    assert (
        verdict(folder, "--claim", claim, "--house-rules", write("loses.py", LAST_LOSES))["status"]
        == "refuted"
    )


def test_standard_stays_the_printed_rule(heap, write, verdict):
    claim = write("claim.py", claim_of("standard.winner(setting, position) != position.turn", "standard"))
    assert (
        verdict(heap(), "--claim", claim, "--house-rules", write("loses.py", LAST_LOSES))["status"]
        == "proved"
    )


def test_a_theorems_constant_comes_from_the_rule_in_force(heap, write, verdict):
    theorems = """
        from .rules import start

        FIRST = start(None)

        @theorem
        def six_at_first(setting, position):
            "There are six at first."
            return FIRST.heap == 6
        """
    five = (
        "from regelwerk.heap.vocabulary import Position\ndef start(setting):\n    return Position(5, 'red')"
    )
    folder = heap(theorems=theorems)
    assert verdict(folder, "six-at-first")["status"] == "proved"
    assert verdict(folder, "six-at-first", "--house-rules", write("five.py", five))["status"] == "refuted"


@pytest.mark.parametrize(
    ("expression", "parameters"),
    [
        ("position != start(setting)", "setting, position"),
        ("successor(setting, position, take).begun == position.begun", "setting, position, take, after"),
    ],
)
def test_start_and_successor_have_the_state(heap, write, verdict, expression, parameters):
    claim = write("claim.py", claim_of(expression, "start, successor", parameters=parameters))
    assert (
        verdict(heap(), "--claim", claim, "--house-rules", write("state.py", COUNTED))["status"] == "refuted"
    )


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("position != Position(6, 'red')", "state of house rules"),
        ("winner or False", "always true; call it"),
    ],
)
def test_what_would_be_true_by_a_slip_is_refused(cli, heap, write, expression, said):
    claim = write("claim.py", claim_of(expression, "Position, winner"))
    outcome = cli("prove", heap(), "--claim", claim, "--house-rules", write("state.py", COUNTED), "--jobs", 1)
    assert (outcome.status, said in outcome.err) == (2, True)


@pytest.mark.parametrize(
    ("game", "redefined", "word", "asked", "instead"),
    [
        ("dyade", "is_draw(setting, position)", "is_over", "is_over(position)", "has_ended"),
        ("diabolo", "wins(setting, position, who)", "has_won", "has_won(position, 0)", "is_winner"),
    ],
)
def test_a_word_of_the_printed_end_is_refused_once_that_is_changed(
    cli, write, game, redefined, word, asked, instead
):
    claim = write("claim.py", claim_of(f"not {asked}", word, game))
    rule = write("rule.py", f"def {redefined}:\n    return True")
    outcome = cli("prove", game, "--claim", claim, "--house-rules", rule)
    assert (outcome.status, f"write {instead}(setting, position" in outcome.err) == (2, True)


def test_a_house_rule_sees_the_rule_that_another_file_has_redefined(cli, heap, write):
    no_loss = """
        from regelwerk.heap.vocabulary import rule, successor, winner

        @rule("house.no-loss", on="take")
        def no_loss(setting, position, take):
            return winner(setting, successor(setting, position, take)) in (None, position.turn)
        """
    files = [write("no_loss.py", no_loss), write("loses.py", LAST_LOSES)]
    for some, actions in ((files[:1], ["take:1", "take:2"]), (files, ["take:1"]), (files[::-1], ["take:1"])):
        game = regelwerk.load(heap(), house_rules=some)
        assert [
            *map(game.format_action, game.legal_actions(game.parse_position("heap=2 turn=red")))
        ] == actions


@pytest.mark.filterwarnings("ignore::regelwerk.HouseRuleWarning")
def test_a_file_sees_the_later_redefinition_of_its_own_rule(write):
    early = """
        from regelwerk.diabolo.vocabulary import rule

        FORMAT = 2

        def faces(setting):
            return (1, 2)

        @rule("house.not-the-highest", on="roll")
        def not_the_highest(setting, position, action):
            return action.throw < max(faces(setting))
        """
    files = [write("early.py", early), write("late.py", "def faces(setting):\n    return (1, 2, 3, 4)")]
    game = regelwerk.load("diabolo", house_rules=files)
    legal = game.legal_actions(game.parse_position("red=start orange=start"))
    assert [*map(game.format_action, legal)] == ["roll:1", "roll:2", "roll:3"]


CALLED = """
    def is_draw({}):
        return True

    def pass_(setting, position, move):
        return is_draw({})
    """


def test_a_function_that_may_be_a_helper_or_a_rule_is_refused_with_both_remedies(write):
    text = CALLED.format(*["setting, position"] * 2)
    with pytest.raises(regelwerk.InvalidHouseRules, match=r"line 2: .* rename it; .* FORMAT = 2"):
        regelwerk.load("dyade", house_rules=write("either.py", text))
    game = regelwerk.load("dyade", house_rules=write("rule.py", text + "FORMAT = 2"))
    assert game.is_draw(game.start())


def test_a_function_with_other_parameters_is_a_helper_only_in_format_1(write):
    text = CALLED.format(*["position"] * 2)
    with pytest.warns(regelwerk.HouseRuleWarning, match="is_draw is a helper"):
        game = regelwerk.load("dyade", house_rules=write("helper.py", text))
    assert not game.is_draw(game.start())
    with pytest.raises(regelwerk.InvalidHouseRules, match="is_draw must take 2 parameters"):
        regelwerk.load("dyade", house_rules=write("rule.py", text + "FORMAT = 2"))


@pytest.mark.parametrize(
    ("game", "name"), [("diabolo", "move_duty"), ("diabolo", "roll"), ("dyade", "arrival")]
)
def test_state_is_apart_from_each_unknown_of_the_solver(write, verdict, game, name):
    state = f"""
        from regelwerk.{game}.vocabulary import state

        @state(range({100 if name == "roll" else 2}))
        def {name}(setting, position, action, after):
            return 1
        """
    other = {
        "move_duty": "(setting.readings.move_duty == 'may')",
        "roll": "(action.throw if action.kind == 'roll' else position.roll)",
        "arrival": "(setting.readings.arrival == 'foot')",
    }[name]
    text = claim_of(f"position.{name} == {other}", "rule", game, "setting, position, action, after")
    board = ("--board", "mini") if game == "diabolo" else ()
    found = verdict(
        game, "--claim", write("claim.py", text), "--house-rules", write("state.py", state), *board
    )
    assert found["status"] == "refuted"


@pytest.mark.parametrize("name", ["FIELDS", "KINDS", "ADDED_RULES", "CHANGED_RULES"])
def test_an_authors_constant_is_never_taken_for_one_of_ours(heap, write, verdict, name):
    folder = heap("MOST = 2", f"{name} = (1, 2)", "min(MOST,", f"min(len({name}),")
    game = regelwerk.load(folder)
    assert len(game.legal_actions(game.start())) == 2
    claim = write("claim.py", claim_of(f"position.heap not in {name}", name))
    assert verdict(folder, "--claim", claim)["status"] == "refuted"


def test_no_claim_or_condition_hides_another_of_nearly_its_name(cli, heap, write):
    claims = "".join(
        f"@claim\ndef {name}(setting, position):\n    return {answer}\n"
        for name, answer in (("centre", True), ("center", False))
    )
    claims = write("claims.py", "from regelwerk.heap.vocabulary import claim\n" + claims)
    assert "rename one" in cli("prove", heap(), "--claim", claims).err
    twins = "".join(
        f'@condition\ndef {name}(setting, position):\n    "So."\n    return position.heap != {n}\n'
        for name, n in (("notThis", 1), ("not_this", 7))
    )
    assert "there is a condition not-this already" in cli("prove", heap("", twins)).err


def test_a_house_rule_with_a_stray_comma_is_refused(write):
    with pytest.raises(regelwerk.InvalidHouseRules, match=r"line 2: .* stray comma"):
        regelwerk.load("dyade", house_rules=write("rule.py", "def chain(s, p, step):\n    return step.gold,"))
