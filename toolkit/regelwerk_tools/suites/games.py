"""Vectors for the start of a game, and for whole games."""

from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, cycle, islice
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage.steering import variants_of, whole_game
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.vector import Vector

PLAYED = 48


def start_of(oracle: Oracle, seating: dict[str, Any]) -> Position:
    return oracle.game.seated(**seating).start()


def starts_of(oracle: Oracle, seating: dict[str, Any]) -> dict[Any, int]:
    """Each start, with the mixes that have it."""
    begin, arguments = (
        oracle.code.start,
        oracle.game.seated(**seating).start_arguments,
    )
    return oracle.outcomes(lambda setting: begin(setting, *arguments), oracle.mixes.every)


def start_vectors(oracle: Oracle, seating: dict[str, Any]) -> Iterator[Vector]:
    rules = [oracle.setup_rule, *sorted(oracle.game.rules.game.sets_up - {oracle.setup_rule})]
    for state, some in starts_of(oracle, seating).items():
        sentence = f"{_table(oracle, state)} is set up, and {oracle.game.turn(state).title()} is to begin."
        for box in oracle.mixes.products(some):
            yield oracle.vector("start", state, "", sentence, rules, box, [])._replace(**seating)


def game_vector(oracle: Oracle, seating: dict[str, Any], actions: Iterable[Action], among: int) -> Vector:
    """Makes the vector of a game that comes to an end, and runs alike under all of `among`, a product."""
    game = _under(oracle, among)
    start = game.seated(**seating).start()
    states = list(accumulate(actions := list(actions), game.apply, initial=start))
    plies = list(zip(states, actions, states[1:], strict=False))
    holds, rules = starts_of(oracle, seating)[start], {oracle.end_rule, oracle.setup_rule}
    for state, action, after in plies:
        holds = _alike(oracle, state, action, after, holds)
        rules.update(oracle.rules_of(action, oracle.examine(game.setting, state, action)))
    ending = game.ending(game.setting, states[-1])
    holds = oracle.outcomes(lambda setting: game.ending(setting, states[-1]), holds)[ending]
    end = f"{ending.winner.title()} wins" if ending.winner else "it is drawn"
    written = [{"action": game.format_action(it), "result": game.format_position(to)} for _, it, to in plies]
    asked = " ".join(ply["action"] for ply in written)
    sentence = f"{_table(oracle, start)} is played until {end}, after {len(plies)} actions."
    ordered = sorted(rules, key=lambda rule: (rule != oracle.end_rule, rule))
    box = next((box for box in oracle.mixes.products(holds) if not among & ~box), among)
    vector = oracle.vector("game", start, asked, sentence, ordered, box, [])
    return vector._replace(plies=written, **ending.data(), **seating)


def played_games(
    oracle: Oracle, chance: Chance, most_plies: int, has_time: Callable[[], bool]
) -> Iterator[Vector]:
    """Plays games to their ends, and keeps short ones: for each mix, each way to end, and each seating."""
    ended, plies = [], 0
    for game in islice(cycle(variants_of(oracle.game, chance)), PLAYED):
        actions, state = list[Any](), game.start()
        for action, state in whole_game(game, chance):  # noqa: B007
            actions.append(action)
        if actions and game.is_over(state):
            ended.append((actions, game, game.ending(game.setting, state)))
        if (plies := plies + len(actions)) > most_plies or not has_time():
            break
    covered, shown = 0, set[object]()
    for actions, game, ending in sorted(ended, key=lambda it: len(it[0])):
        own, traits = oracle.mixes.matching(game.readings), {ending, (game.colours, game.first)}
        if (own & ~covered and len(oracle.mixes.all) <= PLAYED) or not traits <= shown:
            seating = {"players": len(game.colours), "first": game.first} if game.start_arguments else {}
            yield (vector := game_vector(oracle, seating, actions, own))
            covered, shown = covered | oracle.mixes.product(vector.readings), shown | traits


def _under(oracle: Oracle, among: int) -> AnyGame:
    """Later values tend to allow less, so what the last mix allows is the likeliest to suit all."""
    *_, last = oracle.mixes.members(among)
    return oracle.game.with_readings(last)


def _alike(oracle: Oracle, state: Position, action: Action, after: Position, among: int) -> int:
    """The mixes under which the action is legal, and leads to `after`."""
    legal = oracle.legal_under(state, action, among)
    return oracle.outcomes(lambda at: oracle.code.successor(at, state, action), legal).get(after, 0)


def _table(oracle: Oracle, state: Position) -> str:
    board = f" on the board {oracle.board}" if oracle.board else ""
    return f"A game for {len(oracle.game.colours_in(state))}{board}"
