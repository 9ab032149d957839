"""Dyade positions that are built around a move, so that rare things happen often."""

from collections.abc import Iterable, Iterator
from itertools import permutations, product

from regelwerk.games.dyade.pieces import (
    DYADES_A_SIDE,
    FILES,
    PASS,
    RANKS,
    SIDES,
    SQUARES,
    Action,
    Dyade,
    Move,
    Position,
    Setting,
    Side,
    Square,
    Step,
)
from regelwerk.games.dyade.play import successor
from regelwerk.games.dyade.terms import (
    chains_cross,
    colour_of,
    feet,
    is_on_board,
    opponent,
    progress,
    stepped,
    stride_of,
)
from regelwerk.games.dyade.validity import share_a_square
from regelwerk.language.chance import Chance


def _in_block(side: Side, rank: int, file: int) -> Dyade:
    """The side's diagonal of the block of four squares that has this lower left corner."""
    left = colour_of(Square(rank, file)) == side
    return Dyade(Square(rank, file + (not left)), Square(rank + 1, file + left), False)


_BLOCKS = list(product(range(1, RANKS), range(1, FILES)))
_PLACES = {side: [_in_block(side, *block) for block in _BLOCKS] for side in SIDES}


def _near_far_rank(side: Side, ranks: int) -> list[Dyade]:
    return [d for d in _PLACES[side] if max(progress(side, foot) for foot in feet(d)) >= RANKS - ranks]


_AHEAD = {(side, ranks): _near_far_rank(side, ranks) for side in SIDES for ranks in (1, 2, 3, RANKS)}


class _Builder:
    """A position in the making. The first dyade of a side is the likeliest to be gold."""

    def __init__(self, side: Side) -> None:
        self.side = side
        self.own: list[Dyade] = []
        self.enemy: list[Dyade] = []

    def add(self, army: list[Dyade], dyades: Iterable[Dyade], most: int = 1) -> None:
        """Adds as many of the dyades as fit, up to `most`."""
        goal = min(len(army) + most, DYADES_A_SIDE)
        for dyade in dyades:
            if len(army) >= goal:
                return
            if not any(share_a_square(dyade, it) or chains_cross(dyade, it) for it in self.own + self.enemy):
                army.append(dyade)

    def position(self, setting: Setting, chance: Chance, gold: bool) -> Position:
        own, own_spare = _gilded(setting, self.own, gold, chance)
        enemy, enemy_spare = _gilded(setting, self.enemy, chance.one_in(3), chance)
        return Position(own, enemy, own_spare, enemy_spare, self.side)


def _gilded(
    setting: Setting, army: list[Dyade], first: bool, chance: Chance
) -> tuple[tuple[Dyade, ...], bool]:
    """The army with as much gold as the supply allows, and whether its spare is at hand."""
    supply = setting.readings.gold_supply
    wanted = [first, *(chance.one_in(5) for _ in army[1:])] if supply != "none" and army else []
    golden = [index for index, gold in enumerate(wanted) if gold][: None if supply == "unlimited" else 1]
    spare = supply == "unlimited" or (not golden and not (supply == "once" and chance.one_in(3)))
    return tuple(sorted(dyade._replace(gold=index in golden) for index, dyade in enumerate(army))), spare


def situation(setting: Setting, chance: Chance) -> tuple[Position, Action]:
    builder = _Builder(chance.pick(SIDES))
    side, other = builder.side, opponent(builder.side)
    if chance.one_in(20):
        builder.add(
            builder.own, chance.shuffled(_AHEAD[side, chance.pick((1, 1, 2))]), chance.pick((3, 4, 5, 8))
        )
        builder.add(builder.enemy, chance.shuffled(_PLACES[other]))
        return builder.position(setting, chance, chance.one_in(2)), PASS
    gold = setting.readings.gold_supply != "none" and chance.one_in(2)
    dyade = chance.pick(_AHEAD[side, chance.pick((2, 3, RANKS, RANKS))])
    builder.own.append(dyade)
    move = _move_of(dyade._replace(gold=gold), side, chance)
    halfway = stepped(dyade, move.steps[0])
    for place in chance.shuffled((halfway, *(stepped(halfway, step) for step in move.steps[1:2]))):
        if chance.one_in(2.5):
            builder.add(builder.enemy, (enemy for enemy in _PLACES[other] if chains_cross(place, enemy)))
    if chance.one_in(7):
        landing = chance.pick(move.steps).landing
        army, places = (
            (builder.own, _PLACES[side]) if colour_of(landing) == side else (builder.enemy, _PLACES[other])
        )
        builder.add(army, chance.shuffled(place for place in places if landing in feet(place)))
    builder.add(
        builder.own, _around(dyade, side, chance), chance.pick((0, 0, 0, 1, 1, 2, chance.pick(range(8))))
    )
    builder.add(
        builder.enemy, _around(dyade, other, chance), chance.pick((0, 0, 1, 1, 2, chance.pick(range(9))))
    )
    if not builder.enemy and not chance.one_in(12):
        builder.add(builder.enemy, _around(dyade, other, chance))
    if len(move.steps) == 2 and builder.own[1:] and chance.one_in(10):
        move = move._replace(steps=(move.steps[0], _step_of(builder.own[1], chance)))
    position = builder.position(setting, chance, gold)
    if chance.one_in(25 if position.enemy else 2):
        return successor(setting, position, PASS), move if position.enemy else PASS
    return position, move


