"""What is remarkable about a Dyade move."""

from collections.abc import Iterator

from regelwerk.game.registry import printed
from regelwerk.games.dyade.pieces import FILES, RANKS, Dyade, Move, Position, Setting, Step
from regelwerk.games.dyade.terms import (
    are_diagonal_neighbours,
    chains_cross,
    far_rank,
    feet,
    has_foot_on,
    is_on_board,
    is_over,
    is_pass,
    mover,
    placements,
    progress,
    stride_of,
)
from regelwerk_tools.suites.hints import Feature, detail

_FOR_EACH_MOVE = ("dyade.chain", "dyade.turn", "dyade.board", "dyade.own-colour", "dyade.free-square")


def basic_rules(position: Position, move: Move) -> tuple[str, ...]:
    if is_pass(move):
        return ("dyade.pass", "dyade.turn")
    return (*_FOR_EACH_MOVE, "dyade.gold-move" if mover(position, move).gold else "dyade.one-foot")


def features(setting: Setting, position: Position, move: Move, after: Position | None) -> Iterator[Feature]:
    yield Feature(position.turn, None, "context")
    if is_over(position):
        yield Feature("comes after the winning move")
        yield detail(position.turn, bool(position.own), is_pass(move))
    elif is_pass(move):
        yield from _of_pass(setting, position)
    elif not has_foot_on(position.own, move.steps[0].lifted):
        enemy = has_foot_on(position.enemy, move.steps[0].lifted)
        yield Feature("lifts a foot of the other side" if enemy else "starts from a square with no foot")
    else:
        dyade = mover(position, move)
        yield from _of_steps(position, dyade, move, legal=after is not None)
        yield from _of_exchange(position, dyade, move, legal=after is not None)
        if after is not None:
            yield from _of_outcome(position, move, after)


def _of_pass(setting: Setting, position: Position) -> Iterator[Feature]:
    code = printed("dyade")
    tried = (it for it in code.actions_to_try(setting, position) if isinstance(it, Move))
    moves = [move for move in tried if code.broken_rule(setting, position, move) is None]
    movers = {mover(position, move) for move in moves}
    if not moves:
        yield Feature("is all that is left", "dyade.pass")
        yield detail("stuck", position.turn, any(dyade.gold for dyade in position.own))
    elif len(movers) == 1 and len(position.own) > 1:
        yield Feature("overlooks the one dyade that can move")
        only = movers.pop()
        yield detail("only", only.gold, only == position.own[0], only == position.own[-1])


def _of_outcome(position: Position, move: Move, after: Position) -> Iterator[Feature]:
    taken = [enemy for enemy in position.enemy if enemy not in after.own]
    for enemy in taken:
        if enemy.gold:
            yield Feature("gold is taken", "dyade.gold-supply", "detail")
        yield Feature("captures gold" if enemy.gold else "captures a plain dyade", "dyade.capture")
        yield detail("takes on rank", enemy.low.rank)
        yield detail("takes on file", min(enemy.low.file, enemy.high.file), enemy.low.file < enemy.high.file)
        yield detail("takes", enemy.gold, position.own_spare, position.enemy_spare, position.turn)
    if taken and not any(enemy.gold for enemy in taken) and any(enemy.gold for enemy in after.own):
        yield detail("leaves the enemy's gold")
    yield detail("spares", position.own_spare, position.enemy_spare, position.turn, move.exchange)
    if not after.own:
        yield Feature("wins", "dyade.end")
    last = placements(position, move)[-1]
    yield detail("lands on", move.steps[-1].landing)
    yield detail("leaves", position.turn, "with", len(after.enemy))
    for enemy in after.own:
        apart = [a - b for a, b in zip(_midpoint(enemy), _midpoint(last), strict=True)]
        if max(map(abs, apart)) <= 4:
            yield detail("stops beside an enemy", *apart)


def _midpoint(dyade: Dyade) -> tuple[int, int]:
    return dyade.low.rank + dyade.high.rank, dyade.low.file + dyade.high.file


