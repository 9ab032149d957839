"""Says what is wrong with a Diabolo action or position, once the rules have decided that something is."""

from regelwerk.game.game import Explanation, Game, explained
from regelwerk.games.diabolo.notation import format_field
from regelwerk.games.diabolo.pieces import CENTRE, START, Action, Board, Field, Position, Setting
from regelwerk.games.diabolo.terms import (
    has_enemy_figure,
    has_figure,
    has_own_figure,
    is_bare_green,
    is_barrier,
    is_bridge,
    is_clockwise,
    is_inward,
    is_ring_field,
    is_step,
    step_count,
    steps_of,
)
from regelwerk.language.subset import Condition
from regelwerk.translations import Text

DiaboloGame = Game[Position, Action]
_DUE = {
    "setup": Text("put a stone", "einen Stein setzen"),
    "roll": Text("throw the die", "würfeln"),
    "move": Text("move by the throw of {throw}", "die gewürfelte {throw} ziehen"),
    "put": Text("put the barrier just taken", "die eben genommene Sperre setzen"),
    "shift": Text("shift a crossed bridge, or pass", "eine überquerte Brücke versetzen oder passen"),
    "over": Text("do nothing more", "nichts mehr tun"),
}
_DIRECTIONS = (
    Text("clockwise", "im Uhrzeigersinn"),
    Text("anticlockwise", "gegen den Uhrzeigersinn"),
    Text("inward", "nach innen"),
)


def explain(game: DiaboloGame, position: Position, action: Action, rule: str) -> Explanation:
    board: Board = game.setting.board
    mover = game.spec.colours[game.turn(position)]
    who, wer = mover["en"], mover["de"]
    match rule.removeprefix("diabolo."):
        case "end":
            return explained(
                f"the game is over, since {who} has reached the centre",
                f"das Spiel ist aus, denn {wer} hat den Mittelpunkt erreicht",
                CENTRE,
            )
        case "turn":
            en, de = (text.format(throw=position.throw) for text in _DUE[position.phase].values())
            return explained(f"{who} must now {en}", f"{wer} muss jetzt {de}")
        case "board":
            named = action.path or (
                (action.source, action.target) if action.kind == "shift" else (action.target,)
            )
            stray = format_field(next(field for field in named if field not in board.fields))
            return explained(f"the board has no field {stray}", f"der Spielplan hat kein Feld {stray}")
        case "die":
            return explained(f"a die has no {action.throw}", f"ein Würfel hat keine {action.throw}")
        case "forfeit":
            example = game.format_action(next(a for a in game.legal_actions(position) if a.kind == "move"))
            return explained(
                f"{who} can move, for instance {example}", f"{wer} kann ziehen, zum Beispiel {example}"
            )
        case "distance":
            return _distance(mover, position, action)
        case "steps":
            return _steps(mover, board, position, action)
        case "turning":
            return _turning(game.setting, action)
        case "shift":
            return _shift(board, position, action.source)
        case "free-field" | "outer-ring":
            return _placing(board, position, action, rule)
    return _in_the_way(mover, board, position, action, rule)


def _distance(mover: Text, position: Position, action: Action) -> Explanation:
    source, steps = format_field(action.source), step_count(action)
    if not has_own_figure(position, action.source):
        who, wer = mover["en"], mover["de"]
        if action.source != START and has_enemy_figure(position, action.source):
            en, de = f"the figure on {source} is not {who}'s", f"die Figur auf {source} gehört nicht {wer}"
        else:
            en, de = f"{who} has no figure on {source}", f"{wer} hat auf {source} keine Figur"
        return explained(en, de, action.source)
    target = format_field(action.target)
    return explained(
        f"the throw is {position.throw}, and the path from {source} to {target} "
        f"has {steps} {'step' if steps == 1 else 'steps'}",
        f"gewürfelt ist eine {position.throw}, und der Weg von {source} nach {target} "
        f"hat {steps} {'Schritt' if steps == 1 else 'Schritte'}",
        action.target,
    )


def _steps(mover: Text, board: Board, position: Position, action: Action) -> Explanation:
    here, there = next(step for step in steps_of(action) if not is_step(board, position.turn, *step))
    one, other = format_field(here), format_field(there)
    if there == START:
        en, de = "no step leads onto start", "kein Schritt führt auf das Ausgangsfeld"
    elif here == START:
        entries = ", ".join(
            format_field(field) for owner, field in sorted(board.entries) if owner == position.turn
        )
        en = f"{mover['en']} enters on {entries}, not on {other}"
        de = f"{mover['de']} kommt auf {entries} ins Spiel, nicht auf {other}"
    elif here == CENTRE:
        en = f"the path reaches the centre with steps to spare, and goes on to {other}"
        de = f"der Weg erreicht den Mittelpunkt zu früh und führt weiter nach {other}"
    elif there.ring < here.ring:
        en, de = (
            f"the step from {one} to {other} goes outward",
            f"der Schritt von {one} nach {other} führt nach außen",
        )
    elif there.ring > here.ring:
        en, de = f"no link leads from {one} to {other}", f"von {one} führt keine Verbindung nach {other}"
    else:
        en, de = f"{other} is not next to {one}", f"{other} liegt nicht neben {one}"
    return explained(en, de, there)


