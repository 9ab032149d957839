"""How the players judge Diabolo: by the throws that each colour's figures still need."""

from collections.abc import Mapping, Sequence
from operator import mul
from typing import ClassVar

from regelwerk import Game
from regelwerk.game.players import Levels, Seat, Tactics
from regelwerk.games.diabolo.pieces import COLOUR_NAMES, HIGHEST_THROW, PASS, Action, Colour, Field, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.games.diabolo.throws import expected_throws

# How much each figure counts, the foremost first. One figure wins the game; the others are its reserve.
WHOLE = 24
USUAL = (20, 3, 1)


class DiaboloTactics(Tactics[Position, Action]):
    styles: ClassVar[Mapping[str, Levels | None]] = {"runner": None, "pack": Levels(3, 2, 4), "ally": None}
    noise = 2000
    width = 4

    def __init__(self, game: Game[Position, Action], colour: str, seats: Mapping[str, Seat]) -> None:
        super().__init__(game, colour, seats)
        self.expected = expected_throws(game.rules, game.setting, tuple(game.readings.items()))
        self.distances = self.expected.distances
        kind, level = self.seat
        self.weights = (
            (WHOLE,) if kind == "runner" else (WHOLE // level,) * level if kind == "pack" else USUAL
        )
        allies = {name for name, seat in seats.items() if seat.kind == "ally"}
        if colour in allies and len(allies) < len(seats):
            self.team = allies
        self.friends = [COLOUR_NAMES.index(name) for name in seats if name in self.team]
        self.rivals = [COLOUR_NAMES.index(name) for name in seats if name not in self.team]

    def worth(self, state: Position) -> int:
        steps = self.distances.steps(state.stones)
        own = [sum(map(mul, self._costs(state, steps, colour), self.weights)) for colour in self.friends]
        rivals = [sum(map(mul, self._costs(state, steps, colour), USUAL)) for colour in self.rivals]
        if self.seat.kind == "ally":
            return 2 * (_blend(rivals) + self._threat(state, steps)) - _blend(own)
        return _blend(rivals) - _blend(own)

    def shortlist(
        self, state: Position, actions: Sequence[Action], chance: Chance | None
    ) -> Sequence[Action]:
        if state.phase == "roll":
            return actions
        if state.phase == "move":
            if self.seat.kind != "runner":
                return actions
            runner = self.distances.graph.fields[self._foremost(state, [state.turn])[1]]
            return [action for action in actions if action.source == runner] or actions
        if chance is None and PASS in actions:
            return [PASS]
        wanted = self._stone_fields(state, actions, chance)
        chosen = [action for action in actions if action.target in wanted or action == PASS]
        if chance is None:
            return chosen[:1] or actions[:1]
        return [*chosen, chance.pick(actions), chance.pick(actions)]

    def _stone_fields(self, state: Position, actions: Sequence[Action], chance: Chance | None) -> set[Field]:
        """Where a stone may do some good: in the way of the mover's foremost rival, or as a short cut."""
        distances, greens = self.distances, self.distances.board.greens
        free = {action.target for action in actions}
        others = [colour for colour in self.friends + self.rivals if colour != state.turn]
        _, rival = self._foremost(state, self.rivals if state.turn in self.friends else others)
        ahead = [
            field for field in distances.route(state.stones, rival) if field in free and field not in greens
        ]
        if chance is None:
            return set(ahead[:1])
        _, own = self._foremost(state, [state.turn])
        routes = distances.route(distances.all_bridged, own) + distances.route(state.stones, own)
        return {*ahead[:3], *(chance.pick(ahead) for _ in ahead[:4]), *greens.intersection(routes)}

    def _costs(self, state: Position, steps: list[int], colour: Colour) -> list[int]:
        cost, numbers = self.expected.cost, self.distances.graph.numbers
        return sorted([cost(steps, numbers.get(field, colour)) for field in state.figures[colour]])

    def _foremost(self, state: Position, colours: Sequence[Colour]) -> tuple[Colour, int]:
        """The colour and place of the figure that is nearest to winning. A tie goes to the next in turn."""
        steps = self.distances.steps(state.stones)
        figures = [
            (colour, self.distances.graph.place(colour, field))
            for colour in sorted(colours, key=lambda colour: (colour - state.turn) % len(COLOUR_NAMES))
            for field in state.figures[colour]
        ]
        return min(figures, key=lambda figure: self.expected.cost(steps, figure[1]))

    def _threat(self, state: Position, steps: list[int]) -> int:
        """What the leader stands to lose by the allies' next throw; halved, since it may run first."""
        leader, prey = self._foremost(state, self.rivals)
        hunters = [
            self.distances.graph.place(colour, field)
            for colour in self.friends
            for field in state.figures[colour]
        ]
        reach = self.expected.reach
        hits = sum(any(prey in reach[hunter][throw] for hunter in hunters) for throw in range(HIGHEST_THROW))
        loss = self.expected.cost(steps, leader) - self.expected.cost(steps, prey)
        return WHOLE * loss * hits // (2 * HIGHEST_THROW)


def _blend(costs: list[int]) -> int:
    """Mostly the best of some colours."""
    return (3 * min(costs) + sum(costs) // len(costs)) // 4
