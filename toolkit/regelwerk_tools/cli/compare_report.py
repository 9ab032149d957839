"""What `regelwerk compare` has found: in words, as data and as a picture."""

from functools import reduce
from typing import TYPE_CHECKING, Any

from regelwerk.game import Ending
from regelwerk.records import game_as_json
from regelwerk.text import printable
from regelwerk_tools.cli import report
from regelwerk_tools.cli.output import bold, paragraph, say
from regelwerk_tools.cli.sides import Side, Sides
from regelwerk_tools.terminal import diagram

if TYPE_CHECKING:
    from regelwerk_proofs.compare import Comparison, Witness


def _last_outcome(side: Side, actions: tuple[Any, ...]) -> dict[str, Any]:
    """How a side judges a game's last action. The sides may have come to different positions by then."""
    return _outcome(side, reduce(side.game.apply, actions[:-1], side.game.start()), actions[-1])


def verdicts(sides: Sides, actions: tuple[Any, ...]) -> list[str]:
    rules = (_last_outcome(side, actions)["rule"] for side in sides)
    return [f"refuses the last action under {rule}" if rule else "allows the last action" for rule in rules]


def _outcome(side: Side, position: Any, action: Any) -> dict[str, Any]:
    game = side.game
    rule = game.refusal(position, action)
    after = None if rule else game.successor(position, action)
    return {
        "legal": rule is None,
        "rule": rule,
        "why": rule and game.explain(position, action, rule).text["en"],
        "position": None if rule else game.format_position(after),
        **(Ending(None) if rule else game.ending(game.setting, after))._asdict(),
    }


def data(sides: Sides, found: "Comparison", checks: list[str]) -> dict[str, Any]:
    game, (differ, witness, scope, reason) = sides[0].game, found.difference
    data: dict[str, Any] = {"differ": differ, "scope": scope or None, "reason": reason or None}
    data |= {side.name.lower(): side.data() for side in sides}
    data["witness"] = witness and {
        "kind": witness.kind,
        "position": game.format_position(witness.position),
        "action": game.format_action(witness.action),
        "board": game.board_content(),
        "size": witness.size,
        "smallest": witness.is_smallest,
        **{side.name.lower(): _outcome(side, witness.position, witness.action) for side in sides},
    }
    data["game"] = None
    if found.divergence:
        kind, line = found.divergence
        data["game"] = {"kind": kind, **game_as_json(game, line.start, line.actions), "checks": checks}
        data["game"] |= {side.name.lower(): _last_outcome(side, line.actions) for side in sides}
    return data | {"never_arises": found.never}


def picture(sides: Sides, witness: "Witness") -> str:
    from regelwerk_tools.diagrams import side_by_side, svg

    position, action, first = witness.position, witness.action, sides[0].game
    panels = [(first.format_action(action), svg(first, position, action))] * (witness.kind != "legality")
    for side in sides:
        game, label = side.game, printable(side.text)
        if rule := game.refusal(position, action):
            drawn = svg(game, position, action, game.failing_places(position, action))
            panels.append((f"{label}: refused under {rule}", drawn))
        elif witness.kind == "legality":
            panels.append((f"{label}: allowed", svg(game, position, action, landed=True)))
        else:
            panels.append((f"{label}: afterwards", svg(game, game.successor(position, action))))
    return side_by_side(panels)


def print_comparison(sides: Sides, found: "Comparison", checks: list[str]) -> None:
    for side in sides:
        say(f"{side.name + ':':<7}{printable(side.text)}")
    say()
    differ, witness, scope, reason = found.difference
    if differ is None:
        say(bold("Undecided (unknown):", "yellow") + f" {reason}.")
    elif differ and witness is None:
        paragraph(f"From the first position on: {reason}.", bold("They differ. ", "red"), "")
    elif witness is None:
        paragraph(
            "In every position that is valid under both, they allow the same actions, with the same results. "
            f"Proved for {printable(scope)}.",
            bold("They never differ. ", "green"),
            "",
        )
    else:
        _print_witness(sides, witness)
        _print_game(sides, found, checks)


def _print_witness(sides: Sides, witness: "Witness") -> None:
    first, position, action = sides[0].game, witness.position, witness.action
    board = first.board_content()
    where = f" on {printable(board['name'][:40])} for {len(first.colours)} players" if board else ""
    what = "only one allows an action" if witness.kind == "legality" else "an action plays out differently"
    least = "Proved: no position with fewer has such an action."
    if not witness.is_smallest:
        least = "Whether it is a smallest one is unknown, since the solver did not finish."
    elif witness.kind == "outcome":
        least += " In any one position, both allow the same actions."
    size = f" It has {witness.size} {first.plugin.part('world').pieces}. {least}" * bool(witness.size)
    paragraph(f"In this position{where}, {what}.{size}", bold("They differ. ", "red"), "")
    say(f"\nPosition: {first.format_position(position)}\nAction:   {first.format_action(action)}")
    if witness.kind == "outcome":
        say(f"\n{diagram(first, position, action)}")
    # A refusal comes first, since its diagram shows the position before the action.
    for side in sorted(sides, key=lambda side: side.game.refusal(position, action) is None):
        game, title = side.game, f"\n{side.name} ({printable(side.text)})"
        if rule := game.refusal(position, action):
            say(bold(f"{title} refuses it") + f" under {rule}.")
            paragraph(game.explain(position, action, rule).text["en"] + ".", "Why:  ")
            paragraph(printable(game.rules.rule(rule).statement["en"]), "Rule: ")
            say(f"\n{diagram(game, position, action)}")
        else:
            say(bold(f"{title} allows it") + ", and comes to:")
            report.print_position(game, after := game.successor(position, action), "en")
            if game.plugin.is_derived and game.status(after)[1]:
                say("A die acts next.")


def _print_game(sides: Sides, found: "Comparison", checks: list[str]) -> None:
    say()
    if found.never:
        paragraph(
            f"{found.never} That is proved by induction from the start, and so is that the two agree "
            "wherever it holds.",
            bold("The difference never arises in a game. ", "green"),
            "",
        )
    elif found.divergence is None:
        paragraph(
            "That proves nothing; another --seed may find one.", bold("From the start: no game found. "), ""
        )
    else:
        kind, line = found.divergence
        how = "only one allows" if kind == "legality" else "plays out differently"
        say(
            bold("A game from the start.") + f" Both accept it up to action {len(line.actions)}, which {how}:"
        )
        paragraph(" ".join(map(sides[0].game.format_action, line.actions)), "  ")
        for side, verdict in zip(sides, verdicts(sides, line.actions), strict=True):
            last = _last_outcome(side, line.actions)
            result = f"{last['position']}" + (
                f": {last['winner']} wins" if last["winner"] else ": a draw" * last["draw"]
            )
            say(f"{side.name} {verdict}" + (f", and comes to {result}" if kind == "outcome" else "."))
        for side, check in zip(sides, checks, strict=False):
            say(f"To see it as the {side.name.lower()} does: {printable(check)}")
