"""A game that breaks a property, and how it is made short."""

from functools import reduce
from typing import Any, NamedTuple

from regelwerk.game.game import AnyGame
from regelwerk.game.spec import format_readings
from regelwerk.game.values import Action, Position
from regelwerk.records.records import game_as_json
from regelwerk_proofs.search import EFFORT, game_ending_with, shrunk
from regelwerk_tools.testing.properties import Property, Step


class Failure(NamedTuple):
    """A game from `start` that breaks `id`: by its last action, or else in its last position."""

    id: str
    statement: str
    reason: str
    game: AnyGame
    start: Position
    actions: tuple[Action, ...]
    by_action: bool

    @property
    def last_step(self) -> Step:
        played = self.actions[:-1] if self.by_action else self.actions
        state = reduce(self.game.successor, played, self.start)
        return step_of(self.game, state, self.actions[-1] if self.by_action else None)

    def data(self) -> dict[str, Any]:
        game = self.game
        facts = {"readings": game.readings, "board": game.board_content()}
        told = {"id": self.id, "statement": self.statement, "reason": self.reason}
        return told | facts | {"game": game_as_json(game, self.start, self.actions)}

    def __str__(self) -> str:
        game, readings = self.data()["game"], format_readings(self.game.changed_readings)
        return (
            f"{self.id}: {self.statement}\nWhy: {self.reason}\nStart: {game['start']}\n"
            f"Actions: {' '.join(game['actions'])}\nReadings: {readings or 'default'}"
        )


def step_of(game: AnyGame, state: Position, action: Action | None = None) -> Step:
    if action is None or game.refusal(state, action):
        return Step(game, state, action)
    return Step(game, state, action, game.successor(state, action))


def shrink(failure: Failure, broken: Property) -> Failure:
    """Tries the default readings, a game from the real start, and fewer actions."""
    for name, value in failure.game.spec.mix(failure.game.fixed_readings).items():
        plainer = failure._replace(game=failure.game.with_readings({name: value}))
        failure = plainer if _stands(plainer, failure, broken) else failure
    game, start, actions, last = failure.game, failure.start, failure.actions, failure.last_step
    refused = actions[-1:] if failure.by_action and last.after is None else ()

    def goal(before: Position, action: Action, after: Position) -> object:
        if game.broken_condition(before):
            return False
        if failure.by_action and not refused:
            return broken.broken(Step(game, before, action, after))
        return broken.broken(step_of(game, after, *refused))

    if not failure.by_action and broken.broken(Step(game, game.start())):
        start, actions = game.start(), ()
    elif start != game.start() and (
        line := game_ending_with(game, goal, near=last.state, effort=EFFORT // 10)
    ):
        start, actions = line.start, line.actions
    elif start != game.start():
        start, actions = last.state, actions[-1:] if failure.by_action and not refused else ()
    else:
        actions = shrunk(game, start, actions[: len(actions) - len(refused)], goal)
    failure = failure._replace(start=start, actions=(*actions, *refused))
    return failure._replace(reason=broken.broken(failure.last_step) or failure.reason)


def _stands(other: Failure, failure: Failure, broken: Property) -> bool:
    """Whether the same game, under other readings, breaks the property too."""
    game, played = other.game, other.actions[: len(other.actions) - other.by_action]
    if (other.start == game.start()) != (failure.start == failure.game.start()) or game.broken_condition(
        other.start
    ):
        return False
    state = other.start
    for action in played:
        if game.refusal(state, action):
            return False
        state = game.successor(state, action)
    return bool(broken.broken(other.last_step))
