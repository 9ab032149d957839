"""Every position that a game on a tiny board can come to, and which of them are dead."""

from collections import defaultdict


def explore(game, start=None):
    """Gives all positions, and those from which no sequence of actions leads to a win."""
    positions, before = [start or game.start()], defaultdict(list)
    seen = set(positions)
    for position in positions:
        for action in game.legal_actions(position):
            after = game.successor(position, action)
            before[after].append(position)
            if after not in seen:
                seen.add(after)
                positions.append(after)
    waiting = [position for position in positions if game.winner(position)]
    alive = set(waiting)
    for position in waiting:
        fresh = set(before[position]) - alive
        alive |= fresh
        waiting += fresh
    return seen, seen - alive


def tiny_board(rings, inward=None, entries=("a1", "a1", "a2", "a2"), figures=1):
    board = {"format": 1, "name": "tiny", "rings": list(rings), "figures": figures, "stones": 1}
    board["entries"] = {
        c: e.split() for c, e in zip(("red", "blue", "orange", "violet"), entries, strict=True)
    }
    return board | ({"inward": inward.split()} if inward else {})
