"""Each of Diabolo's theorems fails once the rule or effect that it speaks of is broken."""

import inspect
import textwrap

import pytest

from regelwerk import InvalidGame
from regelwerk.game.registry import find_game
from regelwerk.game.user_code import UserFile
from regelwerk.games.diabolo import play, rules, space, terms
from regelwerk_proofs.games.diabolo.theorems import room
from regelwerk_proofs.prover.jobs import Prove, Refute
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.problem import Problem, forget_rules
from regelwerk_proofs.prover.schedule import carry_out
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_proofs.prover.verdicts import decide
from regelwerk_tools.testing.failures import step_of
from regelwerk_tools.testing.properties import Properties

# A theorem, a kind of action, and the rule that keeps such actions from breaking it.
DROPPED = [
    ("legal-pass", "pass", "forfeit"),
    ("legal-move", "move", "turning"),
    ("legal-move", "move", "no-return"),
    ("legal-move", "move", "own-figure"),
    ("legal-put", "put", "free-field"),
    ("legal-shift", "shift", "shift"),
    ("exact-throw", "move", "distance"),
    ("centre-exact-count", "move", "distance"),
    ("no-barrier-jumping", "move", "barrier"),
    ("no-barrier-jumping", "move", "green"),
    ("bridge-only-when-crossed", "shift", "shift"),
    ("stone-conservation", "put", "free-field"),
    ("no-stone-on-outer-ring", "shift", "outer-ring"),
    ("setup-spares-outer-ring", "put", "outer-ring"),
]

# A theorem, a kind of action, and what a house rule demands of it.
TOO_STRICT = [
    ("legal-roll", "roll", "action.throw != 6"),
    ("legal-move", "move", "not has_enemy_figure(position, action.target)"),
    ("legal-put", "put", "is_green(setting.board, action.target)"),
    ("legal-shift", "shift", "action.source.ring == action.target.ring"),
    ("legal-pass", "pass", "position.phase != 'shift'"),
]

# A theorem, a case of it, a function of the model, and a piece of that function's text with its replacement.
PLANTED = [
    ("start-valid", "start", rules.components, '"setup"', '"roll"'),
    ("never-faults", "put", play.hands_after, "held + gain", "held + gain // len(position.stones)"),
    ("legal-move", "move", terms.is_clockwise, "(1 if", "(0 if"),
    ("legal-pass", "pass", rules.forfeit, '== "may"', '== "may" or position.throw == 2'),
    ("figure-conservation", "move", play.figures_after, "in fields", "in fields if field.ring > 0"),
    ("figure-conservation", "start", rules.components, "count <", "count + 1 <"),
    ("one-figure-moves", "move", play.figures_after, "source, action.target", "source, action.path[1]"),
    ("only-captured-go-back", "move", play.figures_after, "field == action.target", "field in action.path"),
    ("never-outward", "move", terms.is_inward, "(here, there) in", "(there, here) in"),
    ("centre-wins", "move", play.after_move, 'position.turn, "over"', 'next_seat(position), "over"'),
    ("the-start", "start", rules.components, "on_start if colour in seating else ()", "on_start"),
    ("who-has-won", "position", terms.has_won, "CENTRE in", "CENTRE not in"),
    ("never-drawn", "position", rules.is_draw, "False", "not position.stones"),
    ("first-refusal", "move", rules.green, "action.path[1:]", "action.path[2:]"),
    (
        "candidates-complete",
        "move",
        space.neighbours,
        "number - 1 or size",
        "number + 1 if number < size else 1",
    ),
    ("candidates-complete", "shift", space.actions_to_try, "if is_green(", "if not is_green("),
    ("candidates-complete", "roll", space.actions_to_try, "range(1,", "range(2,"),
    ("hands-exactly", "put", play.hands_after, "colour == position.turn", "colour == 0"),
    ("what-is-due", "put", play.after_put, "any(held > 0", "all(held > 0"),
    ("shift-is-earned", "move", play.crossed_bridges, "stone in behind and ", ""),
    ("throw-stands", "roll", play.successor, "action.throw", "7 - action.throw"),
    ("turn-order", "pass", terms.next_seat, "(1, 2, 3)", "(3, 2, 1)"),
    ("barrier-only-when-landed-on", "shift", play.after_shift, "action.source, ", "min(position.stones), "),
    ("landing-takes-barrier", "move", play.after_move, "hands_after(position, 1)", "position.hands"),
    ("move-lists-crossed", "move", play.crossed_bridges, "stone in behind and ", ""),
    ("crossed-only-shrinks", "shift", play.after_shift, "crossed, action.source", "crossed, action.target"),
    ("bridge-only-when-crossed", "move", play.after_move, "is_barrier(", "is_bridge("),
    ("stone-goes-where-named", "shift", play.after_shift, "source, action.target", "source, action.source"),
]


