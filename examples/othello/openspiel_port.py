"""Lets `regelwerk conform` test OpenSpiel's `othello`, which can only start a game and play on.

regelwerk conform --game examples/othello -- python examples/othello/openspiel_port.py
"""

import json
import sys

import pyspiel

GAME = pyspiel.load_game("othello")
COLOURS = ("black", "white")


def written(state, number):
    """One of OpenSpiel's actions in our notation."""
    return state.action_to_string(number)


def answer(request):
    if request["op"] == "hello":
        return {"protocol": 1, "name": "OpenSpiel", "games": ["othello"], "positions": False}
    state = GAME.new_initial_state()
    for action in request["history"]:
        state.apply_action(next(it for it in state.legal_actions() if written(state, it) == action))
    winner = next((colour for colour, score in zip(COLOURS, state.returns()) if score > 0), None)
    actions = [written(state, number) for number in state.legal_actions()]
    return {"actions": actions, "winner": winner, "draw": state.is_terminal() and winner is None}


for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
