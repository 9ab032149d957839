"""Counts action sequences, as chess programmers do to compare move generators."""

from collections import Counter

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk_tools.common.progress import SILENT, Reporter

# Positions reached by several ways are counted together, as long as they fit in a modest table.
_MOST_POSITIONS = 20_000


def divide(game: AnyGame, state: Position, depth: int, reporter: Reporter = SILENT) -> dict[Action, int]:
    """Counts the sequences of `depth` legal actions by their first."""
    firsts, counts = game.legal_actions(state) if depth else (), {}
    with reporter.progress("Counting", len(firsts)) as advance:
        for action in firsts:
            counts[action] = perft(game, game.successor(state, action), depth - 1)
            advance()
    return counts


def perft(game: AnyGame, state: Position, depth: int) -> int:
    """The number of sequences of `depth` legal actions from the position."""
    if depth == 0:
        return 1
    nodes = 0
    pending = [(depth, Counter([state]))]
    while pending:
        left, counts = pending.pop()
        if left == 1:
            nodes += sum(count * len(game.legal_actions(position)) for position, count in counts.items())
            continue
        further: Counter[Position] = Counter()
        while counts and len(further) < _MOST_POSITIONS:
            position, count = counts.popitem()
            for action in game.legal_actions(position):
                further[game.successor(position, action)] += count
        pending += [(plies, table) for plies, table in ((left, counts), (left - 1, further)) if table]
    return nodes