def name_of(theorem):
    return Name("theorem", f"diabolo.{theorem}")


def verdict_on(theorem, **changes):
    return carry_out([decide(Problem(find_game("diabolo"), **changes), name_of(theorem), thorough=False)])[0]


def counterexample(name, case, **changes):
    """The proof for every board must fail, and the running model must confirm that on a real one."""
    problem = Problem(find_game("diabolo"), **changes)
    assumed = frozenset(name.resolve(problem).assumes or ())
    assert Prove(problem, name, case, assumed).run(False).status == "sat"
    example = Refute(problem, name, (case,), small=False).run(False).example
    assert example
    return example


def our_refusal(example):
    game = Problem(find_game("diabolo")).load(example.readings, board=example.board)
    return game.refusal(example.position, example.action)


def demanding(kind, condition):
    words = [word for word in ("has_enemy_figure", "is_green") if word in condition]
    text = f"""
        from regelwerk.diabolo.vocabulary import {", ".join([*words, "rule"])}

        FORMAT = 1

        @rule("house.strict", on="{kind}")
        def strict(setting, position, action):
            return {condition}
    """
    return (UserFile("strict.py", textwrap.dedent(text)),)


@pytest.fixture
def plant(monkeypatch, tmp_path):
    """Changes a function's text, for the running model and the prover alike."""

    def change(function, old, new):
        source = inspect.getsource(function)
        assert source.count(old) == 1, "the function has been reworded; plant the fault anew"
        path, made = tmp_path / "planted.py", {}
        path.write_text(source.replace(old, new))
        exec(compile(path.read_text(), str(path), "exec"), function.__globals__, made)
        monkeypatch.setattr(function, "__code__", made[function.__name__].__code__)
        forget_rules()

    yield change
    forget_rules()


@pytest.mark.slow
@pytest.mark.parametrize(("theorem", "kind", "rule"), DROPPED)
def test_a_dropped_rule_refutes_the_theorem(theorem, kind, rule):
    example = counterexample(name_of(theorem), kind, without=(f"diabolo.{rule}",))
    assert our_refusal(example) == f"diabolo.{rule}"


@pytest.mark.slow
@pytest.mark.parametrize(("theorem", "kind", "condition"), TOO_STRICT)
def test_a_rule_that_is_too_strict_is_caught(theorem, kind, condition):
    assert our_refusal(counterexample(name_of(theorem), kind, house_rules=demanding(kind, condition))) is None


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "kind", "rule"),
    [
        ("off-bare-green", "move", "green"),
        ("own-figures-apart", "move", "own-figure"),
        ("off-barriers", "put", "free-field"),
        ("outer-ring-clear", "put", "outer-ring"),
    ],
)
def test_a_dropped_rule_leads_to_invalid_positions(condition, kind, rule):
    example = counterexample(Name("condition", condition), kind, without=(f"diabolo.{rule}",))
    assert our_refusal(example) == f"diabolo.{rule}"


def test_the_outer_ring_takes_stones_once_its_ban_is_lifted():
    example = verdict_on("no-stone-on-outer-ring", readings=(("outer-ring", "setup-only"),)).counterexample
    assert example.action.target.ring == 1
    assert example.position.phase in ("put", "shift")


@pytest.mark.slow
@pytest.mark.parametrize("condition", ["False", "not is_green(setting.board, action.target)"])
def test_a_house_rule_can_leave_a_stone_with_nowhere_to_go(condition):
    house_rules = demanding("put", condition)
    example = verdict_on("can-always-put", house_rules=house_rules).counterexample
    game = Problem(find_game("diabolo"), house_rules=house_rules).load(example.readings, board=example.board)
    assert example.position.hands[example.position.turn] > 0
    assert not game.legal_actions(example.position)


def test_a_game_without_a_throw_is_stuck():
    example = verdict_on("never-stuck", house_rules=demanding("roll", "action.throw > 6")).counterexample
    assert example.position.phase == "roll"


