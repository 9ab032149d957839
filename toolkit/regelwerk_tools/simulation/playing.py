"""Playing numbered games. Game N of a setup is the same in any process, on any machine."""

import pickle
from collections.abc import Iterator, Sequence

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.simulation.differences import Differences
from regelwerk_tools.simulation.seats import player_for
from regelwerk_tools.simulation.setups import Setup

# What happened in one game. A count that is missing is 0.
Counts = dict[str, int]

# A dead game stays dead, so the costly test can wait.
DEAD_TEST_EVERY = 100
# Only changed rules let a turn go on for so many actions.
LONGEST_TURN = 1000


def play_batch(pickled: bytes, key: str, numbers: Sequence[int]) -> dict[int, Counts]:
    """The piece of work that a worker gets. It unpickles the setup itself: Dask would hang if that failed."""
    setup: Setup = pickle.loads(pickled)
    if setup.key() != key:
        raise BadInput("a worker's regelwerk differs from this one; install the same on every machine")
    return {number: play(setup, number) for number in numbers}


def plies(
    game: AnyGame, setup: Setup, start: Position, number: int
) -> Iterator[tuple[Position, Sequence[Action], Action, Position]]:
    """Plays a game, perhaps for ever. Yields each position, its legal actions, the choice, and its result.

    The die and each seat draw from streams of their own, so game N has the same throws in every setup.
    """
    seats = dict(zip(game.colours_in(start), setup.seats, strict=True))
    players = {
        colour: player_for(game, colour, seats, Chance(setup.seed, number, colour)) for colour in seats
    }
    die, state = Chance(setup.seed, number, "die"), start
    while legal := game.legal_actions(state):
        if game.is_chance(state):
            action = die.pick(legal)
        else:
            action = legal[0] if len(legal) == 1 else players[game.turn(state)](state, legal)
        before, state = state, game.successor(state, action)
        yield before, legal, action, state


def play(setup: Setup, number: int) -> Counts:
    game = setup.game()
    state = start = game.parse_position(setup.position)
    tally = game.plugin.part("tally")(game, start)
    differences = Differences(game) if setup.differences else None
    counts = tally.counts
    for made, (before, legal, action, state) in enumerate(plies(game, setup, start, number), 1):
        tally.see(before, legal, action, state)
        if differences and not game.is_chance(before):
            differences.see(before, legal, action)
        if game.is_over(state) or counts["turns"] >= setup.max_turns:
            break
        if made >= LONGEST_TURN * (counts["turns"] + 1) or (
            made % DEAD_TEST_EVERY == 0 and game.why_dead(state)
        ):
            break
    if game.is_over(state):
        results = dict.fromkeys([f"wins.{colour}" for colour in game.winners(state)] or ["draws"], 1)
        counts.update({"finished": 1, "finished_turns": counts["turns"], **results})
    else:
        # Changed rules can leave no action at all, which is as dead as a game gets.
        counts["dead" if game.why_dead(state) or not game.legal_actions(state) else "unfinished"] = 1
    counts.update({"games": 1, **(differences.counts if differences else {})})
    return {name: int(count) for name, count in sorted(counts.items()) if count}
