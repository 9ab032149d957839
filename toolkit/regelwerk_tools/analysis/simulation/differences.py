"""Where, in a game that is being played, another reading would rule differently."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from regelwerk import Game
from regelwerk.referee import Watched
from regelwerk.spec import python_name


def alternatives(game: Game[Any, Any]) -> list[tuple[str, str]]:
    """Each single change to the game's readings."""
    readings = game.spec.readings
    return [
        (name, value) for name in readings for value in readings[name].values if value != game.readings[name]
    ]


class Differences:
    """Counts, for each single change, the decisions at which it rules differently.

    `legality`: the legal actions differ. `outcome`: one that both allow leads to different positions.
    `played`: the action that was chosen is one of those.
    """

    def __init__(self, game: Game[Any, Any]) -> None:
        self.game, self.counts = game, Counter[str]()
        self._others = [
            (f"{name}={value}", python_name(name), game.with_readings({name: value}))
            for name, value in alternatives(game)
        ]
        self._watched = Watched(game.setting.readings)
        self._spy = game.with_readings({})
        self._spy.setting = game.setting._replace(readings=self._watched)

    def see(self, state: Any, legal: Sequence[Any], chosen: Any) -> None:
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

    def _depending(self, state: Any, legal: Sequence[Any]) -> dict[str, list[tuple[Any, Any]]]:
        """Actions and their results, by the readings that were asked for. Rules are pure, so no other can
        change a result."""
        asked = self._watched.asked
        depending: dict[str, list[tuple[Any, Any]]] = {}
        for action in legal:
            after = self._spy.successor(state, action)
            while asked:
                depending.setdefault(asked.pop(), []).append((action, after))
        return depending
