"""All the rules that a Dyade move breaks, where the model names only the first."""

from collections.abc import Iterator

from regelwerk.game.registry import printed
from regelwerk.games.dyade import play, rules
from regelwerk.games.dyade.pieces import PASS, Move, Position, Setting
from regelwerk.games.dyade.terms import feet, has_foot_on, is_pass, mover, stepped, stride_of
from regelwerk_tools.suites.hints import broken_among

_FOR_A_STEP = (rules.board, rules.own_colour, rules.chain, rules.free_square, rules.direction)
_FOR_A_MOVE = (rules.one_foot, rules.gold_move, rules.exchange, rules.gold_supply)


def broken(setting: Setting, position: Position, move: Move) -> Iterator[str]:
    if not rules.end(setting, position, move):
        yield "dyade.end"
    if is_pass(move):
        if not printed("dyade").pass_(setting, position, move):
            yield "dyade.pass"
        return
    if not rules.turn(setting, position, move):
        yield "dyade.turn"
        if not has_foot_on(position.enemy, move.steps[0].lifted):
            return
        position = play.successor(setting, position, PASS)  # the rest is judged as the other side's move
    yield from broken_among("dyade", _FOR_A_MOVE, setting, position, move)
    dyade = mover(position, move)
    for index, step in enumerate(move.steps):
        if index > 1 or step.lifted not in feet(dyade):
            yield "dyade.gold-move"
            return
        yield from broken_among("dyade", _FOR_A_STEP, setting, position, stride_of(dyade, step))
        position, dyade = play.after_placing(position, dyade, stepped(dyade, step)), stepped(dyade, step)


def companions(setting: Setting, rule: str) -> tuple[str, ...]:
    if rule == "dyade.own-colour":
        return ("dyade.chain",)  # diagonal neighbours have one colour
    if rule == "dyade.exchange" and setting.readings.gold_supply == "none":
        return ("dyade.gold-supply",)
    return ()
