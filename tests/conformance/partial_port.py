"""Our engine with the quirks that its arguments name. It logs what it is asked in the file `requests`.

An argument with = is a reading that it is fixed to.
"""

import json
import sys
from pathlib import Path

from regelwerk.game.registry import find_game, installed_games
from regelwerk_tools.conformance.engine import Engine

quirks = set(sys.argv[1:])
fixed = dict(quirk.split("=") for quirk in quirks if "=" in quirk)
engine, log = Engine(installed_games(), fixed), Path("requests").open("a")  # noqa: SIM115


def answer_to(request):
    if request["op"] == "hello":
        return {
            "protocol": 1,
            "name": "partial",
            "games": ["dyade"] + ["diabolo"] * ("dyade-only" not in quirks),
        }
    if "labyrinth-only" in quirks and request.get("board", {}).get("name") not in (None, "labyrinth"):
        return {"unsupported": "only labyrinth"}
    spec = find_game(request["game"]).spec
    own = spec.mix({name: value for name, value in fixed.items() if name in spec.readings})
    if "declines" in quirks and request["readings"].items() - own.items():
        return {"unsupported": "other readings"}
    if "ignores" in quirks:
        request["readings"] = {}
    answer = engine.answer(json.dumps(request).encode())
    if "untidy" in quirks:
        untidy(answer)
    if "illegal" in answer and quirks & {"nameless", "misnames"}:
        answer["illegal"] = "" if "nameless" in quirks else answer["illegal"].replace("one-foot", "gold-move")
    if "twice" in quirks and answer.get("actions"):
        answer["actions"].append(answer["actions"][0].upper())
    if "no-winner" in quirks and answer.get("winner"):
        answer["winner"] = None
    if "rare" in quirks and "position" in answer and is_rare(request):
        answer["position"] = request["position"]
    return answer


def untidy(answer):
    """The same meaning in other words, with the null keys that some JSON libraries write."""
    if "position" in answer:
        pairs = [pair.split("=") for pair in answer["position"].split()[::-1]]
        lists = [(key, value.split(",")[:: 1 if key == "hands" else -1]) for key, value in pairs]
        answer["position"] = "  ".join(f"{key}={','.join(items)}" for key, items in lists)
    answer.get("actions", []).reverse()
    for key in ("position", "illegal", "error", "unsupported"):
        answer.setdefault(key, None)


def is_rare(request):
    """Black steps onto rank 6 while Silver has a dyade on a1; or any stone goes on b8."""
    action = request.get("action", "")
    return action == "put:b8" or (
        action.endswith("6") and "a1b2" in request["position"] and "turn=black" in request["position"]
    )


for line in sys.stdin:
    log.write(line)
    log.flush()
    request = json.loads(line)
    print(json.dumps(answer_to(request) | {"id": request["id"]}), flush=True)
