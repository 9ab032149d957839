"""Vectors for the start of a game, and for whole games."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from regelwerk.game.game import AnyGame
from regelwerk.game.players import Seat, players_for
from regelwerk.language.chance import Chance
from regelwerk_tools.coverage import steering
from regelwerk_tools.suites.derived_hints import variants_of
from regelwerk_tools.suites.oracle import Oracle
from regelwerk_tools.suites.vector import Vector

LONGEST, TRIES, PLAYED = 150, 1000, 48


def start_of(oracle: Oracle, seating: dict[str, Any]) -> Any:
    return oracle.game.seated(**seating).start()


def starts_of(oracle: Oracle, seating: dict[str, Any]) -> dict[Any, int]:
    """Each start, with the mixes that have it."""
    begin, arguments = (
        oracle.code.start,
        oracle.game.seated(**seating).start_arguments,
    )
    return oracle.outcomes(lambda setting: begin(setting, *arguments), oracle.mixes.every)


def start_vectors(oracle: Oracle, seating: dict[str, Any]) -> Iterator[Vector]:
    rules = [oracle.setup_rule, *{oracle.game.plugin.id("deal")} & oracle.game.spec.rules.keys()]
    for state, some in starts_of(oracle, seating).items():
        sentence = f"{_table(oracle, state)} is set up, and {oracle.game.turn(state).title()} is to begin."
        for box in oracle.mixes.products(some):
            yield oracle.vector("start", state, "", sentence, rules, box, [])._replace(**seating)


def game_vector(oracle: Oracle, seating: dict[str, Any], actions: Iterable[Any], among: int) -> Vector:
    """Makes the vector of a game that comes to an end, and runs alike under all of `among`, a product."""
    game = _under(oracle, among)
    start = game.seated(**seating).start()
    states = list(accumulate(actions := list(actions), game.apply, initial=start))
    plies = list(zip(states, actions, states[1:], strict=False))
    holds, rules = starts_of(oracle, seating)[start], {oracle.end_rule, oracle.setup_rule}
    for state, action, after in plies:
        holds = _alike(oracle, state, action, after, holds)
        rules.update(oracle.rules_of(state, action, oracle.examine(game.setting, state, action)))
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


def played_games(oracle: Oracle, chance: Chance) -> Iterator[Vector]:
    """Plays games to their ends, and keeps short ones: for each mix, each way to end, and each seating."""
    variants, ended = variants_of(oracle.game, chance), []
    # A game's own hints cover the mixes, and its games are long.
    is_by_branches = not oracle.has_own_hints
    for game in (
        variants * max(2, PLAYED // len(variants)) if is_by_branches else (variants * PLAYED)[: PLAYED // 4]
    ):
        helped = players_for(game, dict.fromkeys(game.colours, Seat("greedy")), chance)[
            chance.pick(game.colours)
        ]
        state, actions, greed = game.start(), list[Any](), chance.pick((0, 0.9))
        while len(actions) < steering.LONGEST and (legal := game.legal_actions(state)):
            actions.append(
                helped.promising(state, legal) if chance.fraction() < greed else chance.pick(legal)
            )
            state = game.successor(state, actions[-1])
        if actions and game.is_over(state):
            ended.append((actions, game, game.ending(game.setting, state)))
    covered, shown = 0, set[object]()
    for actions, game, ending in sorted(ended, key=lambda it: len(it[0])):
        own, traits = oracle.mixes.matching(game.readings), {ending, (game.colours, game.first)}
        if (own & ~covered and is_by_branches) or not traits <= shown:
            seating = {"players": len(game.colours), "first": game.first} if game.start_arguments else {}
            yield (vector := game_vector(oracle, seating, actions, own))
            covered, shown = covered | oracle.mixes.product(vector.readings), shown | traits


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