def _turning(setting: Setting, action: Action) -> Explanation:
    board, straight = setting.board, setting.readings.turning == "straight"
    directions = [
        (here, 2 if is_inward(board, here, there) else 0 if is_clockwise(board, here, there) else 1)
        for here, there in steps_of(action)
        if here != START and (straight or not is_inward(board, here, there))
    ]
    first = directions[0][1]
    corner, then = next((here, direction) for here, direction in directions if direction != first)
    old, new = _DIRECTIONS[first], _DIRECTIONS[then]
    return explained(
        f"the move goes {old['en']}, and from {format_field(corner)} {new['en']}",
        f"der Zug geht {old['de']} und ab {format_field(corner)} {new['de']}",
        corner,
    )


def _in_the_way(mover: Text, board: Board, position: Position, action: Action, rule: str) -> Explanation:
    path = action.path
    if rule == "diabolo.no-return":
        field = next(field for index, field in enumerate(path) if field in path[:index])
        name = format_field(field)
        return explained(f"the path visits {name} twice", f"der Weg berührt {name} zweimal", field)
    if rule == "diabolo.green":
        field = next(field for field in path[1:] if is_bare_green(board, position, field))
        name = format_field(field)
        return explained(
            f"{name} is green, and no bridge lies on it", f"{name} ist ein Sperrfeld ohne Brücke", field
        )
    if rule == "diabolo.barrier":
        field, beyond = next(step for step in steps_of(action)[1:] if is_barrier(board, position, step[0]))
        name, then = format_field(field), format_field(beyond)
        return explained(
            f"{name} holds a barrier, and the path goes on to {then}",
            f"auf {name} liegt eine Sperre, und der Weg führt weiter nach {then}",
            field,
        )
    name = format_field(action.target)
    return explained(
        f"the move ends on {name}, where {mover['en']} has a figure already",
        f"der Zug endet auf {name}, wo {mover['de']} schon eine Figur hat",
        action.target,
    )


def _shift(board: Board, position: Position, source: Field) -> Explanation:
    name, crossed = format_field(source), ", ".join(map(format_field, position.crossed))
    if not is_bridge(board, position, source):
        en, de = f"no bridge lies on {name}", f"auf {name} liegt keine Brücke"
    elif has_figure(position, source):
        en, de = f"a figure stands on the bridge on {name}", f"auf der Brücke auf {name} steht eine Figur"
    else:
        en = f"the bridge on {name} is not one that this move has earned; that leaves {crossed}"
        de = f"die Brücke auf {name} darf nach diesem Zug nicht versetzt werden; es bleibt {crossed}"
    return explained(en, de, source)


def _placing(board: Board, position: Position, action: Action, rule: str) -> Explanation:
    name = format_field(action.target)
    if rule == "diabolo.outer-ring":
        en, de = f"{name} is on the outer ring", f"{name} liegt auf dem äußeren Ring"
    elif not is_ring_field(board, action.target):
        en, de = f"{name} is not a field of a ring", f"{name} ist kein Feld eines Rings"
    elif action.target == action.source:
        en, de = (
            f"the stone comes from {name}, and must go elsewhere",
            f"der Stein kommt von {name} und muss fort",
        )
    elif action.target in position.stones:
        en, de = f"a stone lies on {name} already", f"auf {name} liegt schon ein Stein"
    else:
        en, de = f"a figure stands on {name}", f"auf {name} steht eine Figur"
    return explained(en, de, action.target)


def what_breaks(setting: Setting, condition: Condition, position: Position) -> str:
    """The condition, and the fields whose pieces break it, where the others alone would not."""
    fields = sorted(
        {*position.stones, *position.crossed, *(field for row in position.figures for field in row)}
    )
    is_local = condition.id not in ("seating", "figure-count", "stone-count", "crossed-fits-phase")
    if is_local and condition.holds(setting, _only_on(position, None)):
        for field in fields:
            if not condition.holds(setting, _only_on(position, field)):
                return f"see {format_field(field)}. {condition.statement}"
    if condition.id in ("figure-count", "stone-count"):
        board = setting.board
        return f"{condition.statement} It deals {board.figures} figures and {board.stones} stones a player."
    return condition.statement


def _only_on(position: Position, field: Field | None) -> Position:
    return position._replace(
        figures=tuple(tuple(place for place in row if place == field) for row in position.figures),
        stones=tuple(place for place in position.stones if place == field),
        crossed=tuple(place for place in position.crossed if place == field),
    )
