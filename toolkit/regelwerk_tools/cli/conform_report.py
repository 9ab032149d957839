"""A run's results, printed in the terminal."""

import json

import click

from regelwerk.game.spec import GameSpec, format_readings
from regelwerk.text import printable, quoted
from regelwerk_tools.cli.output import bold, paragraph, say
from regelwerk_tools.cli.report import print_rule
from regelwerk_tools.common.terminal import diagram
from regelwerk_tools.conformance.identify import Identity
from regelwerk_tools.conformance.judge import WRONG_ANSWER, WRONG_RULE, some_of
from regelwerk_tools.conformance.run import Result
from regelwerk_tools.conformance.summary import MOST_EARLIER, STATUSES, Summary
from regelwerk_tools.suites.vector import Suite

_MOST_SKIPS = 12
_COLOURS = {"passed": "green", "failed": "red", "incomplete": "yellow"}


def print_summary(summary: Summary) -> None:
    run = summary.run
    if run.no_hello:
        say(bold("FAILED", "red") + " The port did not answer hello.")
        _row(run.no_hello.cause, str(run.no_hello))
        _print_stderr(run.no_hello.stderr)
    else:
        say(f"Port: {quoted(run.port.name, 100)}")
        _print_readings(summary)
    for rule, results in summary.failures().items():
        _print_failure(summary, rule, results)
    if not run.no_hello:
        _print_rules(summary)
        _print_notes(summary)
    counts = ", ".join(
        f"{count:,} {status}" for status, count in run.counts().items() if count or status != "known"
    )
    say()
    for suite in summary.suites:
        print_strength(suite)
    for problem in (*run.problems, *run.gaps):
        say(problem)
    if summary.verdict != "passed" and summary.identities is None and _may_follow_other_readings(summary):
        say("If the port follows other readings, --identify finds out which.")
    say(bold(summary.verdict.upper(), _COLOURS[summary.verdict]) + f": {counts}")


def print_strength(suite: Suite, most_left: int = 0) -> None:
    if suite.strength:
        paragraph(f"The vectors of {suite.game}: {suite.strength}.", "", "  ")
        for file, line, change in suite.strength.left[:most_left]:
            say(printable(f"  {file}, line {line}: {change}"[:200]))
        if most_left and (more := len(suite.strength.left[most_left:])):
            say(f"  and {more:,} more, which {suite.game}.json lists")


def _print_readings(summary: Summary) -> None:
    for plugin in summary.plugins:
        game = plugin.name
        checks = (result.check for result in summary.run.results if result.check.suite.game == game)
        used = list({tuple(check.mix.values()): check.mix for check in checks}.values())
        if summary.identities is not None:
            _print_identity(plugin.spec, summary.identities[game])
        elif len(used) == 1:
            say(f"{game}: {format_readings(plugin.spec.departures(used[0])) or 'default readings'}")
        elif used:
            fixed = format_readings(summary.selection.readings.get(game, {}))
            say(f"{game}: {len(used)} mixes of readings" + (f", all with {fixed}" if fixed else ""))


def _print_identity(spec: GameSpec, identity: Identity | None) -> None:
    game = spec.game
    if identity is None:
        say(f"{game}: the port gave no answer that tells readings apart")
        return
    fit = f"all but {identity.unexplained} of" if identity.unexplained else "all"
    say(f"{game}: these readings explain {fit} its {identity.answered} answers")
    for name, value in identity.mix.items():
        if name in identity.undetermined:
            say(f"  {name}: cannot be told ({', '.join(identity.undetermined[name])})")
        else:
            say(f"  {name}={value}" + ("  (not the default)" if value != spec.readings[name].default else ""))


