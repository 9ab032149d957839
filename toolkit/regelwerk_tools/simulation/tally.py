"""What is counted in a simulated game, and the measures made of those counts."""

from collections import Counter
from collections.abc import Sequence
from typing import ClassVar, Generic, Literal, NamedTuple

from regelwerk.game.game import Action, Game, State


class Measure(NamedTuple):
    """The sum of one count over all games, divided by the sum of another.

    A `share` counts games among games, and a `rate` events among events; both are shown in per cent.
    """

    id: str
    label: str
    kind: Literal["mean", "share", "rate"]
    counted: str
    per: str = "games"


class Tally(Generic[State, Action]):
    """Counts what happens in one game. `turns` is one of its counts. A game may bring a subclass."""

    # The measures that the table and the plot show after length, wins and endings.
    headlines: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game: Game[State, Action], start: State) -> None:
        self.game = game
        self.counts: Counter[str] = Counter()

    def see(self, before: State, legal: Sequence[Action], action: Action, after: State) -> None:
        self.counts["turns"] += self.game.turn(before) != self.game.turn(after) or self.game.is_over(after)

    @staticmethod
    def measures(colours: Sequence[str]) -> list[Measure]:
        return []
