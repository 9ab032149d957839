"""Dyade's legal moves, fast. The tables hold what the rules say of a dyade that stands alone.

In company only two things change: a foot of its own side may be in the way (the enemy keeps to the other
colour), and a capture halfway may end a gold dyade's move.
"""

from typing import Any, ClassVar

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.dyade import rules
from regelwerk.games.dyade.pieces import (
    PASS,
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
    Stride,
)
from regelwerk.games.dyade.space import diagonal_neighbours
from regelwerk.games.dyade.terms import colour_of, feet, stepped

_BIT = {square: 1 << index for index, square in enumerate(SQUARES)}
_OF_COLOUR = {side: [it for it in SQUARES if colour_of(it) == side] for side in SIDES}
# Keeps the game from being over, and is in nobody's way.
_FAR_AWAY = (Dyade(Square(-9, -9), Square(-8, -8), False),)


# With long chains, a gold dyade has thousands of moves.
_MOST_MOVES = 300_000


class _Options(dict[int, list[Move]]):
    """One dyade's moves, by which of the squares in its reach are occupied. Sets of squares are bit masks."""

    __slots__ = ("alone", "crossing", "footprint", "possible", "reach")

    def __init__(self, tables: "Tables", lonely: Position) -> None:
        (dyade,), setting = lonely.own, tables.setting
        self.footprint = _BIT[dyade.low] | _BIT[dyade.high]
        self.possible = list[tuple[int, Move]]()  # each with its landings
        halves = set[int]()  # single steps that are a whole move only if they capture
        self.crossing: dict[Dyade, Move] = {}
        self.reach, elsewhere = 0, ~self.footprint
        for first, bit in tables.steps(lonely):
            single, exchange, halfway = Move((first,)), Move((first,), True), stepped(dyade, first)
            if not rules.gold_move(setting, lonely, single):
                halves.add(len(self.possible))
            self.possible.append((bit & elsewhere, single))
            if not dyade.gold:
                if rules.exchange(setting, lonely, exchange) and rules.gold_supply(setting, lonely, exchange):
                    self.possible.append((bit & elsewhere, exchange))
                continue
            self.crossing |= dict.fromkeys(_crossed_by(halfway), single)
            seconds = tables.steps(lonely._replace(own=(halfway,)))
            for foot in feet(halfway):
                # `gold-move` asks which foot is lifted, and not where it lands.
                if rules.gold_move(setting, lonely, Move((first, Step(foot, foot)))):
                    self.possible += [
                        ((bit | to) & elsewhere, Move((first, it))) for it, to in seconds if it.lifted == foot
                    ]
        self.alone = (
            [it for at, it in enumerate(self.possible) if at not in halves] if halves else self.possible
        )
        for landings, _ in self.alone:
            self.reach |= landings

    def __missing__(self, occupied: int) -> list[Move]:
        if len(self) * len(self.alone) > 2000:
            self.clear()
        self[occupied] = [move for landings, move in self.alone if not landings & occupied]
        return self[occupied]

    def may_end_early(self, setting: Setting, position: Position) -> bool:
        return any(
            rules.first_step_ends_move(setting, position, self.crossing[enemy])
            for enemy in self.crossing.keys() & position.enemy
        )


class _Table(dict[Dyade, _Options]):
    def __init__(self, tables: "Tables", side: Side, spare: bool) -> None:
        self.tables, self.side, self.spare, self.moves = tables, side, spare, 0

    def __missing__(self, dyade: Dyade) -> _Options:
        if self.moves > _MOST_MOVES // 4:
            self.clear()
            self.moves = 0
        self[dyade] = _Options(self.tables, Position((dyade,), _FAR_AWAY, self.spare, False, self.side))
        self.moves += len(self[dyade].alone)
        return self[dyade]


class Tables:
    FOLLOWS: ClassVar = {"dyade.chain": {"turn"}}

    def __init__(self, setting: Setting, changed: RulesInForce | None) -> None:
        self.setting = setting
        self.chain: Any = changed.code.chain if changed else rules.chain
        self.is_changed = changed is not None
        self.options = {
            side: [_Table(self, side, spare).__getitem__ for spare in (False, True)] for side in SIDES
        }
        self._steps: dict[tuple[Side, Dyade], list[tuple[Step, int]]] = {}

    def steps(self, lonely: Position) -> list[tuple[Step, int]]:
        """The steps that the rules allow to a dyade that stands alone, each with its landing."""
        (dyade,), setting = lonely.own, self.setting
        if (key := (lonely.turn, dyade)) not in self._steps:
            strides = [
                Stride(lifted, landing, standing, dyade.gold)
                for lifted, standing in ((dyade.low, dyade.high), (dyade.high, dyade.low))
                for landing in (_OF_COLOUR[lonely.turn] if self.is_changed else diagonal_neighbours(standing))
            ]
            for rule in (self.chain, rules.own_colour, rules.free_square, rules.direction):
                strides = [it for it in strides if rule(setting, lonely, it)]
            self._steps[key] = [(Step(it.lifted, it.landing), _BIT[it.landing]) for it in strides]
        return self._steps[key]

    def legal_actions(self, position: Position) -> list[Action]:
        own, enemy, spare, _, side = position[:5]  # state may follow
        if not own or not enemy:
            return []
        army = list(map(self.options[side][spare], own))
        occupied = 0
        for options in army:
            occupied += options.footprint
        legal: list[Action] = []
        for options in army:
            if options.crossing and options.may_end_early(self.setting, position):
                free = (move for landings, move in options.possible if not landings & occupied)
                legal += [move for move in free if rules.gold_move(self.setting, position, move)]
            else:
                legal += options[occupied & options.reach]
        return legal or [PASS]


def _crossed_by(dyade: Dyade) -> list[Dyade]:
    low, high = Square(dyade.low.rank, dyade.high.file), Square(dyade.high.rank, dyade.low.file)
    return [Dyade(low, high, gold) for gold in (False, True)]
