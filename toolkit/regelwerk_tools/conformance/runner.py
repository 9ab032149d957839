"""All that `regelwerk conform` does, from its options to a summary."""

import os
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from regelwerk import BadInput, load
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import readings_by_game
from regelwerk.text import choose, plain, quoted
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.conformance.explore import board_of, explore
from regelwerk_tools.conformance.gaps import gaps
from regelwerk_tools.conformance.hidden_state import earlier_checks
from regelwerk_tools.conformance.histories import USUAL_GAMES, play_histories
from regelwerk_tools.conformance.identify import Identity, identify
from regelwerk_tools.conformance.known import KnownFailures
from regelwerk_tools.conformance.plan import Breadth, Selection, check_patterns, plan
from regelwerk_tools.conformance.port import Port
from regelwerk_tools.conformance.run import Run
from regelwerk_tools.conformance.summary import Summary
from regelwerk_tools.suites.store import games_named, read_suites, write_suites
from regelwerk_tools.suites.vector import Suite

USUAL_TIMEOUT = 10.0
# Differences in one game, after which exploring would mostly find the same faults again.
MOST_FINDS = 10
# Without --explore, whole games are begun until so many questions are asked, or the seconds are spent.
QUESTIONS, MOST_GAMES, SECONDS = 9000, 200, 25


class Options(NamedTuple):
    # A command, or an object that answers as `Engine` does.
    port: Any
    games: Sequence[str | Plugin] = ()
    house_rules: Sequence[Path] = ()
    readings: Mapping[str, str] = {}
    boards: Sequence[str] = ()
    all_readings: bool = False
    every_mix: bool = False
    identify: bool = False
    vectors: Path | None = None
    only: Sequence[str] = ()
    study: bool = False
    strict_rules: bool = False
    fail_fast: bool = False
    timeout: float = USUAL_TIMEOUT
    explore: int = 0
    seed: int = 0
    save: Path | None = None
    known_failures: Path | None = None


def conform(options: Options, reporter: Reporter = SILENT) -> Summary:
    """Tests a port."""
    if options.identify and (options.readings or options.all_readings or options.every_mix):
        raise BadInput("--identify finds the readings itself, so it goes with no option that chooses them")
    if options.save and not options.explore:
        raise BadInput("--save keeps the vectors that --explore finds, so it needs that option")
    games = games_named(options.games, options.house_rules)
    breadth: Breadth = "every" if options.every_mix else "pairs" if options.all_readings else "one"
    known = KnownFailures.read(options.known_failures) if options.known_failures else None
    # Vectors that must first be made can wait until the port has said that it needs them.
    waiting = [plugin for plugin in games if not (plugin.stored("vectors") or options.vectors)]
    ready = [plugin for plugin in games if plugin not in waiting]
    if options.games:  # a folder must have the vectors of each game that is named
        suites = [suite for plugin in ready for suite in read_suites([plugin], options.vectors)]
    else:
        suites = read_suites(ready, options.vectors, others=True)
    if (options.explore or options.identify) and not all(it.has_rules for it in suites):
        raise BadInput("--explore and --identify need the rules, so name the game's folder with --game")
    readings = readings_by_game(options.readings, [*games, *(it.plugin for it in suites if not it.has_rules)])
    boards = [_board_name(typed, suites, exploring=options.explore > 0) for typed in options.boards]
    selection = Selection(readings, breadth, boards or None, list(map(plain, options.only)), options.study)
    for plugin in waiting:
        load(plugin)
    if not waiting:
        check_patterns(suites, selection.only)
    identities = None
    with Port(options.port, options.timeout) as port:
        run = Run(port, known, strict_rules=options.strict_rules, fail_fast=options.fail_fast)
        run.greet()
        waiting = [plugin for plugin in waiting if options.games or plugin.name in port.games]
        if not port.loads_positions:
            suites += (Suite(plugin, {}, []) for plugin in waiting)
            _test_by_histories(run, suites, selection, options, reporter)
        else:
            suites += read_suites(waiting, None, reporter)
            check_patterns(suites, selection.only)
            if options.identify:
                identities = _identities(run, suites, selection)
                selection = selection._replace(
                    readings={game: it.mix for game, it in identities.items() if it}
                )
            _test(run, suites, selection, options, reporter)
            if not callable(options.port):
                smallest = [
                    results[0] for results in Summary(run, selection, (), "failed").failures().values()
                ]
                run.earlier = earlier_checks(run, smallest)
    run.stale = run.known.stale(suites, run.failing())
    if options.save:
        _save(options.save, run, suites)
    kept = ["--vectors", str(options.vectors)] if options.vectors else []
    kept += (word for file in options.house_rules for word in ("--house-rules", str(file)))
    if options.strict_rules:
        kept.append("--strict-rules")
    if options.timeout != USUAL_TIMEOUT:
        kept += ["--timeout", f"{options.timeout:g}"]
    to_explore = ["--seed", str(options.seed), *(word for it in options.boards for word in ("--board", it))]
    if breadth != "one":
        to_explore.append("--all-readings")
    if options.study:
        to_explore.append("--study")
    plugins, is_whole = [it.plugin for it in suites], not (options.only or options.boards or options.vectors)
    verdict = run.conclude(gaps(run, plugins, selection, is_whole=is_whole))
    return Summary(run, selection, suites, verdict, identities, kept, to_explore)