def _around(dyade: Dyade, side: Side, chance: Chance) -> Iterator[Dyade]:
    """Places for the side's dyades, first near this one, and then further and further off."""
    for reach in (2, 2, 2, 3, 3, 4, *(RANKS,) * 20):
        rank = chance.pick(range(max(1, dyade.low.rank - reach), min(RANKS, dyade.low.rank + reach + 1)))
        file = chance.pick(range(max(1, dyade.low.file - reach), min(FILES, dyade.low.file + reach + 1)))
        yield _in_block(side, rank, file)


def attempt(setting: Setting, position: Position, chance: Chance) -> Action:
    if not position.own or chance.one_in(20):
        return PASS
    return _move_of(
        chance.pick(position.enemy if chance.one_in(20) and position.enemy else position.own),
        position.turn,
        chance,
    )


def _move_of(dyade: Dyade, side: Side, chance: Chance) -> Move:
    count = chance.pick((1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 3)) if dyade.gold else 1 + chance.one_in(12)
    steps: list[Step] = []
    for _ in range(count):
        step = _step_of(dyade, chance)
        if steps and step.lifted == steps[-1].landing and chance.one_in(2):
            step = _step_of(dyade, chance)
        if chance.one_in(40):
            step = step._replace(lifted=steps[0].lifted if steps else chance.pick(SQUARES))
        steps.append(step)
        dyade = stepped(dyade, step)
    near = progress(side, steps[0].landing) in (0, RANKS - 3, RANKS - 2, RANKS - 1)
    return Move(tuple(steps), chance.one_in((8 if dyade.gold else 2) if near else 30))


def _step_of(dyade: Dyade, chance: Chance) -> Step:
    lifted = chance.pick(feet(dyade))
    rank, file = stride_of(dyade, Step(lifted, lifted)).standing
    wild = chance.one_in(8)
    offsets = range(-3, 4) if wild else (-1, 1)
    squares = (Square(rank + chance.pick(offsets), file + chance.pick(offsets)) for _ in range(20))
    # The notation has no name for a square left of the board, or below it.
    return Step(lifted, next((it for it in squares if min(it) >= 1 and (wild or it != lifted)), lifted))


def tour(setting: Setting, chance: Chance) -> Iterator[tuple[Position, Action | None]]:
    """Each place of a dyade; gold in each corner; steps onto and over the edges; and rows that are stuck."""
    for side in SIDES:
        for rank, file in product(range(4), repeat=2):
            spaced = [_in_block(side, r, f) for r, f in _BLOCKS if (r % 4, f % 4) == (rank, file)]
            yield _with_an_enemy(side, spaced, chance), None
        for rank, file in product((1, RANKS - 1), (1, FILES - 1)):
            yield _with_an_enemy(side, [_in_block(side, rank, file)._replace(gold=True)], chance), None
        for dyade in _PLACES[side]:
            position = _with_an_enemy(side, [dyade], chance)
            for (lifted, (rank, file)), up, right in product(permutations(feet(dyade)), (-1, 1), (-1, 1)):
                step = Step(lifted, Square(rank + up, file + right))
                if progress(side, step.landing) == RANKS - 1 and is_on_board(step.landing):
                    yield position, Move((step,), True)
                if min(step.landing) >= 1 and not (
                    1 < step.landing.rank < RANKS and step.landing.file < FILES
                ):
                    yield position, Move((step,))
        for row in (_AHEAD[side, 1][::2], _AHEAD[side, 1][1::2]):
            for gold in (None, *row):
                stuck = [dyade._replace(gold=dyade == gold) for dyade in row]
                yield _with_an_enemy(side, stuck, chance), PASS


def _with_an_enemy(side: Side, own: list[Dyade], chance: Chance) -> Position:
    builder = _Builder(side)
    builder.own = own
    builder.add(builder.enemy, chance.shuffled(_PLACES[opponent(side)]))
    return Position(
        tuple(sorted(own)), tuple(builder.enemy), not any(dyade.gold for dyade in own), True, side
    )
