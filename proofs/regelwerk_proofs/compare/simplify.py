"""Makes a witness easier to read, without changing its size or its kind."""

from regelwerk import BadInput
from regelwerk.game.game import AnyGame
from regelwerk.game.values import Action, Position
from regelwerk_proofs.compare.difference import Witness


def simplified(left: AnyGame, right: AnyGame, witness: Witness) -> Witness:
    plainer = left.plugin.part("search_guide")(left).plainer
    waiting = [witness.position, *plainer(witness.position)]
    while waiting:
        position = waiting.pop(0)
        if (action := _plainest_action(left, right, witness, position)) is not None:
            witness, waiting = witness._replace(position=position, action=action), list(plainer(position))
    return witness


def outcome(game: AnyGame, position: Position, action: Action) -> tuple[Position, object]:
    after = game.successor(position, action)
    return after, game.status(after)


def _plainest_action(left: AnyGame, right: AnyGame, witness: Witness, position: Position) -> Action | None:
    """Finds the simplest action that shows the witness's kind of difference, in a valid position."""
    try:
        for game in (left, right):
            game.parse_position(game.format_position(position))
    except BadInput:
        return None
    ours, theirs = (set(game.legal_actions(position)) for game in (left, right))
    differing = (
        ours ^ theirs
        if witness.kind == "legality"
        else {a for a in ours & theirs if outcome(left, position, a) != outcome(right, position, a)}
    )
    by_text = {left.format_action(action): action for action in differing}
    # Where a pass differs, it is mostly because a move does, and the move shows why.
    return by_text.get(min(by_text, key=lambda text: (text == "pass", len(text), text), default=""))
