"""Lets `regelwerk conform` test OpenSpiel's `nine_mens_morris`, which can only start a game and play on.

regelwerk conform --game examples/morris --reading limit=200 -- python examples/morris/openspiel_port.py
"""

import json
import sys

import pyspiel

# OpenSpiel numbers the points row by row from the top, and then the moves by their two ends.
POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split()  # noqa: SIM905
NAMES = [*POINTS, *(f"{source}-{target}" for source in POINTS for target in POINTS)]
NUMBERS = {name: number for number, name in enumerate(NAMES)}
READINGS = {"flying": "three", "all-in-mills": "take", "double-mill": "one", "limit": "200"}
GAME = pyspiel.load_game("nine_mens_morris")


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "name": "OpenSpiel", "games": ["morris"], "positions": False}
    if not request["readings"].items() <= READINGS.items():
        return {"unsupported": "OpenSpiel plays the default readings with limit=200"}
    state, mover = GAME.new_initial_state(), None
    for action in request["history"]:
        mover = state.current_player()
        state.apply_action(NUMBERS[action.removeprefix("x")])
    # A removal has the number of a placement. It is due when the last action has not ended the turn.
    mark = "x" if state.current_player() == mover else ""
    white, black = state.returns()
    winner = "white" if white > 0 else "black" if black > 0 else None
    actions = [mark + NAMES[number] for number in state.legal_actions()]
    return {"actions": actions, "winner": winner, "draw": state.is_terminal() and winner is None}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
