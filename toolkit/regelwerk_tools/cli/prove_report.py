"""Prints what the prover found, to a reader or as JSON."""

from collections import Counter
from pathlib import Path
from typing import Any

from regelwerk.game.spec import format_readings
from regelwerk.text import dashed, printable
from regelwerk_proofs.prover.findings import Finding
from regelwerk_proofs.prover.needs import Needs
from regelwerk_proofs.prover.obligations import POSITION, START, Example, Played
from regelwerk_tools.cli.output import TERMINAL, Status, bold, paragraph, print_json, say
from regelwerk_tools.common.terminal import diagram
from regelwerk_tools.proofs.proving import Results, Tasks

_COLOURS = {"proved": "green", "refuted": "red", "unknown": "yellow", "vacuous": "yellow"}
_COLOURS |= {"given up": "cyan", "given up but not broken": "red"}
_MARGIN = " " * 9


def print_theorems(tasks: Tasks, as_json: bool) -> Status:
    listed = [{"id": name.id, "statement": name.resolve(it).statement} for it, name in tasks]
    if as_json:
        print_json({"theorems": listed})
    for theorem in () if as_json else listed:
        say(bold(printable(theorem["id"])))
        paragraph(printable(theorem["statement"]), "  ")
    return Status.YES


def print_results(results: Results, as_json: bool) -> Status:
    counts: Counter[str] = Counter(map(_standing, results.findings))
    if as_json:
        print_json(_data(results) | _coverage(results))
    else:
        for finding in results.findings:
            _print_finding(finding, (results.needs or {}).get(finding.name.id))
        _print_rules(results)
        if results.coverage is not None:
            from regelwerk_tools.cli.coverage_report import print_coverage

            print_coverage(results.coverage)
        say(bold(", ".join(f"{counts[status]} {status}" for status in _COLOURS if status in counts) + "."))
        if results.exported:
            say(f"Wrote {results.exported[1]} queries to {printable(str(results.exported[0]))}.")
    if cached := sum(finding.is_cached for finding in results.findings):
        count = f"{cached} of {len(results.findings)}"
        TERMINAL.note(f"the cache answered for {count}, wholly or in part; --no-cache solves all anew")
    if counts["refuted"] or counts["given up but not broken"]:
        return Status.NO
    counts.update(rule.verdict.status for rule in results.rules if rule.verdict.status == "unknown")
    return Status.UNDECIDED if counts["unknown"] or counts["vacuous"] else Status.YES


def _standing(finding: Finding) -> str:
    """The status; but a theorem that an edition gives up must be refuted."""
    given_up = {
        "refuted": "given up",
        "proved": "given up but not broken",
        "vacuous": "given up but not broken",
    }
    status = finding.verdict.status
    return given_up.get(status, status) if finding.is_given_up else status


def _data(results: Results) -> dict[str, Any]:
    theorems = [finding.data() for finding in results.findings]
    if results.needs is None:
        return {"theorems": theorems}
    for theorem in theorems:
        needs = results.needs.get(theorem["id"])
        theorem |= needs.data() if needs else {"needs": None, "needs_for_its_proof": None}
    rules = [
        {
            "id": rule.name.id,
            "redundant": {"proved": True, "refuted": False}.get(rule.verdict.status),
            "witness": rule.example_data(rule.verdict.counterexample),
        }
        for rule in results.rules
    ]
    return {"theorems": theorems, "redundant": [it["id"] for it in rules if it["redundant"]], "rules": rules}


def _coverage(results: Results) -> dict[str, Any]:
    if results.coverage is None:
        return {}
    from regelwerk_tools.cli.coverage_report import coverage_data  # it loads the whole mutator

    return {"coverage": coverage_data(results.coverage)}


def _line(label: str, text: str) -> None:
    paragraph(printable(text), f"{_MARGIN}{label}: ", _MARGIN + "  ")


