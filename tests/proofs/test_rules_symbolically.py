"""The evaluator against CPython on the rules themselves, and the unknowns against real positions and
boards."""

from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from binding import bind
from regelwerk.game.boards import load_board, shipped_boards
from regelwerk.game.registry import find_game
from regelwerk.game.user_code import UserFile
from regelwerk.games.diabolo.pieces import CENTRE, COLOURS, START, Field
from regelwerk_proofs.games.diabolo.boards import AnyBoard
from regelwerk_proofs.games.diabolo.world import any_field
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.symbolic.concrete import Assignment
from regelwerk_proofs.symbolic.sequences import contains, item_at
from regelwerk_proofs.symbolic.terms import Term, integer
from regelwerk_proofs.symbolic.values import equal

HOUSE = Path(__file__).parents[2] / "examples" / "house_rules"
PROBLEMS = {
    "dyade": Problem(find_game("dyade")),
    "dyade, changed": Problem(
        find_game("dyade"), ("dyade.one-foot",), (UserFile.read(HOUSE / "untouchable_gold.py"),)
    ),
    "diabolo on every board": Problem(find_game("diabolo")),
    "diabolo on mini, changed": Problem(
        find_game("diabolo"), ("diabolo.green",), (UserFile.read(HOUSE / "jump_with_six.py"),), board="mini"
    ),
}
DYADE_MIDGAMES = (
    "silver=a9b10,c9d10,e7f8G black=c8d9,a10b11,g8h9G,d7e6",
    "silver=c3d4G,a1b2 black=d5e4,b5c6,e2f3",
    "silver=c9d10 black=d9e10,b1c2 turn=black",
)


class OnBoard(Assignment):
    """Reads the unknown board's functions off a real one."""

    def __init__(self, values, board):
        rings = sum(size > 0 for size in board.sizes)
        super().__init__(
            values | {"board.rings": rings, "board.figures": board.figures, "board.stones": board.stones}
        )
        self.functions = {
            "board.size": lambda ring: max(3, board.sizes[ring]),
            "board.green": lambda *field: field in board.greens,
            "board.linked": lambda *field: field in dict(board.links),
            "board.inward": lambda *field: max(1, dict(board.links).get(field, START).number),
            "board.entry": lambda colour, number: (colour, Field(1, number)) in board.entries,
        }

    def _compute(self, term):
        if term.op != "apply":
            return super()._compute(term)
        return self.functions[term.data](*[self._known[a] if isinstance(a, Term) else a for a in term.args])


def some_moment(problem, random):
    """A game under random readings, a position from its play, and actions: legal ones, and others near
    them."""
    readings = random.choice(problem.rules.spec.all_mixes())
    if problem.plugin.name == "dyade":
        game = problem.load(readings)
        position = random.choice([game.start(), *map(game.parse_position, DYADE_MIDGAMES)])
    else:
        game = problem.load(
            readings,
            board=problem.board or random.choice(list(shipped_boards(find_game("diabolo")))),
            players=random.randint(2, 4),
        )
        position = game.start()
    earlier = []
    for _ in range(random.choice([0, 2, 6] if problem.plugin.name == "dyade" else [3, 20, 40, 60])):
        if legal := game.legal_actions(position):
            earlier.append(random.choice(legal))
            position = game.apply(position, earlier[-1])
    tried = list(game.rules.code.actions_to_try(game.setting, position))
    pools = [
        game.legal_actions(position),
        game.legal_actions(position),
        tried,
        earlier,
        [game.parse_action("pass")],
    ]
    return game, position, [random.choice(pool) for pool in pools if pool]


@cache
def unknown_outcomes(problem, kind):
    session, action = problem.session, problem.session.world.actions[kind]
    return session.refusal(problem.rules, action), session.successor(problem.rules, action), session.valid(())


@pytest.mark.slow
@pytest.mark.parametrize("name", PROBLEMS)
def test_refusal_successor_and_validity_are_cpythons(name):
    problem = PROBLEMS[name]
    session, world, refusals = problem.session, problem.session.world, set()

    @settings(max_examples=40)
    @given(st.integers(0, 2**32))
    def agree(seed):
        random = Random(seed)
        game, position, actions = some_moment(problem, random)
        for action in actions:
            kind = next(
                kind for kind, unknown in world.actions.items() if equal(unknown, action) is not False
            )
            refusal, after, is_covered = unknown_outcomes(problem, kind)
            known = bind((world.readings, world.actions[kind]), (game.setting.readings, action), {})
            # A world may ask for some order of the slots, but one must be among those that it covers.
            orders = (
                bind(world.position, position, dict(known), lambda some: random.sample(some, len(some)))
                for _ in range(300)
            )
            known = next(order for order in orders if Assignment(order)(world.given))
            if kind == "pass":
                has_move = game.rules.written["has_move"](game.setting, position)
                searches = session.evaluator.searches.items()
                known |= {term.data: has_move and not it.is_for_faults for term, it in searches}
            values = Assignment(known) if world.is_real else OnBoard(known, game.setting.board)
            assert values((is_covered, world.position, world.actions[kind])) == (True, position, action)
            assert values(refusal) == (game.refusal(position, action), False)
            refusals.add(game.refusal(position, action))
            if game.refusal(position, action) is None:
                real = game.apply(position, action)
                assert values(after) == (real, False)
                condition = random.choice(world.conditions)
                held = session.call(condition.holds, world.setting, after.value)
                assert values(held) == (condition.holds(game.setting, real), False)

    agree()
    assert None in refusals
    assert len(refusals) >= 5


@pytest.mark.parametrize("name", list(shipped_boards(find_game("diabolo"))))
def test_the_unknown_board_can_be_each_shipped_one(name):
    board, unknown = load_board(find_game("diabolo"), name).board, AnyBoard()
    here, there, colour = any_field("here"), any_field("there"), integer("colour", 0, 3)
    asked = (
        contains(unknown.fields, here),
        contains(unknown.greens, here),
        contains(unknown.links, (here, there)),
        contains(unknown.entries, (colour, here)),
        item_at(unknown.sizes, here.ring)[1],
    )
    beyond = [Field(ring, size + 1) for ring, size in enumerate(board.sizes)]
    for field in (*board.fields, *beyond):
        target = dict(board.links).get(field, CENTRE)
        for other, seat in zip(
            (target, target._replace(number=target.number + 1), field, CENTRE), COLOURS, strict=True
        ):
            assert OnBoard(bind((here, there, colour), (field, other, seat), {}), board)(asked) == (
                field in board.fields,
                field in board.greens,
                (field, other) in board.links,
                (seat, field) in board.entries,
                board.sizes[field.ring],
            )