def test_a_house_rule_that_forbids_one_field_refutes_nothing():
    house_rules = demanding("put", "action.target.ring != 2 or action.target.number != 1")
    assert verdict_on("can-always-put", house_rules=house_rules, board="mini", players=2).status == "unknown"


@pytest.mark.slow
def test_a_board_with_one_field_less_could_be_full(monkeypatch):
    inner = room._inner_fields
    monkeypatch.setattr(room, "_inner_fields", lambda board: inner(board)[1:])
    problem = Problem(find_game("diabolo"), board="mini")
    assert (
        Prove(problem, name_of("can-always-put"), "position", frozenset(problem.session.conditions))
        .run(False)
        .status
        == "sat"
    )


@pytest.mark.slow
def test_stones_that_are_left_unsorted_are_an_error(plant):
    plant(
        play.after_put,
        "tuple(sorted((*position.stones, action.target)))",
        "(*position.stones, action.target)",
    )
    with pytest.raises(InvalidGame, match=r"in which stones is .* a sorted bag"):
        carry_out([decide(Problem(find_game("diabolo")), name_of("canonical"), with_game=False)])


@pytest.mark.slow
def test_nothing_is_proved_while_the_search_for_a_move_may_overlook_one(plant):
    plant(space.moves_to_try, "onward(board, colour,", "onward(board, 0,")
    verdict = verdict_on("throw-stands")
    assert (verdict.status, "candidates-complete" in verdict.reason) == ("unknown", True)


@pytest.mark.slow
@pytest.mark.parametrize("leaves", ["return", "break"])
def test_a_list_of_actions_that_is_left_early_is_not_proved_complete(plant, leaves):
    plant(
        space.moves_to_try,
        "        if source in",
        f"        if source.ring == 2:\n            {leaves}\n        if source in",
    )
    job = Prove(
        Problem(find_game("diabolo"), board="mini"), name_of("candidates-complete"), "move", frozenset()
    )
    assert job.run(False).status == "sat"


def test_a_move_that_is_legal_only_when_very_long_is_noticed(plant):
    plant(
        play.distance_in_reach,
        "    return is_in_reach",
        "    return len(action.path) == 99 or is_in_reach",
    )
    problem = Problem(find_game("diabolo"))
    assert Prove(problem, name_of("candidates-complete"), "pass", frozenset()).run(False).status == "sat"


@pytest.mark.parametrize(
    ("theorem", "function", "old", "new", "move"),
    [
        ("exact-throw", terms.is_clockwise, "here.number + 1)", "here.number + 2)", "a2-a4-a6"),
        ("only-captured-go-back", rules.capture, "action.target in", "action.target not in", "a2-a3-a4"),
    ],
)
def test_the_state_machine_checks_steps_and_captures_in_its_own_words(
    plant, theorem, function, old, new, move
):
    plant(function, old, new)
    game = Problem(find_game("diabolo"), board="mini").load()
    step = step_of(
        game,
        game.apply(game.parse_position("red=a2 orange=a4"), game.parse_action("roll:2")),
        game.parse_action(move),
    )
    assert next(it for it in Properties(game, ()).all if it.id == f"diabolo.{theorem}").broken(step)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("theorem", "case", "function", "old", "new"), PLANTED, ids=[f"{row[0]}-{row[1]}" for row in PLANTED]
)
def test_a_planted_fault_refutes_the_theorem(plant, theorem, case, function, old, new):
    plant(function, old, new)
    example = counterexample(name_of(theorem), case)
    assert bool(example.fault) == (theorem == "never-faults")


def test_something_is_legal_after_the_end_only_if_two_rules_fail(plant):
    """Each of `end` and `turn` refuses all that follows the end."""
    plant(rules.turn, "return action.kind == position.phase", "return True")
    assert (
        counterexample(name_of("nothing-after-end"), "roll", without=("diabolo.end",)).action.kind == "roll"
    )


def test_every_theorem_is_seen_to_fail():
    broken = {row[0] for row in (*DROPPED, *TOO_STRICT, *PLANTED)} | {
        "can-always-put",
        "nothing-after-end",
        "never-stuck",
        "stays-valid",
        "canonical",
    }
    assert {f"diabolo.{theorem}" for theorem in broken} == set(theorems_of(find_game("diabolo")))
