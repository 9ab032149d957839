"""Where, in a game that is being played, another reading would rule differently."""

from collections import Counter
from collections.abc import Sequence

from regelwerk.game.game import AnyGame
from regelwerk.game.mixes import Watched
from regelwerk.game.spec import python_name
from regelwerk.game.values import Action, Position


class Differences:
    """Counts, for each single change, the decisions at which it rules differently.

    `legality`: the legal actions differ. `outcome`: one that both allow leads to different positions.
    `played`: the action that was chosen is one of those.
    """

    def __init__(self, game: AnyGame) -> None:
        self.game, self.counts = game, Counter[str]()
        self._others = [
            (f"{name}={value}", python_name(name), game.with_readings({name: value}))
            for name, value in game.spec.single_changes(game.readings)
        ]
        self._watched = Watched(game.readings)
        self._spy = game.with_readings({})
        self._spy.setting = game.setting._replace(readings=self._watched)

    def see(self, state: Position, legal: Sequence[Action], chosen: Action) -> None:
        self.counts["decisions"] += 1
        depending = self._depending(state, legal)
        for change, name, other in self._others:
            theirs = other.legal_actions(state)
            in_legality = theirs != legal and set(theirs) != set(legal)
            in_outcome = [
                action
                for action, after in depending.get(name, ())
                if other.successor(state, action) != after and action in theirs
            ]
            if in_legality or in_outcome:
                self.counts[f"{change} decisions"] += 1
                self.counts[f"{change} games"] = 1
                self.counts[f"{change} legality"] |= in_legality
                self.counts[f"{change} outcome"] |= bool(in_outcome)
                self.counts[f"{change} played"] |= chosen in in_outcome or chosen not in theirs

    def _depending(
        self, state: Position, legal: Sequence[Action]
    ) -> dict[str, list[tuple[Action, Position]]]:
        """Groups actions and their results by the readings that they asked for; no other can change one."""
        asked = vars(self._watched)
        depending: dict[str, list[tuple[Action, Position]]] = {}
        for action in legal:
            after = self._spy.successor(state, action)
            while asked:
                depending.setdefault(asked.popitem()[0], []).append((action, after))
        return depending