def _of_exchange(position: Position, dyade: Dyade, move: Move, *, legal: bool) -> Iterator[Feature]:
    far, landing = far_rank(position.turn), move.steps[0].landing
    was_there = any(foot.rank == far for foot in feet(dyade))
    if landing.rank == far and (legal or move.exchange):
        rule = None if dyade.gold else "dyade.exchange"
        yield Feature("moves along the far rank" if was_there else "reaches the far rank", rule)
    if move.exchange:
        yield Feature("the spare is asked for", "dyade.gold-supply", "detail")
        yield Feature("becomes gold" if legal else "asks for gold", "dyade.exchange")
        yield detail("exchange", position.turn, dyade.gold, was_there, min(3, abs(far - landing.rank)))
        yield detail(
            "exchange with", position.own_spare, position.enemy_spare, any(d.gold for d in position.own)
        )
        if legal:
            yield detail("exchanges on", landing)
        elif progress(position.turn, landing) == 0:
            yield Feature("lands on its own home rank")


def _of_steps(position: Position, dyade: Dyade, move: Move, *, legal: bool) -> Iterator[Feature]:
    first, *later = move.steps
    yield Feature("gold" if dyade.gold else "plain", None, "context")
    if not later:
        if dyade.gold:
            yield Feature("makes one step with gold", "dyade.gold-move")
        yield from _of_step(position, dyade, first, "", legal=legal)
        if not legal and _crosses(position, placements(position, move)[0]):
            yield Feature("crosses a chain")
        return
    halfway = placements(position, move)[0]
    if _crosses(position, halfway):
        last = len(position.enemy) == 1
        yield Feature(f"crosses {'the last enemy' if last else 'a chain'} halfway", "dyade.gold-move")
    if len(later) > 1:
        yield Feature("makes a third step")
    elif later[0].lifted not in feet(halfway):
        other = later[0].lifted != first.lifted and has_foot_on(position.own, later[0].lifted)
        yield Feature(
            "goes on with another dyade" if other else "goes on from a square that it does not stand on"
        )
    else:
        if later[0] == Step(first.landing, first.lifted):
            yield Feature("takes its first step back", "dyade.gold-move")
        else:
            same = later[0].lifted == first.landing
            yield Feature("moves one foot twice" if same else "moves both feet", "dyade.gold-move")
        if later[0].landing == first.lifted:
            yield detail("lands where it began")
        yield from _of_step(position, dyade, first, "first ", legal=legal)
        moved = position._replace(own=tuple(halfway if own == dyade else own for own in position.own))
        yield from _of_step(moved, halfway, later[0], "then ", legal=legal)
        if _crosses(position, placements(position, move)[1]):
            yield Feature("ends across a chain")


def _crosses(position: Position, dyade: Dyade) -> bool:
    return any(chains_cross(dyade, enemy) for enemy in position.enemy)


def _of_step(position: Position, dyade: Dyade, step: Step, when: str, *, legal: bool) -> Iterator[Feature]:
    landing, standing = step.landing, stride_of(dyade, step).standing
    gain = progress(position.turn, landing) - progress(position.turn, step.lifted)
    if not is_on_board(landing):
        yield Feature(when + "leaves the board")
        yield detail(when, "off", position.turn, landing.file > FILES, landing.rank > RANKS)
    elif landing == step.lifted:
        yield Feature(when + "puts a foot back where it stood")
    elif has_foot_on(position.own + position.enemy, landing):
        yield Feature(when + "lands on a foot")
        yield detail(when, "on", landing == standing, any(landing == other.low for other in position.own))
    elif not are_diagonal_neighbours(landing, standing):
        yield Feature(when + "lands out of the chain's reach")
        yield detail(
            when,
            "off by",
            min(abs(landing.rank - standing.rank), 4),
            min(abs(landing.file - standing.file), 4),
        )
    elif gain < 0:
        yield Feature(when + "steps back", None if when else "dyade.direction")
        yield detail(when, "back", position.turn, landing.file == step.lifted.file)
    elif legal:
        sideways = Feature(when + "steps sideways", None if when else "dyade.direction")
        yield Feature(when + "steps forward") if gain else sideways
        yield detail(when, position.turn, gain, landing.file - step.lifted.file, step.lifted == dyade.low)
        yield detail(
            when,
            "edge",
            position.turn,
            landing.file in (1, FILES) and landing.file,
            landing.rank in (1, RANKS) and landing.rank,
        )
