"""Makes a witness easier to read, without changing its size or its kind."""

from importlib import import_module
from typing import Any

from regelwerk import BadInput, Game
from regelwerk_proofs.compare.difference import Witness


def tidied(left: Game[Any, Any], right: Game[Any, Any], witness: Witness) -> Witness:
    plainer = import_module(f"{__package__}.{left.name}").plainer
    waiting = [witness.position, *plainer(left.setting, witness.position)]
    while waiting:
        position = waiting.pop(0)
        if (action := _plainest_action(left, right, witness, position)) is not None:
            witness, waiting = (
                witness._replace(position=position, action=action),
                list(plainer(left.setting, position)),
            )
    return witness


def _plainest_action(left: Game[Any, Any], right: Game[Any, Any], witness: Witness, position: Any) -> Any:
    """None if the position is not valid under both, or shows no difference of the witness's kind."""
    try:
        for game in (left, right):
            game.parse_position(game.format_position(position))
    except BadInput:
        return None
    ours, theirs = (set(game.legal_actions(position)) for game in (left, right))
    telling = (
        ours ^ theirs
        if witness.kind == "legality"
        else {a for a in ours & theirs if left.successor(position, a) != right.successor(position, a)}
    )
    by_text = {left.format_action(action): action for action in telling}
    # Where a pass differs, it is mostly because a move does, and the move shows why.
    return by_text.get(min(by_text, key=lambda text: (text == "pass", len(text), text), default=""))
