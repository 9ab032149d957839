"""Playing numbered games. Game N of a setup is the same in any process, on any machine."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from regelwerk import BadInput, Game
from regelwerk_tools.analysis.simulation.differences import Differences
from regelwerk_tools.analysis.simulation.players import player_for
from regelwerk_tools.analysis.simulation.setups import Setup
from regelwerk_tools.analysis.simulation.tactics import pick
from regelwerk_tools.per_game import part_for

# What happened in one game. A count that is missing is 0.
Counts = dict[str, int]

# A dead game stays dead, so the costly test can wait.
DEAD_TEST_EVERY = 100
# Only changed rules let a turn go on for so many actions.
LONGEST_TURN = 1000


def play_batch(setup: Setup, key: str, numbers: Sequence[int]) -> dict[int, Counts]:
    """The piece of work that a worker gets."""
    if setup.key() != key:
        raise BadInput("a worker's regelwerk differs from this one; install the same on every machine")
    return {number: play(setup, number) for number in numbers}


def plies(
    game: Game[Any, Any], setup: Setup, start: Any, number: int
) -> Iterator[tuple[Any, Sequence[Any], Any, Any]]:
    """Each position, its legal actions, the one chosen, and the position after it; it may never end.

    The die and each seat draw from streams of their own, so game N has the same throws in every setup.
    """
    seats = dict(zip(game.colours_in(start), setup.seats, strict=True))
    players = {
        colour: player_for(game, colour, seats, Random(f"{setup.seed} {number} {colour}")) for colour in seats
    }
    die, state = Random(f"{setup.seed} {number} die"), start
    while legal := game.legal_actions(state):
        if game.is_chance(state):
            action = pick(die, legal)
        else:
            action = legal[0] if len(legal) == 1 else players[game.turn(state)](state, legal)
        before, state = state, game.successor(state, action)
        yield before, legal, action, state


def play(setup: Setup, number: int) -> Counts:
    game = setup.game()
    state = start = game.parse_position(setup.position)
    tally = part_for(__package__, game.name).TALLY(game, start)
    differences = Differences(game) if setup.differences else None
    counts = tally.counts
    for made, (before, legal, action, state) in enumerate(plies(game, setup, start, number), 1):
        tally.see(before, legal, action, state)
        if differences and not game.is_chance(before):
            differences.see(before, legal, action)
        if game.winner(state) or counts["turns"] >= setup.max_turns:
            break
        if made >= LONGEST_TURN * (counts["turns"] + 1) or (
            made % DEAD_TEST_EVERY == 0 and game.why_dead(state)
        ):
            break
    if winner := game.winner(state):
        counts.update({"finished": 1, "finished_turns": counts["turns"], f"wins.{winner}": 1})
    else:
        # Changed rules can leave no action at all, which is as dead as a game gets.
        counts["dead" if game.why_dead(state) or not game.legal_actions(state) else "unfinished"] = 1
    counts.update({"games": 1, **(differences.counts if differences else {})})
    return {name: int(count) for name, count in sorted(counts.items()) if count}