def _print_finding(finding: Finding, needs: Needs | None) -> None:
    verdict = finding.verdict
    status = bold(verdict.status.ljust(len(_MARGIN)), _COLOURS[_standing(finding)])
    say(status + bold(printable(finding.name.id)))
    paragraph(printable(finding.theorem.statement), _MARGIN)
    _line("Scope", finding.scope + ".")
    if finding.is_given_up:
        is_broken = verdict.status == "refuted"
        _line(
            "Given up",
            "the edition breaks it on purpose." if is_broken else "gives-up lists it, so it must be refuted.",
        )
    elif verdict.status == "refuted" and finding.problem.plugin.terms.file and finding.name.file is None:
        _line(
            "If that is meant", f'list "{finding.name.id.partition(".")[2]}" under gives-up in the edition.'
        )
    if verdict.reason:
        _line("Why", verdict.reason + ("" if verdict.reason.endswith('."') else "."))
    for id, case, lines in finding.undecided:
        what = {START: "at the start", POSITION: "for any position"}.get(
            case, f"for the action {dashed(case)}"
        )
        shares = ", ".join(f"{Path(file).name}, line {line} ({percent}%)" for file, line, percent in lines)
        _line("Undecided", f"{id}, {what}." + (f" Most of its query comes from {shares}." if lines else ""))
    if (tested := finding.tested) and tested.games:
        held = f"it held in all {tested.cases:,} cases of {tested.games} random games. That is no proof."
        _line("Tested", held if tested.cases else "no random game met its premises.")
    if finding.lemmas:
        _line("Lemmas", "these were found, and proved with it. They can be pasted into the file.")
        say("\n" + "\n".join(map(printable, "\n".join(finding.lemmas).splitlines())))
    for reading, example in verdict.beyond.items():
        if example is None:
            _line(f"Under {reading}", "neither proved nor refuted.")
        else:
            say(f"{_MARGIN}Fails under {reading}: {_in_brief(finding, example, reading)}")
    if needs:
        marked = [f"{id} (for its proof)" if id in needs.for_its_proof else id for id in needs.rules]
        _line("Needs", (", ".join(marked) or "no rule that can be dropped") + ".")
    if verdict.counterexample:
        _print_counterexample(finding, verdict.counterexample, verdict.played)
    say()


def _in_brief(finding: Finding, example: Example, reading: str) -> str:
    game = finding.game_of(example)
    others = format_readings(game.changed_readings).replace(reading, "").strip(",").replace(",,", ",")
    parts = [] if example.action is None else [game.format_action(example.action), "from"]
    parts.append(game.format_position(example.position))
    parts += [f"on {printable(example.board)}"] if example.board else []
    return " ".join(parts + ([f"with {others}"] if others else []))


def _print_counterexample(finding: Finding, example: Example, played: Played | None) -> None:
    game = finding.game_of(example)
    say()
    if picture := diagram(game, example.position, example.action, judged=False):
        for row in picture.split("\n"):
            say(f"{_MARGIN}{row}".rstrip())
        say()
    # Positions are never wrapped, so that they can be copied.
    say(f"{_MARGIN}Position: {game.format_position(example.position)}")
    if example.action is not None:
        say(f"{_MARGIN}Action:   {game.format_action(example.action)}{_what_follows(finding, example)}")
    say(f"{_MARGIN}Readings: {format_readings(game.changed_readings) or 'default'}")
    if example.board:
        say(f"{_MARGIN}Board:    {printable(example.board)}")
    if example.fault:
        _line("Fault", example.cause)
    if played and played.actions:
        actions = " ".join(game.format_action(action) for action in played.actions)
        there = "there" if played.end == example else "to another counterexample"
        _line(f"A game from the start leads {there}", actions)
        if played.start != game.seated().start():
            seating = []
            if len(game.spec.seatings) > 1:
                seating.append(f"--players {len(game.colours_in(played.start))}")
            if game.spec.anyone_begins:
                seating.append(f"--first {game.turn(played.start)}")
            _line("It is played with", " ".join(seating))
    elif played:
        say(f"{_MARGIN}This is the start.")
    elif not finding.is_given_up:  # else none was looked for
        _line("No game was found that gets there", "if none can, exclude such positions with a @condition.")


def _what_follows(finding: Finding, example: Example) -> str:
    game = finding.game_of(example)
    if example.fault or example.action is None:
        return ""
    if rule := game.refusal(example.position, example.action):
        return f", which {rule} refuses"
    return f"\n{_MARGIN}After it: {game.format_position(game.successor(example.position, example.action))}"


def _print_rules(results: Results) -> None:
    if results.needs is None:
        return
    for label, status in (("that follow from the others", "proved"), ("left undecided", "unknown")):
        ids = [rule.name.id for rule in results.rules if rule.verdict.status == status]
        if ids or status == "proved":
            paragraph(f"Rules {label}: {', '.join(ids) or 'none'}.")
    say()
