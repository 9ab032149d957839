"""Diabolo's legal actions, fast. The tables hold what the rules say where only the board matters."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from regelwerk.game.rules_in_force import RulesInForce
from regelwerk.games.diabolo import rules
from regelwerk.games.diabolo.pieces import (
    CENTRE,
    PASS,
    ROLLS,
    START,
    Action,
    Colour,
    Field,
    Move,
    Phase,
    Position,
    Put,
    Setting,
    Shift,
)
from regelwerk.games.diabolo.routes import paths
from regelwerk.games.diabolo.terms import is_green, passed_fields

# Of the fields in the first mask, exactly those in the second must hold a stone; the third is the last field.
_Route = tuple[int, int, int, Action]
# Entries times fields. An entry grows with the board, so a large board would need memory by its square.
_MOST_ROUTES, _MOST_PLACINGS = 600_000, 40_000


class Tables:
    # Once one of these is changed, they are asked about each route.
    FOLLOWS = dict.fromkeys(("diabolo.green", "diabolo.barrier", "diabolo.own-figure"))

    def __init__(self, setting: Setting, changed: RulesInForce | None) -> None:
        self.setting = setting
        self.asked = [it.allows for it in changed.code.judges if it.id in self.FOLLOWS] if changed else []
        self.bit = {field: 1 << index for index, field in enumerate(sorted(setting.board.fields))}
        self.routes: dict[tuple[Colour | None, Field, int], list[_Route]] = {}
        self.placings: dict[tuple[Phase, Field | None], tuple[list[Action], dict[Field, int]]] = {}

    def legal_actions(self, position: Position) -> Sequence[Action]:
        if position.phase == "roll":
            return list(ROLLS)
        if position.phase == "move":
            moves = self._moves(position)
            return moves if moves and self.setting.readings.move_duty == "must" else [*moves, PASS]
        if position.phase == "shift":
            return [
                *chain.from_iterable(self._placings(position, bridge) for bridge in position.crossed),
                PASS,
            ]
        return [] if position.phase == "over" else self._placings(position, None)

    def _moves(self, position: Position) -> list[Action]:
        bit, sources = self.bit.__getitem__, dict.fromkeys(position.figures[position.turn])
        stones = sum(map(bit, set(position.stones)))
        blocked = (
            sum(map(bit, sources.keys() - {CENTRE})) if self.setting.readings.own_figure == "blocks" else 0
        )
        moves = []
        for source in sources:
            key = (position.turn if source == START else None, source, position.throw)
            if key not in self.routes:
                self._make_room(self.routes, _MOST_ROUTES)
                self.routes[key] = self._routes(position, source)
            for watched, needed, target, move in self.routes[key]:
                if self.asked or (stones & watched == needed and not target & blocked):
                    moves.append(move)
        for allows in self.asked:
            moves = [move for move in moves if allows(self.setting, position, move)]
        return moves

    def _make_room(self, table: dict[Any, Any], most: int) -> None:
        if len(table) * len(self.bit) > most:
            table.clear()

    def _routes(self, position: Position, source: Field) -> list[_Route]:
        board, routes = self.setting.board, list[_Route]()
        for move in map(Move, paths(board, position.turn, source, position.throw)):
            if rules.turning(self.setting, position, move):
                needed = sum(self.bit[field] for field in move.path[1:] if is_green(board, field))
                passed = sum(self.bit[field] for field in passed_fields(move))
                routes.append((passed | needed, needed, self.bit[move.target], move))
        return routes

    def _placings(self, position: Position, bridge: Field | None) -> list[Action]:
        key = (position.phase, bridge)
        if key not in self.placings:
            self._make_room(self.placings, _MOST_PLACINGS)
            self.placings[key] = self._placings_on_empty_board(position, bridge)
        everywhere, places = self.placings[key]
        actions = everywhere.copy()
        taken = {places[field] for field in chain(position.stones, *position.figures) if field in places}
        for place in sorted(taken, reverse=True):
            del actions[place]
        return actions

    def _placings_on_empty_board(
        self, position: Position, bridge: Field | None
    ) -> tuple[list[Action], dict[Field, int]]:
        empty = position._replace(figures=((), (), (), ()), stones=())
        tried = (Shift(bridge, field) if bridge else Put(field) for field in self.bit)
        actions: list[Action] = [
            action
            for action in tried
            if rules.free_field(self.setting, empty, action) and rules.outer_ring(self.setting, empty, action)
        ]
        return actions, {action.target: place for place, action in enumerate(actions)}
