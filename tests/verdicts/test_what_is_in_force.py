"""What a file seems to put in force is in force, or the file is refused."""

import pytest

import regelwerk
from regelwerk_tools import compare, prove

pytestmark = pytest.mark.slow
BEGUN = """
    from regelwerk.heap.vocabulary import claim, rule, standard, state, successor

    @state((False, True))
    def begun(setting, position, take, after):
        return True
    """
ONE_ONLY = """
    from regelwerk.heap.vocabulary import claim

    def few(setting, position, take):
        return take.count == 1

    @claim
    def only_one(setting, position, take, after):
        return take.count == {} and few(setting, position, take)
    """


def test_a_claims_helper_that_is_named_like_a_rule_is_refused(cli, heap, write, verdict):
    both = write("both.py", ONE_ONLY.format(1))
    assert "few is named like a rule" in cli("prove", heap(), "--claim", both).err
    assert verdict(heap(), "--claim", both, "--house-rules", both)["status"] == "proved"


def test_an_edition_decides_the_claims_among_its_house_rules(cli, heap, write):
    heap()
    write("club/edition.toml", 'format = 1\nname = "club"\ngame = "../heap"\nhouse-rules = ["one.py"]')
    for count, status in ((1, 0), (2, 1)):
        write("club/one.py", ONE_ONLY.format(count))
        assert cli("prove", "club", "--jobs", 1).status == status


def test_a_constant_of_house_rules_comes_from_the_rule_in_force(heap, write):
    five = (
        "from regelwerk.heap.vocabulary import Position\ndef start(setting):\n    return Position(5, 'red')"
    )
    one_first = """
        from regelwerk.heap.vocabulary import rule, start

        FULL = start(None).heap

        @rule("house.one-first", on="take")
        def one_first(setting, position, take):
            return position.heap != FULL or take.count == 1
        """
    game = regelwerk.load(heap(), house_rules=[write("five.py", five), write("one_first.py", one_first)])
    assert [*map(game.format_action, game.legal_actions(game.start()))] == ["take:1"]


def test_successor_has_the_state_in_a_house_rule_too(heap, write):
    text = """
    @rule("house.must-begin", on="take")
    def must_begin(setting, position, take):
        return successor(setting, position, take).begun
    """
    game = regelwerk.load(heap(), house_rules=write("begun.py", BEGUN + text))
    assert len(game.legal_actions(game.start())) == 2


def test_a_rule_that_is_assigned_is_refused(heap, write):
    text = """
        def one(setting, position, take):
            return take.count == 1

        few = one
        """
    with pytest.raises(regelwerk.InvalidHouseRules, match="line 5: few is a rule; redefine it with def"):
        regelwerk.load(heap(), house_rules=write("one.py", text))


def test_an_annotation_that_names_other_actions_than_are_judged_is_refused(write, edited):
    text = """
        from regelwerk.morris.vocabulary import Remove, rule

        @rule("house.never", on="place")
        def never(setting, position, action: Remove):
            return False
        """
    with pytest.raises(regelwerk.InvalidHouseRules, match=r"asked about Place, .* on="):
        regelwerk.load(edited("morris"), house_rules=write("never.py", text))


@pytest.mark.parametrize("parameters", ["position, take", "setting, position, take, refusal"])
def test_a_claim_whose_parameters_get_other_values_than_they_name_is_refused(cli, heap, write, parameters):
    last = parameters.split()[-1]
    text = f"from regelwerk.heap.vocabulary import claim\n@claim\ndef mine({parameters}):\n"
    claim = write("claim.py", f"{text}    return {last} is not None")
    assert cli("prove", heap(), "--claim", claim, "--jobs", 1).status == 2


@pytest.mark.parametrize("answer", ["(False,)", "{position.heap > 9}", "sorted((position.heap > 9,))"])
def test_a_claim_that_answers_with_a_collection_of_answers_is_refused(cli, heap, write, answer):
    text = "from regelwerk.heap.vocabulary import claim\n@claim\ndef mine(setting, position):\n"
    claim = write("claim.py", f"{text}    return {answer}")
    assert cli("prove", heap(), "--claim", claim, "--jobs", 1).status == 2


def test_a_side_of_a_comparison_does_not_see_the_others_state(heap, write):
    folder = heap("min(MOST,", "min(len(position),")  # two fields, and three with the state
    found = compare(regelwerk.load(folder), regelwerk.load(folder, house_rules=write("begun.py", BEGUN)))
    assert found.differ is not False


@pytest.mark.parametrize(
    ("game", "theorem", "rule"),
    [
        ("diabolo", "centre-wins", "def wins(setting, position, who):\n    return False"),
        ("diabolo", "centre-wins", "def is_draw(setting, position):\n    return position.throw == 6"),
        ("dyade", "half-turn", "def wins(setting, position, who):\n    return who == 'silver'"),
    ],
)
def test_a_theorem_that_speaks_of_winning_asks_the_rule_in_force(write, game, theorem, rule):
    board = {"board": "mini"} if game == "diabolo" else {}
    [found] = prove(regelwerk.load(game, house_rules=write("rule.py", rule), **board), theorem)
    assert found.status != "proved"
