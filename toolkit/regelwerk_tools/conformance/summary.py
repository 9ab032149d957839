"""A run's results, gathered by rule, and as JSON."""

import shlex
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from regelwerk.game.plugin import Plugin
from regelwerk.game.spec import format_readings
from regelwerk_tools.conformance.identify import Identity
from regelwerk_tools.conformance.judge import WRONG_RULE
from regelwerk_tools.conformance.plan import Selection
from regelwerk_tools.conformance.run import Result, Run, Verdict
from regelwerk_tools.suites.vector import Suite

STATUSES = ("passed", "failed", "skipped", "known")
# More earlier vectors than this are not named one by one.
MOST_EARLIER = 8


class Skip(NamedTuple):
    game: str
    boards: list[str]
    reason: str
    checks: int


class Summary(NamedTuple):
    """A run's results. `kept` has the options needed to run a vector again, and `kept_to_explore` a game."""

    run: Run
    selection: Selection
    suites: Sequence[Suite]
    verdict: Verdict
    identities: Mapping[str, Identity | None] | None = None
    kept: Sequence[str] = ()
    kept_to_explore: Sequence[str] = ()

    @property
    def plugins(self) -> list[Plugin]:
        return [suite.plugin for suite in self.suites]

    def by_rule(self) -> dict[str, Counter[str]]:
        """Counts checks by rule: a failure for the rule to blame, any other for a rule that decided it."""
        counts = {rule: Counter[str]() for plugin in self.plugins for rule in plugin.spec.rules}
        for result in self.run.results:
            for rule in [result.outcome.rule] if result.outcome.rule else result.check.deciding[:1]:
                counts.setdefault(rule, Counter())[result.outcome.status] += 1
        return {rule: counted for rule, counted in counts.items() if counted}

    def failures(self) -> dict[str, list[Result]]:
        return _gathered(result for result in self.run.results if result.outcome.status == "failed")

    def warnings(self) -> dict[str, list[Result]]:
        warned = ("passed", WRONG_RULE)
        return _gathered(result for result in self.run.results if result.outcome[:2] == warned)

    def skips(self) -> list[Skip]:
        skipped: dict[tuple[str, str], list[str | None]] = {}
        for check, outcome, _ in self.run.results:
            if outcome.status == "skipped":
                skipped.setdefault((check.suite.game, outcome.got), []).append(check.vector.board)
        skips = [
            Skip(game, sorted(set(filter(None, boards))), reason, len(boards))
            for (game, reason), boards in skipped.items()
        ]
        return sorted(skips, key=lambda skip: -skip.checks)

    def command(self, result: Result) -> str:
        """What to type to see this result again."""
        plugin = result.check.suite.plugin
        game, spec, typed = plugin.name, plugin.spec, plugin.as_typed
        if result.explored is not None:
            options = ["--game", typed, "--explore", str(result.explored), *self.kept_to_explore]
            readings = self.selection.readings.get(game, {})
        elif (earlier := self.run.earlier.get(result.check.vector.id)) is not None:
            checks = (*earlier, result.check)
            is_short = 0 < len(earlier) <= MOST_EARLIER
            options = [word for it in self.plugins if it.entry is None for word in ("--game", it.as_typed)]
            options += (word for it in checks if is_short for word in ("--only", it.vector.id))
            is_one_mix = is_short and all(it.mix == result.check.mix for it in checks)
            fixed = {name: value for mix in self.selection.readings.values() for name, value in mix.items()}
            readings = spec.departures(result.check.mix) if is_one_mix else fixed
            options += (
                []
                if is_one_mix
                else {"pairs": ["--all-readings"], "every": ["--every-mix"]}.get(self.selection.breadth, [])
            )
        else:
            options = [*(["--game", typed] if plugin.entry is None else []), "--only", result.check.vector.id]
            readings = spec.departures(result.check.mix)
        options += ["--reading", format_readings(readings)] if readings else []
        return shlex.join(["regelwerk", "conform", *options, *self.kept, "--", *self.run.port.command])

    def as_json(self) -> dict[str, Any]:
        run, identities = self.run, self.identities
        failures = [self._entry(result) for results in self.failures().values() for result in results]
        if run.no_hello:
            cause = {"cause": run.no_hello.cause, "got": str(run.no_hello), "stderr": run.no_hello.stderr}
            failures.insert(0, dict.fromkeys(("after", *_KEYS)) | {"id": "hello"} | cause)
        if identities is not None:
            readings = {game: identity.mix for game, identity in identities.items() if identity}
        else:
            readings = {plugin.name: self.selection.fixed(plugin) for plugin in self.plugins}
        return {
            "conforms": self.verdict == "passed",
            "verdict": self.verdict,
            **run.counts(),
            "engine": None if run.no_hello else {"name": run.port.name, "games": run.port.games},
            "readings": readings,
            "undetermined": {game: it.undetermined for game, it in (identities or {}).items() if it},
            "rules": {rule: {key: it[key] for key in STATUSES} for rule, it in self.by_rule().items()},
            "failures": failures,
            "warnings": [self._entry(result) for results in self.warnings().values() for result in results],
            "skips": [skip._asdict() for skip in self.skips()],
            "differences": [
                {**self._entry(it), **_history(it)}
                for results in self.failures().values()
                for it in results
                if it.check.history is not None
            ],
            "strength": {it.game: it.strength.as_json() for it in self.suites if it.strength},
            "unreached": run.unreached,
            "stale": run.stale,
            "problems": run.problems,
            "incomplete": run.gaps,
        }

    def _entry(self, result: Result) -> dict[str, Any]:
        (suite, vector, mix, history), outcome, explored = result
        where = (vector.id, suite.game, result.rule, vector.board, mix, outcome.position, outcome.action)
        what = (outcome.cause, outcome.expected, outcome.got, outcome.stderr, self.command(result))
        earlier = self.run.earlier.get(vector.id)
        return {"after": None if earlier is None else [it.vector.id for it in earlier]} | dict(
            zip(
                _KEYS,
                (*where, *what, None if explored is None or history is not None else vector.as_json()),
                strict=True,
            )
        )


def _history(result: Result) -> dict[str, Any]:
    (_, vector, _, history), outcome, _ = result
    seating = {"players": vector.players, "first": vector.first}
    return {"history": history, "missing": list(outcome.missing), "extra": list(outcome.extra), **seating}


_KEYS = (
    *("id", "game", "rule", "board", "readings", "position", "action"),
    *("cause", "expected", "got", "stderr", "command", "new_vector"),
)


def _gathered(results: Iterable[Result]) -> dict[str, list[Result]]:
    """Each vector once, by rule, the smallest first. The rule with the most comes first."""
    first: dict[tuple[str, bool], Result] = {}
    for result in results:
        first.setdefault((result.check.vector.id, result.explored is None), result)
    by_rule: dict[str, list[Result]] = {}
    for result in sorted(first.values(), key=lambda it: (len(it.check.history or ()), it.check.vector.size)):
        by_rule.setdefault(result.rule, []).append(result)
    return dict(sorted(by_rule.items(), key=lambda item: -len(item[1])))
