"""A run's results as JUnit XML: one test case for each check, in one class for each rule."""

from pathlib import Path

from junitparser import Error, Failure, JUnitXml, Skipped, TestCase, TestSuite

from regelwerk.game.spec import format_readings
from regelwerk.text import printable
from regelwerk_tools.common.files import write_file
from regelwerk_tools.conformance.run import Result
from regelwerk_tools.conformance.summary import Summary


def write_junit(path: Path, summary: Summary) -> None:
    run = summary.run
    cases: dict[str, list[TestCase]] = {}
    for result in run.results:
        cases.setdefault(result.check.suite.game, []).append(_of_result(summary, result))
    general = [_case(entry, "known-failures", Failure, why) for entry, why in run.stale.items()]
    if run.no_hello:
        general.append(_case("hello", "protocol", Failure, str(run.no_hello), run.no_hello.stderr))
    general += [_case("run", "protocol", Error, problem) for problem in (*run.problems, *run.gaps)]
    report = JUnitXml("regelwerk conform")
    for name, some in (*cases.items(), *([("run", general)] if general else [])):
        suite = TestSuite(name)
        suite.add_testcases(some)
        report.add_testsuite(suite)
    report.update_statistics()  # type: ignore[no-untyped-call]
    write_file(path, b'<?xml version="1.0" encoding="utf-8"?>\n' + report.tostring())  # type: ignore[no-untyped-call]


def _of_result(summary: Summary, result: Result) -> TestCase:
    (suite, vector, mix, history), outcome, explored = result
    name = vector.id if explored is None else f"{suite.game} game {explored}"
    if summary.selection.breadth != "one":
        name += f" [{format_readings(suite.plugin.spec.departures(mix)) or 'default'}]"
    if outcome.status == "passed":
        return _case(name, result.rule)
    if outcome.status != "failed":
        return _case(
            name, result.rule, Skipped, ("known failure: " if outcome.status == "known" else "") + outcome.got
        )
    details = {"position": outcome.position, "action": outcome.action, "run": summary.command(result)}
    details["history"] = " ".join(history or ())
    lines = [vector.sentence, *(f"{key}: {text}" for key, text in details.items() if text), outcome.stderr]
    message = f"{outcome.cause}: expected {outcome.expected}; got {outcome.got}"
    return _case(name, result.rule, Failure, message, "\n".join(lines))


def _case(
    name: str,
    group: str,
    kind: type[Failure | Error | Skipped] | None = None,
    message: str = "",
    text: str = "",
) -> TestCase:
    """Makes a test case, with control characters spelt out, since XML cannot hold most of them."""
    case = TestCase(printable(name), group)
    if kind:
        outcome = kind(printable(message))
        outcome.text = "\n".join(map(printable, text.split("\n")))
        case.result = [outcome]
    return case
