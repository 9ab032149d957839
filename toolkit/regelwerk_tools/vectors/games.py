"""Vectors for the start of a game, and for whole games."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from regelwerk import load
from regelwerk.chance import Chance
from regelwerk.game import AnyGame
from regelwerk.players import Seat, players_for
from regelwerk_tools.vectors.oracle import Oracle
from regelwerk_tools.vectors.vector import Vector

LONGEST, TRIES = 150, 1000


def start_of(oracle: Oracle, seating: dict[str, Any]) -> Any:
    """The start, which is the same under every mix."""
    return load(oracle.game.plugin, board=oracle.game.board_content(), **seating).start()


def start_vector(oracle: Oracle, seating: dict[str, Any]) -> Vector:
    state = start_of(oracle, seating)
    sentence = f"{_table(oracle, state)} is set up, and {oracle.game.turn(state).title()} is to begin."
    vector = oracle.vector("start", state, "", sentence, [oracle.setup_rule], oracle.mixes.every, [])
    return vector._replace(**seating)


def game_vector(oracle: Oracle, seating: dict[str, Any], actions: Iterable[Any], among: int) -> Vector:
    """Makes the vector of a game that ends in a win, and runs alike under all of `among`, a product."""
    game, start = _under(oracle, among), start_of(oracle, seating)
    states = list(accumulate(actions := list(actions), game.apply, initial=start))
    plies = list(zip(states, actions, states[1:], strict=False))
    holds, rules = oracle.mixes.every, {oracle.end_rule, oracle.setup_rule}
    for state, action, after in plies:
        holds = _alike(oracle, state, action, after, holds)
        rules.update(oracle.rules_of(state, action, oracle.examine(game.setting, state, action)))
    winner = game.winner(plies[-1][2]) or ""
    written = [{"action": game.format_action(it), "result": game.format_position(to)} for _, it, to in plies]
    asked = " ".join(ply["action"] for ply in written)
    sentence = f"{_table(oracle, start)} is played until {winner.title()} wins, after {len(plies)} actions."
    ordered = sorted(rules, key=lambda rule: (rule != oracle.end_rule, rule))
    box = next((box for box in oracle.mixes.products(holds) if not among & ~box), among)
    vector = oracle.vector("game", start, asked, sentence, ordered, box, [])
    return vector._replace(plies=written, winner=winner, **seating)


def play_to_win(oracle: Oracle, seating: dict[str, Any], seat: int, among: int, chance: Chance) -> list[Any]:
    """Plays a short game in which all players and the die help one seat, alike under all of `among`."""
    game, start = _under(oracle, among), start_of(oracle, seating)
    colours = game.colours_in(start)
    winner = players_for(game, dict.fromkeys(colours, Seat("greedy")), chance)[colours[seat % len(colours)]]
    for _ in range(TRIES):
        state, actions = start, list[Any]()
        while len(actions) < LONGEST:
            suited = (
                action
                for action in winner.favourites(state)
                if _alike(oracle, state, action, game.successor(state, action), among) == among
            )
            if (action := next(suited, None)) is None:
                break
            state, actions = game.successor(state, action), [*actions, action]
            if game.winner(state):
                return actions
    raise AssertionError(f"none of {TRIES} games of {game.name} came to a win")


def _under(oracle: Oracle, among: int) -> AnyGame:
    """Later values tend to allow less, so what the last mix allows is the likeliest to suit all."""
    *_, last = oracle.mixes.members(among)
    return oracle.game.with_readings(last)


def _alike(oracle: Oracle, state: Any, action: Any, after: Any, among: int) -> int:
    """The mixes under which the action is legal, and leads to `after`."""
    legal = oracle.legal_under(state, action, among)
    return oracle.outcomes(lambda at: oracle.code.successor(at, state, action), legal).get(after, 0)


def _table(oracle: Oracle, state: Any) -> str:
    board = f" on the board {oracle.board}" if oracle.board else ""
    return f"A game for {len(oracle.game.colours_in(state))}{board}"