def _print_failure(summary: Summary, rule: str, results: list[Result]) -> None:
    (check, outcome, _), others = results[0], [result.check.vector.id for result in results[1:]]
    model, vector = check.model, check.vector
    state = model.parse_position(outcome.position or vector.position)
    action = model.parse_action(outcome.action) if outcome.action else None
    refusal = model.refusal(state, action) if action is not None and check.suite.has_rules else None
    why = model.explain(state, action, refusal) if refusal and action is not None else None
    what = "vector" if check.history is None else "game"
    count = f"{len(results):,} {what}s, of which this is the smallest" if others else f"1 {what}"
    say(f"\n{bold('FAILED', 'red')} {bold(rule)}: {count}\n")
    if check.history is None:
        _row("vector", vector.id)
        paragraph(printable(vector.sentence), " " * 12)
    else:
        paragraph(f"{len(check.history)} actions: {' '.join(check.history) or 'the start'}", "  history   ")
        _row("seating", vector.first and f"{vector.players} players, and {vector.first} begins")
    say(f"\n{diagram(model, state, action)}\n" if check.suite.has_rules else "")
    _row("board", vector.board)
    _row("readings", format_readings(model.spec.departures(check.mix)) or "default")
    _row("position", outcome.position)
    _row("action", outcome.action if vector.kind != "legal" else None)
    _row("expected", outcome.expected)
    _row("got" if outcome.cause in (WRONG_ANSWER, WRONG_RULE, "error") else outcome.cause, outcome.got)
    if why:
        paragraph(f"{outcome.action} is illegal: {why.text['en']}.", "  because   ")
    _print_stderr(outcome.stderr)
    say()
    if rule in model.spec.rules:
        print_rule(model.spec, model.spec.rules[rule], "en", with_reason=False)
    else:
        say("The action is legal, but it leads to another position.")
    earlier = summary.run.earlier.get(vector.id)
    if earlier is not None:
        after = some_of([it.vector.id for it in earlier], MOST_EARLIER)
        more = f"It fails after {after}." if earlier else "It did not fail again after the same ones."
        say()
        paragraph(
            f"In a fresh process it passes, so it depends on earlier requests, as with a stale cache. {more}"
        )
    say(f"\nTo run it {'alone' if results[0].explored is None and earlier is None else 'again'}:")
    say(f"  {printable(summary.command(results[0]))}")
    if check.history is not None:
        return
    if others:
        paragraph(some_of(others, 3), "Also failing: ", "  ")
    for found in [result for result in results if result.explored is not None][:1]:
        say(f"A new vector, shrunk from game {found.explored}:")
        say("  " + json.dumps(found.check.vector.as_json(), separators=(",", ":")))


def _row(label: str, text: str | None) -> None:
    if text:
        say(f"  {label:<9} {printable(text)}")


def _print_stderr(text: str) -> None:
    if text:
        say("  Its standard error ends with:")
        for line in text.split("\n"):
            say("  | " + printable(line.expandtabs()[-300:]))


def _print_rules(summary: Summary) -> None:
    by_rule = summary.by_rule() if summary.run.port.loads_positions else {}
    columns = STATUSES if summary.run.known.entries else STATUSES[:-1]
    if by_rule:
        say("\n" + bold(f"{'rule':<22}" + "".join(f"{status:>9}" for status in columns)))
    for rule, counts in by_rule.items():
        line = f"{rule:<22}" + "".join(f"{counts[it]:>9,}" if counts[it] else f"{'-':>9}" for it in columns)
        say(click.style(line, fg="red" if counts["failed"] else None))


def _print_notes(summary: Summary) -> None:
    skips, warnings, stale = summary.skips(), summary.warnings(), summary.run.stale
    for game, rules in summary.run.unreached.items():
        never = f"They never reached: {', '.join(rules)}." if rules else "They reached every rule."
        say()
        paragraph(
            f"The port cannot load a position, so it was tested on games of {game} from the start. {never}"
        )
    if skips:
        say("\n" + bold("Skipped"))
    for skip in skips[:_MOST_SKIPS]:
        where = skip.game + (f" on {', '.join(skip.boards)}" if skip.boards else "")
        paragraph(printable(f"{skip.checks:,} for {where}: {skip.reason}"), "  ", "    ")
    if more := sum(skip.checks for skip in skips[_MOST_SKIPS:]):
        say(f"  {more:,} for other reasons, which --json lists")
    if warnings:
        say("\n" + bold("Warnings", "yellow") + " (refused under another rule; --strict-rules fails these)")
    for rule, results in warnings.items():
        check, outcome, _ = results[0]
        paragraph(f"{rule}: {len(results):,}, such as {check.vector.id}, {outcome.got}", "  ", "    ")
    if stale:
        say("\n" + bold("Stale known failures", "red") + " (take them off the list)")
    for entry, why in stale.items():
        say(f"  {printable(entry)} {why}")


def _may_follow_other_readings(summary: Summary) -> bool:
    """Whether the port has declined everything, or gone wrong only where readings matter."""
    results = summary.run.results
    if not summary.run.port.loads_positions:
        return False
    if failed := [result for result in results if result.outcome.status == "failed"]:
        return all(
            outcome.cause in (WRONG_ANSWER, WRONG_RULE)
            and suite.mixes.product(vector.readings) != suite.mixes.every
            for (suite, vector, *_), outcome, _ in failed
        )
    return {it.outcome.status for it in results} == {"skipped"} and any(
        it.outcome.cause == "unsupported" for it in results
    )
