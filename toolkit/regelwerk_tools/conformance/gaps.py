"""What keeps a run without a failure from being a pass."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from regelwerk import load
from regelwerk.game.plugin import Plugin
from regelwerk_tools.conformance.plan import Selection
from regelwerk_tools.conformance.run import Result, Run
from regelwerk_tools.coverage.branches import observable_rules


def gaps(run: Run, plugins: Sequence[Plugin], selection: Selection, *, is_whole: bool) -> Iterator[str]:
    """Says what was declined, and which rules were never exercised. `is_whole` says that all should be."""
    for plugin in (it for it in plugins if it.name in run.port.games):
        results = [it for it in run.results if it.check.suite.game == plugin.name]
        offered = _offered(results, selection)
        if declined := sum(it.outcome.cause == "unsupported" for it in offered):
            yield f"The port declined {declined:,} of {len(offered):,} checks for {plugin.name}."
        elif is_whole and (rules := _unexercised(run, plugin, results, selection)):
            yield f"No check exercised {', '.join(rules)}."


def _offered(results: list[Result], selection: Selection) -> list[Result]:
    """Leaves out each board that the port lacks altogether, unless it was asked for, or no board is left."""
    by_board = defaultdict(list)
    for result in results:
        by_board[result.check.vector.board].append(result)
    played = [some for some in by_board.values() if any(it.outcome.status != "skipped" for it in some)]
    return [it for some in played for it in some] if played and selection.boards is None else results


def _unexercised(run: Run, plugin: Plugin, results: list[Result], selection: Selection) -> list[str]:
    if plugin.name in run.unreached:
        rules = run.unreached[plugin.name]
    else:
        asked = [it.check for it in results if it.outcome.status != "skipped"]
        # Tests show that the stored vectors let each rule decide that can, so no solver need say which can.
        met = {
            rule for it in asked for rule in (it.vector.rules if plugin.stored("vectors") else it.deciding)
        }
        # A rule that a later one would stand in for decides nothing alone, and yet it is asked about.
        met.update(it.vector.illegal for it in asked if it.vector.illegal)
        rules = [rule for rule in observable_rules(load(plugin).rules) if rule not in met]
    if not rules:
        return []
    from regelwerk_proofs.prover.idle import never_applies  # most runs need no solver
    from regelwerk_proofs.prover.problem import Problem

    problem = Problem(plugin, readings=tuple(selection.fixed(plugin).items()))
    return [rule for rule in rules if not never_applies(problem, rule)]
