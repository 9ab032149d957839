"""What is counted in a game of Dyade."""

from collections.abc import Sequence

from regelwerk import Game
from regelwerk.games.dyade.pieces import Move, Position, Side
from regelwerk.games.dyade.terms import dyades, is_over, is_pass, opponent
from regelwerk_tools.simulation.tally import Measure, Tally


class DyadeTally(Tally[Position, Move]):
    headlines = ("captures", "exchanges", "lost_turns")

    def __init__(self, game: Game[Position, Move], start: Position) -> None:
        super().__init__(game, start)
        self.first_gold: tuple[Side, int] | None = None

    def see(self, before: Position, legal: Sequence[Move], action: Move, after: Position) -> None:
        counts = self.counts
        counts["turns"] += 1
        counts["captures"] += len(before.enemy) - len(dyades(after, opponent(before.turn)))
        counts["passes"] += is_pass(action)
        if action.exchange:
            counts["exchanges"] += 1
            self.first_gold = self.first_gold or (before.turn, counts["turns"])
        if self.first_gold and is_over(after):
            side, turn = self.first_gold
            counts["finished_with_gold"] = 1
            counts["first_gold_wins"] = int(self.game.winner(after) == side)
            counts["turns_after_gold"] = counts["turns"] - turn

    @staticmethod
    def measures(colours: Sequence[str]) -> list[Measure]:
        return [
            Measure("captures", "captures", "mean", "captures"),
            Measure("exchanges", "exchanges", "mean", "exchanges"),
            Measure("lost_turns", "lost turns", "rate", "passes", "turns"),
            Measure("first_gold_wins", "first gold wins", "share", "first_gold_wins", "finished_with_gold"),
            Measure(
                "turns_after_gold", "turns after first gold", "mean", "turns_after_gold", "finished_with_gold"
            ),
        ]
