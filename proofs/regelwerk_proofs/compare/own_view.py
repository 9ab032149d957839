"""Hides from one side of a comparison the state that only the other has.

A rule may look at a position as a whole, so the side must see just what it sees in a game of its own.
"""

from regelwerk.game.game import AnyGame
from regelwerk.game.rules_in_force import rules_in_force
from regelwerk.game.values import Action, Function, Position, Setting
from regelwerk.language.subset import Condition


class OwnView:
    """`game` has the state of both sides. If all of it is its own, the view `is_whole`."""

    def __init__(self, game: AnyGame) -> None:
        self.shared = shared = game.rules
        self.alone = alone = rules_in_force(game.plugin, tuple(sorted(shared.without)), shared.house)
        own_type = alone.position_type
        places = tuple(map(shared.position_type._fields.index, own_type._fields))
        self.is_whole = own_type._fields == shared.position_type._fields

        def narrowed(position: Position) -> object:
            return own_type(*tuple(position[at] for at in places))

        self.narrowed: Function = narrowed

    def condition(self, condition: Condition) -> Condition:
        narrowed, holds = self.narrowed, condition.holds

        def holds_alone(setting: Setting, position: Position) -> bool:
            return holds(setting, narrowed(position))

        return condition if self.is_whole else condition._replace(holds=holds_alone)

    def functions(self) -> tuple[Function, Function, Function]:
        """The side's refusal, successor and status, for positions with the state of both."""
        code = self.shared.code if self.is_whole else self.alone.code
        refuses, plays, stands = code.refusal, code.successor, code.status
        if self.is_whole:
            return refuses, plays, stands
        narrowed, carrying = self.narrowed, self.shared.code.successor
        shared_type, names = self.shared.position_type, self.alone.position_type._fields
        sources = tuple(names.index(name) if name in names else None for name in shared_type._fields)

        def refusal(setting: Setting, position: Position, action: Action) -> object:
            return refuses(setting, narrowed(position), action)

        def successor(setting: Setting, position: Position, action: Action) -> object:
            own, carried = plays(setting, narrowed(position), action), carrying(setting, position, action)
            return shared_type(*tuple(carried[n] if at is None else own[at] for n, at in enumerate(sources)))

        def status(setting: Setting, position: Position) -> object:
            return stands(setting, narrowed(position))

        return refusal, successor, status
