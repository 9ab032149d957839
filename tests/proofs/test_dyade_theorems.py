"""Each of Dyade's theorems must fail when what it speaks of is broken. `test_whole_run` sees them hold."""

from itertools import product

import pytest

from regelwerk.game.registry import find_game
from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.game.user_code import UserFile
from regelwerk.games.dyade import play, rules, space, theorems
from regelwerk.games.dyade.pieces import PASS, SQUARES, Dyade, Move, Position, Square
from regelwerk.games.dyade.terms import chains_cross, opponent, with_turn
from regelwerk.language.subset import remove_one
from regelwerk_proofs.games.dyade.theorems.predicates import ends, lies_across
from regelwerk_proofs.games.dyade.theorems.setup import pairings
from regelwerk_proofs.games.dyade.world import lifted_comes_first
from regelwerk_proofs.prover.jobs import Exhaust, Name, Prove, Refute
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_proofs.symbolic.values import Seq

IMPORTS = "from regelwerk.dyade.vocabulary import SILVER, feet, mover, rule, standard\n\nFORMAT = 1\n\n"


def without(*dropped):
    return lambda: Problem(find_game("dyade"), without=dropped)


def house(text, name="house.py"):
    return lambda: Problem(find_game("dyade"), house_rules=(UserFile(name, IMPORTS + text + "\n"),))


def added(allows, name="house.py"):
    return house(
        f'@rule("house.test", on="move")\ndef test(setting, position, move):\n    return {allows}', name
    )


def capture(takes):
    return house(f"def capture(setting, position, dyade, enemy):\n    return {takes}")


def planted(name, fault):
    """The rules with one function swapped, under a house rule that keeps them apart from the printed ones."""

    def problem():
        changed, own = (
            added("True", name=f"{fault.__name__}.py")(),
            find_game("dyade").definition.file.functions[name],
        )
        mutated = RulesInForce(changed.plugin, (), changed.house_rules, mutated={own: fault})
        vars(changed.rules).update(vars(mutated))
        return changed

    return problem


def start_with_a_foot_shared(setting):
    return rules.setup(setting)._replace(own=tuple(Dyade(Square(1, f), Square(2, 2), False) for f in (1, 3)))


def start_without_a_spare(setting):
    return rules.setup(setting)._replace(enemy_spare=False)


def start_too_far_forward(setting):
    return rules.setup(setting)._replace(own=rules.home_dyades((1, 5)))


def black_begins_on_silver(setting):
    return rules.setup(setting)._replace(turn="black")


def blames_the_board(setting, position, step):
    return rules.board(setting, position, step) and rules.chain(setting, position, step)


def single_steps(setting, position, dyade):
    for step in space.steps_of(setting, position, dyade):
        yield Move((step,), False)
        yield Move((step,), True)


def reads_a_second_step(setting, position, move):
    return not move.exchange or move.steps[1].landing.rank == 11


def mover_goes_too(setting, position, dyade):
    after = play.after_captures(setting, position, dyade)
    if any(chains_cross(dyade, enemy) for enemy in position.enemy):
        return after._replace(own=remove_one(after.own, dyade))
    return after


def exchange_adds_a_dyade(setting, position, dyade):
    return position._replace(own=tuple(sorted((*position.own, dyade._replace(gold=True)))))


def exchange_turns_the_dyade_over(setting, position, dyade):
    return play.after_placing(position, dyade, Dyade(dyade.high, dyade.low, True))


def exchange_is_free(setting, position, dyade):
    return play.after_exchange(setting, position, dyade)._replace(own_spare=position.own_spare)


def gold_never_returns(setting, position, dyade):
    return play.after_captures(setting, position, dyade)._replace(enemy_spare=position.enemy_spare)


def always_captures_halfway(setting, position, dyade, step):
    readings = setting.readings._replace(gold_capture="each-step")
    return play.after_first_of_two(setting._replace(readings=readings), position, dyade, step)


def exchange_earns_a_move(setting, position, move):
    own, enemy, own_spare, enemy_spare, side = play.after_move(setting, position, move)
    return Position(enemy, own, enemy_spare, own_spare, side if move.exchange else opponent(side))


