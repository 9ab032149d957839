"""Vectors for the start of a game, and for whole games."""

from collections.abc import Iterator
from typing import Any

from regelwerk import Game, load
from regelwerk_tools.vectors.asking import Oracle
from regelwerk_tools.vectors.chance import Chance
from regelwerk_tools.vectors.vector import Vector

LONGEST, TRIES = 150, 1000


def start_of(oracle: Oracle, seating: dict[str, Any]) -> Any:
    """The same under every mix."""
    return load(oracle.game.name, board=oracle.game.board_content(), **seating).start()


def start_vector(oracle: Oracle, seating: dict[str, Any]) -> Vector:
    state = start_of(oracle, seating)
    sentence = f"{_table(oracle, state)} is set up, and {oracle.game.turn(state).title()} is to begin."
    vector = oracle.vector("start", state, "", sentence, [oracle.part.SETUP_RULE], oracle.mixes.every, [])
    return vector._replace(**seating)


def game_vector(oracle: Oracle, seating: dict[str, Any], hero: str, among: int, chance: Chance) -> Vector:
    """A game that ends in a win, and runs alike under all of `among`, which is a product."""
    # Later values tend to allow less, so what the last mix prefers is the likeliest to suit all.
    *_, last = oracle.mixes.members(among)
    game, start = oracle.game.with_readings(last), start_of(oracle, seating)
    for _ in range(TRIES):
        plies = list(_play(oracle, game, start, hero, among, chance))
        if plies and game.winner(plies[-1][2]):
            break
    else:
        raise AssertionError(f"none of {TRIES} games of {game.name} came to a win")
    holds, rules = oracle.mixes.every, {oracle.part.END_RULE, oracle.part.SETUP_RULE}
    for state, action, after in plies:
        holds = _alike(oracle, state, action, after, holds)
        rules.update(oracle.rules_of(state, action, oracle.examine(game.setting, state, action)))
    winner = game.winner(plies[-1][2]) or ""
    written = [
        {"action": game.format_action(ply[1]), "result": game.format_position(ply[2])} for ply in plies
    ]
    vector = oracle.vector(
        "game",
        start,
        " ".join(ply["action"] for ply in written),
        f"{_table(oracle, start)} is played until {winner.title()} wins, after {len(plies)} actions.",
        sorted(rules, key=lambda rule: (rule != oracle.part.END_RULE, rule)),
        next((box for box in oracle.mixes.products(holds) if not among & ~box), among),
        [],
    )
    return vector._replace(plies=written, winner=winner, **seating)


def _play(
    oracle: Oracle, game: Game[Any, Any], state: Any, hero: str, among: int, chance: Chance
) -> Iterator[tuple[Any, Any, Any]]:
    for _ in range(LONGEST):
        for action in oracle.part.preferences(game, state, chance, hero):
            after = game.successor(state, action)
            if _alike(oracle, state, action, after, among) == among:
                yield state, action, after
                state = after
                break
        else:
            return


def _alike(oracle: Oracle, state: Any, action: Any, after: Any, among: int) -> int:
    """The mixes under which the action is legal, and leads to `after`."""
    legal = oracle.legal_under(state, action, among)
    found = oracle.mixes.outcomes(
        oracle.game.setting, lambda at: oracle.code.successor(at, state, action), legal
    )
    return found.get(after, 0)


def _table(oracle: Oracle, state: Any) -> str:
    board = f" on the board {oracle.board}" if oracle.board else ""
    return f"A game for {len(oracle.game.colours_in(state))}{board}"
