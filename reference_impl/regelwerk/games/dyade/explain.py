"""Says what is wrong with a Dyade move or position, once the rules have decided that something is."""

from itertools import combinations

from regelwerk.game.game import Explanation, Game, explained
from regelwerk.games.dyade.notation import format_dyade, format_square
from regelwerk.games.dyade.pieces import Action, Move, Pass, Position, Setting, Side, Stride
from regelwerk.games.dyade.terms import (
    colour_of,
    far_rank,
    feet,
    has_foot_on,
    is_pass,
    mover,
    opponent,
    placements,
    stride_of,
)
from regelwerk.language.subset import Condition
from regelwerk.translations import Text

DyadeGame = Game[Position, Action]
Names = dict[str, Text]


def explain(game: DyadeGame, position: Position, move: Action, rule: str) -> Explanation:
    side, names = position.turn, game.spec.colours
    if rule == "dyade.end":
        loser: Side = opponent(side) if position.own else side
        return explained(
            f"the game is over, since {loser.title()} has no dyade left",
            f"das Spiel ist aus, denn {names[loser]['de']} hat keine Dyade mehr",
        )
    if isinstance(move, Pass):
        example = game.format_action(next(a for a in game.legal_actions(position) if not is_pass(a)))
        return explained(
            f"{side.title()} can move, for instance {example}",
            f"{names[side]['de']} kann ziehen, zum Beispiel {example}",
        )
    if rule == "dyade.turn":
        return _turn(names, position, move)
    if rule == "dyade.one-foot":
        name = format_dyade(mover(position, move))
        return explained(
            f"{name} is a plain dyade, and this move has {len(move.steps)} steps",
            f"{name} ist keine Golddyade, und dieser Zug hat {len(move.steps)} Schritte",
            move.steps[1].landing,
        )
    if rule == "dyade.gold-move":
        return _gold_move(game, position, move)
    if rule == "dyade.exchange":
        return _exchange(position, move)
    if rule == "dyade.gold-supply":
        landing = move.steps[-1].landing
        if game.readings["gold-supply"] == "none":
            return explained(
                "this game is played without gold", "dieses Spiel wird ohne Gold gespielt", landing
            )
        return explained(
            f"{side.title()} has no spare gold dyade",
            f"{names[side]['de']} hat keine Golddyade in Reserve",
            landing,
        )
    return _step(names, position, _refused_stride(game, position, move, rule), rule)


def _turn(names: Names, position: Position, move: Move) -> Explanation:
    lifted, side = move.steps[0].lifted, position.turn
    square = format_square(lifted)
    if has_foot_on(position.enemy, lifted):
        return explained(
            f"it is {side.title()}'s turn, and the foot on {square} is {opponent(side).title()}'s",
            f"{names[side]['de']} ist am Zug, und der Fuß auf {square} gehört {names[opponent(side)]['de']}",
            lifted,
        )
    return explained(
        f"{side.title()} has no foot on {square}", f"{names[side]['de']} hat auf {square} keinen Fuß", lifted
    )


def _refused_stride(game: DyadeGame, position: Position, move: Move, rule: str) -> Stride:
    first = stride_of(mover(position, move), move.steps[0])
    if len(move.steps) == 1 or game.refusal(position, Move(move.steps[:1])) == rule:
        return first
    return stride_of(placements(position, move)[0], move.steps[1])