TAKES_A_WHOLE_RANK = capture("feet(dyade)[0].rank == feet(enemy)[0].rank")
GOLD_IS_SAFE = capture("standard.capture(setting, position, dyade, enemy) and not enemy.gold")
FIRST_RANK_IS_SAFE = capture("standard.capture(setting, position, dyade, enemy) and feet(dyade)[0].rank > 1")
SILVER_MAY_PASS = house(
    "def pass_(setting, position, move):\n"
    "    return position.turn == SILVER or standard.pass_(setting, position, move)"
)

BREAKS = [
    (
        "never-stuck",
        "position",
        house("def end(setting, position, move):\n    return position.turn == SILVER"),
    ),
    ("start-valid", "start", planted("setup", start_with_a_foot_shared)),
    ("never-faults", "one-step", planted("gold_supply", reads_a_second_step)),
    ("nothing-after-end", "one-step", without("end")),
    ("nothing-after-end", "pass", without("end")),
    ("one-colour", "one-step", without("chain", "own-colour")),
    ("diagonal-feet", "one-step", without("chain")),
    ("distinct-squares", "one-step", without("free-square")),
    ("one-foot-stands", "two-steps", without("one-foot")),
    ("no-crossed-chains", "one-step", GOLD_IS_SAFE),
    ("one-capture-a-step", "one-step", TAKES_A_WHOLE_RANK),
    ("one-capture-a-step", "two-steps", TAKES_A_WHOLE_RANK),
    ("no-self-capture", "one-step", planted("after_captures", mover_goes_too)),
    ("never-more", "one-step", planted("after_exchange", exchange_adds_a_dyade)),
    ("gold-on-far-rank", "one-step", without("exchange")),
    ("one-gold-a-side", "one-step", without("gold-supply")),
    # Rules that allow too much.
    ("legal-exactly-when", "one-step", without("direction")),
    ("legal-exactly-when", "two-steps", without("gold-move")),
    ("legal-exactly-when", "pass", without("pass")),
    # Rules that allow too little, which every invariant survives.
    ("legal-exactly-when", "one-step", added("move.steps[0].landing != (6, 8)")),
    ("legal-exactly-when", "two-steps", added("move.steps[-1].landing != move.steps[0].lifted")),
    ("turn-passes", "one-step", planted("successor", exchange_earns_a_move)),
    ("moves-exactly", "one-step", planted("after_exchange", exchange_is_free)),
    ("captures-exactly", "one-step", TAKES_A_WHOLE_RANK),
    ("captures-exactly", "one-step", GOLD_IS_SAFE),
    ("captures-exactly", "one-step", planted("after_captures", gold_never_returns)),
    ("captures-exactly", "two-steps", planted("after_first_of_two", always_captures_halfway)),
    ("half-turn", "start", planted("setup", start_without_a_spare)),
    ("half-turn", "one-step", added("move.steps[0].landing.file != 1")),
    ("half-turn", "one-step", FIRST_RANK_IS_SAFE),
    ("the-start", "start", planted("setup", start_without_a_spare)),
    ("the-start", "start", planted("setup", black_begins_on_silver)),
    ("who-has-won", "position", house("def wins(s, p, side):\n    return not standard.wins(s, p, side)")),
    ("never-drawn", "position", house("def is_draw(setting, position):\n    return position.turn == SILVER")),
    ("first-refusal", "one-step", planted("board", blames_the_board)),
    ("candidates-complete", "two-steps", planted("moves_of", single_steps)),
    ("never-faults", "one-step", planted("after_exchange", exchange_adds_a_dyade)),
    ("canonical", "one-step", planted("after_exchange", exchange_turns_the_dyade_over)),
    ("no-stalemate", "position", added("not mover(position, move).gold")),
]


def proof_status(problem, name, case):
    return Prove(problem, name, case, frozenset(problem.session.conditions)).run(False).status