def _board_name(typed: str, suites: Sequence[Suite], *, exploring: bool) -> str:
    """Finds a board by name. A user's file joins its game's boards, but has no vectors, only exploring."""
    with_boards = [suite for suite in suites if suite.boards]
    if not with_boards:
        raise BadInput("--board chooses among a game's boards, and no game in this run has any")
    names = [name for suite in with_boards for name in suite.boards]
    if typed in names:
        return typed
    if plain(typed) in names or not set(typed) & set("./"):
        return choose("board", typed, names)
    for suite in with_boards:
        suite.boards[typed] = load(suite.plugin, board=typed).board_content() or {}
    if not exploring:
        raise BadInput(f"there are no vectors for {quoted(typed, 200)}; --explore N plays games on it")
    return typed


def _identities(run: Run, suites: Sequence[Suite], selection: Selection) -> dict[str, Identity | None]:
    run.send_readings = False
    identities = {suite.game: identify(run, suite, selection) for suite in suites}
    for game, identity in identities.items():
        if identity is None and game in run.port.games:
            run.problems.append(f"The readings for {game} could not be identified.")
    return identities


def _test(
    run: Run, suites: Sequence[Suite], selection: Selection, options: Options, reporter: Reporter
) -> None:
    checks = [check for suite in suites for check in plan(suite, selection)]
    with reporter.progress("Running vectors", len(checks)) as advance:
        run.perform(checks, advance)
    suites = [suite for suite in suites if suite.has_rules]
    if not options.explore:
        # Only vectors can be chosen by name, or known to fail.
        for suite in () if options.only or options.known_failures else suites:
            _play_whole_games(run, suite, selection, options.seed, reporter)
        return
    with reporter.progress("Exploring", options.explore * len(suites)) as advance:
        for suite in suites:
            finds = 0
            for number in range(1, options.explore + 1):
                result = explore(run, suite, selection, options.seed, number)
                run.record(result)
                advance()
                if (finds := finds + (result.outcome.status == "failed")) == MOST_FINDS:
                    break


def _play_whole_games(run: Run, suite: Suite, selection: Selection, seed: int, reporter: Reporter) -> None:
    """Plays on the boards of a port that has passed, up to the first difference."""
    own = [it for it in run.results if it.check.suite is suite]
    boards = {it.check.vector.board for it in own if it.outcome.status == "passed"}
    if any(it.outcome.status != "passed" for it in own if it.check.vector.board in boards or not boards):
        return
    # Stored vectors leave little to find.
    most = run.answers(suite.game) + (QUESTIONS // 6 if suite.plugin.stored("vectors") else QUESTIONS)
    deadline = time.monotonic() + SECONDS
    with reporter.progress("Playing whole games") as advance:
        for number in (it for it in range(1, MOST_GAMES + 1) if board_of(suite, selection, it) in boards):
            run.record(result := explore(run, suite, selection, seed, number))
            advance()
            if (
                result.outcome.status != "passed"
                or run.answers(suite.game) > most
                or time.monotonic() > deadline
            ):
                return


def _test_by_histories(
    run: Run, suites: Sequence[Suite], selection: Selection, options: Options, reporter: Reporter
) -> None:
    for option in ("identify", "vectors", "only", "study", "strict_rules", "save", "known_failures"):
        if getattr(options, option):
            raise BadInput(
                f"--{option.replace('_', '-')} needs a port that can load a position, and this one cannot"
            )
    count = options.explore or USUAL_GAMES
    with reporter.progress("Playing games", count * len(suites)) as advance:
        for suite in suites:
            play_histories(run, suite, selection, options.seed, options.explore or None, advance)


def _save(folder: Path, run: Run, suites: Sequence[Suite]) -> None:
    """Adds the new vectors to those that the folder has."""
    finds = [it.check for it in run.results if it.explored is not None and it.outcome.status == "failed"]
    for suite in suites:
        if vectors := [check.vector for check in finds if check.suite is suite]:
            boards = {vector.board: suite.boards[vector.board] for vector in vectors if vector.board}
            if os.path.exists(folder / f"{suite.game}.json"):  # noqa: PTH110 (Path.exists can raise)
                [earlier] = read_suites([suite.plugin], folder)
                if any(earlier.boards.get(name, content) != content for name, content in boards.items()):
                    raise BadInput(
                        f"{quoted(str(folder), 200)} has another board of the same name; save elsewhere"
                    )
                boards, vectors = earlier.boards | boards, earlier.vectors + vectors
            write_suites(
                folder,
                [Suite(suite.plugin, boards, list({it.id: it for it in vectors}.values()))],
                adding=True,
            )
