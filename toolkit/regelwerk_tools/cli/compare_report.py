"""Prints what `regelwerk compare` has found."""

from typing import TYPE_CHECKING

from regelwerk.text import printable
from regelwerk_tools.cli import report
from regelwerk_tools.cli.output import bold, paragraph, say
from regelwerk_tools.common.terminal import diagram
from regelwerk_tools.proofs.comparing import Sides, last_outcome

if TYPE_CHECKING:
    from regelwerk_proofs.compare import Comparison, Divergence, Witness


def verdicts(sides: Sides, divergence: "Divergence") -> list[str]:
    rules = (last_outcome(side, divergence)["rule"] for side in sides)
    return [f"refuses the last action under {rule}" if rule else "allows the last action" for rule in rules]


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
            "In every game, and in every position that is valid under both, they allow the same actions, "
            "with the same results. "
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
    where = (
        f" on {printable(board['name'][:40])} for {len(first.colours_in(position))} players" if board else ""
    )
    what = "only one allows an action" if witness.kind == "legality" else "an action plays out differently"
    least = "Proved: no position with fewer has such an action."
    if not witness.is_smallest:
        least = "Whether it is a smallest one is unknown, since the solver did not finish."
    elif witness.kind == "outcome":
        least += " In any one position, both allow the same actions."
    size = f" It has {witness.size} {first.plugin.part('world').pieces}. {least}" if witness.size else ""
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
            paragraph(printable(game.spec.rules[rule].statement["en"]), "Rule: ")
            say(f"\n{diagram(game, position, action)}")
        else:
            say(bold(f"{title} allows it") + ", and comes to:")
            report.print_position(game, after := game.successor(position, action), "en")
            if not game.plugin.has("terminal_diagram") and game.status(after)[1]:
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
        kind, line, seating = found.divergence
        how = "only one allows" if kind == "legality" else "plays out differently"
        say(
            bold("A game from the start.") + f" Both accept it up to action {len(line.actions)}, which {how}:"
        )
        paragraph(" ".join(map(sides[0].game.format_action, line.actions)), "  ")
        if seating != sides[0].game.spec.all_seatings()[0]:
            say("It is played by {players} players, with {first} first.".format(**seating))
        for side, verdict in zip(sides, verdicts(sides, found.divergence), strict=True):
            last = last_outcome(side, found.divergence)
            winners = last.get("winners") or ([last["winner"]] if last["winner"] else [])
            won = f": {' and '.join(winners)} {'win' if winners[1:] else 'wins'}"
            result = f"{last['position']}" + (won if winners else ": a draw" if last["draw"] else "")
            say(f"{side.name} {verdict}" + (f", and comes to {result}" if kind == "outcome" else "."))
        for side, check in zip(sides, checks, strict=False):
            say(f"To see it as the {side.name.lower()} does: {printable(check)}")