@pytest.mark.slow
@pytest.mark.parametrize(("id", "case", "change"), BREAKS, ids=[f"{id} {case}" for id, case, _ in BREAKS])
def test_a_theorem_fails_when_its_subject_is_broken(id, case, change):
    problem, name = change(), Name("theorem", f"dyade.{id}")
    assert proof_status(problem, name, case) == "sat"
    assert Refute(problem, name, (case,), small=False).run(False).example


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "case", "status"),
    [
        ("no-self-capture", "one-step", "unsat"),
        ("never-more", "one-step", "unsat"),
        ("one-foot-stands", "one-step", "unsat"),
        ("moves-exactly", "one-step", "unsat"),
        ("captures-exactly", "one-step", "unsat"),
        ("one-capture-a-step", "two-steps", "unsat"),
        ("gold-on-far-rank", "one-step", "unsat"),
        ("turn-passes", "one-step", "sat"),
    ],
)
def test_a_side_that_keeps_the_turn_breaks_only_the_theorem_about_turns(id, case, status):
    again = house("def next_player(setting, position, move):\n    return position.turn")
    assert proof_status(again(), Name("theorem", f"dyade.{id}"), case) == status


def test_a_copys_theorem_about_passes_holds_whoever_is_on_turn_afterwards():
    start, holds = play.start(None), theorems.pass_changes_nothing
    for after in (start, with_turn(start, opponent(start.turn))):
        assert holds(None, start, PASS, after)
        assert not holds(None, start, PASS, after._replace(own=after.own[1:]))


def test_no_theorem_is_left_out():
    tested = {id for id, _, _ in BREAKS} | {"stays-valid", "only-pairing"}
    assert {f"dyade.{id}" for id in tested} == set(theorems_of(find_game("dyade")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("condition", "change"),
    [
        ("chained", without("chain")),
        ("feet-apart", without("free-square")),
        ("uncrossed", GOLD_IS_SAFE),
        ("gold-count", planted("after_exchange", exchange_is_free)),
    ],
)
def test_a_condition_of_validity_is_lost_with_its_rule(condition, change):
    assert proof_status(change(), Name("condition", condition), "one-step") == "sat"


@pytest.mark.slow
@pytest.mark.parametrize("id", ["dyade.half-turn", "dyade.legal-exactly-when"])
def test_the_proof_about_the_pass_notices_a_one_sided_rule(id):
    assert proof_status(SILVER_MAY_PASS(), Name("theorem", id), "pass") == "sat"


def test_another_set_up_is_not_the_only_pairing():
    problem = planted("setup", start_too_far_forward)()
    assert Exhaust(problem, Name("theorem", "dyade.only-pairing")).run(False).status == "sat"


def test_four_squares_in_a_ring_have_two_pairings():
    assert len(list(pairings(frozenset({Square(1, 3), Square(2, 2), Square(2, 4), Square(3, 3)})))) == 2


def test_no_retreat_stalemates_a_full_far_rank():
    game = Problem(find_game("dyade")).load({"direction": "no-retreat"})
    position = game.parse_position("silver=b10a11,d10c11,f10e11,h10g11 black=b1a2")
    assert [game.format_action(action) for action in game.legal_actions(position)] == ["pass"]


def test_lying_across_is_what_two_line_segments_do():
    def sides(line, other):
        (a, b), (c, d) = ends(line)
        return [(c - a) * (file - b) - (d - b) * (rank - a) for rank, file in ends(other)]

    placed = [
        Dyade(low, high, False)
        for low, high in product(SQUARES, repeat=2)
        if high.rank - low.rank == abs(high.file - low.file) == 1
    ]
    assert len(placed) == 140
    for one, other in product(placed, repeat=2):
        cut = all(min(pair) < 0 < max(pair) for pair in (sides(one, other), sides(other, one)))
        assert lies_across(ends(one), other) == lies_across(ends(one)[::-1], other) == cut


def test_every_army_has_an_order_with_the_lifted_dyade_first():
    # The first two share b2, as they may under changed rules.
    army = [Dyade(Square(1, file), Square(2, high), False) for file, high in ((1, 2), (3, 2), (5, 6))]
    turns = [Seq([(True, dyade) for dyade in army[n:] + army[:n]], "sorted") for n in range(3)]
    for square in SQUARES:
        fitting = sum(lifted_comes_first(order, square) for order in turns)
        assert fitting == (1 if any(square in ends(dyade) for dyade in army) else 3)