def _step(names: Names, position: Position, step: Stride, rule: str) -> Explanation:
    lifted, landing, standing = map(format_square, (step.lifted, step.landing, step.standing))
    side = position.turn
    if rule == "dyade.board":
        en = f"{landing} is not on the board, which has files a to h and ranks 1 to 11"
        de = f"{landing} liegt nicht auf dem Spielplan mit den Linien a bis h und den Reihen 1 bis 11"
    elif rule == "dyade.own-colour":
        colour = colour_of(step.landing)
        en = f"{landing} is a {colour} square, and the foot is {side.title()}'s"
        de = f"{landing} ist ein Feld von {names[colour]['de']}, und der Fuß gehört {names[side]['de']}"
    elif rule == "dyade.chain" and step.landing == step.lifted:
        en, de = (
            f"the foot lands on {lifted}, where it stood",
            f"der Fuß landet auf {lifted}, wo er schon stand",
        )
    elif rule == "dyade.chain":
        en = f"the other foot stands on {standing}, and {landing} is not a diagonal neighbour of it"
        de = f"der andere Fuß steht auf {standing}, und {landing} ist kein diagonaler Nachbar davon"
    elif rule == "dyade.free-square":
        en, de = f"a foot stands on {landing} already", f"auf {landing} steht schon ein Fuß"
    else:
        en = f"{landing} is nearer to {side.title()}'s home rank than {lifted}"
        de = f"{landing} liegt näher an der Grundlinie von {names[side]['de']} als {lifted}"
    return explained(en, de, step.landing)


def _gold_move(game: DyadeGame, position: Position, move: Move) -> Explanation:
    first = move.steps[0]
    landing = format_square(first.landing)
    if len(move.steps) == 1:
        return explained(
            f"a gold dyade must step with each foot, and the move stops after the step to {landing}",
            f"eine Golddyade muss beide Füße setzen, und der Zug endet nach dem Schritt auf {landing}",
            first.landing,
        )
    second = move.steps[1]
    lifted = format_square(second.lifted)
    if second.lifted not in feet(placements(position, move)[0]):
        return explained(
            f"the second step starts on {lifted}, where this dyade has no foot",
            f"der zweite Schritt beginnt auf {lifted}, wo diese Dyade keinen Fuß hat",
            second.lifted,
        )
    if game.rules.code.gold_move(game.setting, position, move):
        return explained(
            f"the move has {len(move.steps)} steps, and two is the most",
            f"der Zug hat {len(move.steps)} Schritte, mehr als zwei gibt es nicht",
            move.steps[2].landing,
        )
    if game.rules.code.first_step_ends_move(game.setting, position, move):
        last = len(position.enemy) == 1
        return explained(
            f"the step to {landing} captures{' the last enemy' if last else ''}, which ends the move",
            f"der Schritt auf {landing} schlägt{' die letzte Dyade' if last else ''}, was den Zug beendet",
            second.landing,
        )
    return explained(
        f"the foot on {lifted} has just stepped, and the second step belongs to the other foot",
        f"der Fuß auf {lifted} wurde eben gesetzt, und der zweite Schritt gehört dem anderen Fuß",
        second.lifted,
    )


def _exchange(position: Position, move: Move) -> Explanation:
    dyade, far, landing = mover(position, move), far_rank(position.turn), move.steps[-1].landing
    name, square = format_dyade(dyade), format_square(landing)
    if dyade.gold:
        return explained(f"{name} is gold already", f"{name} ist schon eine Golddyade", landing)
    if landing.rank != far:
        return explained(
            f"{square} is not on the far rank, which is rank {far}",
            f"{square} liegt nicht auf der gegnerischen Grundlinie, der Reihe {far}",
            landing,
        )
    return explained(
        f"{name} had a foot on rank {far} already, and must leave that rank before it can arrive again",
        f"{name} stand schon auf Reihe {far} und muss sie erst verlassen, um neu anzukommen",
        landing,
    )


def what_breaks(setting: Setting, condition: Condition, position: Position) -> str:
    """The condition, and the fewest dyades that break it on their own."""
    everyone = [
        (own, dyade) for own, side in ((True, position.own), (False, position.enemy)) for dyade in side
    ]
    for count in (1, 2) if condition.id != "dyade-count" else ():
        for some in combinations(everyone, count):
            own, enemy = (
                tuple(dyade for is_own, dyade in some if is_own == wanted) for wanted in (True, False)
            )
            if not condition.holds(setting, position._replace(own=own, enemy=enemy)):
                return f"see {' and '.join(format_dyade(dyade) for _, dyade in some)}. {condition.statement}"
    return f"the sides have {len(position.own)} and {len(position.enemy)} dyades. {condition.statement}"
