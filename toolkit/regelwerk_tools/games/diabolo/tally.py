"""What is counted in a game of Diabolo."""

from collections.abc import Sequence

from regelwerk import Game
from regelwerk.games.diabolo.pieces import COLOUR_NAMES, HIGHEST_THROW, START, Action, Colour, Field, Position
from regelwerk_tools.games.diabolo.throws import Stones, distances_on
from regelwerk_tools.simulation.tally import Measure, Tally


class DiaboloTally(Tally[Position, Action]):
    headlines = ("captures", "lost_throws", "barriers_taken")

    def __init__(self, game: Game[Position, Action], start: Position) -> None:
        super().__init__(game, start)
        self.distances = distances_on(game.setting.board)
        self.held_by: dict[Colour, Field] = {}
        self.is_under_way = start.phase in ("move", "put", "shift")

    def see(self, before: Position, legal: Sequence[Action], action: Action, after: Position) -> None:
        counts, name = self.counts, COLOUR_NAMES[before.turn]
        self.is_under_way |= action.kind == "roll"
        if self.is_under_way and after.phase in ("roll", "over"):
            counts["turns"] += 1
        counts["shifts"] += action.kind == "shift"
        if before.phase != "move":
            return
        is_lost = len(legal) == 1 and action.kind == "pass"
        for suffix in ("", f".{name}"):
            counts[f"throws{suffix}"] += 1
            counts[f"lost_throws{suffix}"] += is_lost
            counts[f"barriers_taken{suffix}"] += after.phase == "put"
        for colour, (were, are) in enumerate(zip(before.figures, after.figures, strict=True)):
            if colour != before.turn and were != are:
                counts["captures"] += (taken := are.count(START) - were.count(START))
                counts[f"captured.{COLOUR_NAMES[colour]}"] += taken
                self.held_by.pop(colour, None)
        self._time_the_wait(before, after)

    def _time_the_wait(self, before: Position, after: Position) -> None:
        """Counts the throws that a barrier costs.

        A wait begins with a barrier within a throw on the foremost figure's shortest route. It ends well
        when the colour takes that barrier, or gets a figure as near to the centre as it lies.
        """
        distances, colour = self.distances, before.turn
        bridges = tuple(stone for stone in before.stones if stone in distances.board.greens)
        barriers = set(before.stones).difference(bridges, [START])
        barrier = self.held_by.pop(colour, None)
        if barrier not in barriers:
            ahead = distances.route(bridges, self._foremost(before, colour, bridges))[:HIGHEST_THROW]
            barrier = next((field for field in ahead if field in barriers), None)
        if barrier is None:
            return
        self.counts[f"throws_held.{COLOUR_NAMES[colour]}"] += 1
        steps = distances.steps(bridges)
        if steps[self._foremost(after, colour, bridges)] <= steps[distances.graph.numbers[barrier]]:
            self.counts[f"barriers_overcome.{COLOUR_NAMES[colour]}"] += 1
        else:
            self.held_by[colour] = barrier

    def _foremost(self, position: Position, colour: Colour, bridges: Stones) -> int:
        places = (self.distances.graph.place(colour, field) for field in position.figures[colour])
        return min(places, key=self.distances.steps(bridges).__getitem__)

    @staticmethod
    def measures(colours: Sequence[str]) -> list[Measure]:
        found = [
            Measure("captures", "captures", "mean", "captures"),
            Measure("lost_throws", "lost throws", "rate", "lost_throws", "throws"),
            Measure("barriers_taken", "barriers taken", "mean", "barriers_taken"),
            Measure("shifts", "bridges shifted", "mean", "shifts"),
        ]
        for name in colours:
            lost, taken, captured = f"lost_throws.{name}", f"barriers_taken.{name}", f"captured.{name}"
            held, overcome = f"throws_held.{name}", f"barriers_overcome.{name}"
            found += [
                Measure(captured, f"{name}'s figures captured", "mean", captured),
                Measure(lost, f"{name}'s lost throws", "rate", lost, f"throws.{name}"),
                Measure(taken, f"barriers taken by {name}", "mean", taken),
                Measure(
                    f"barrier_wait.{name}", f"{name}'s throws to overcome a barrier", "mean", held, overcome
                ),
            ]
        return found
