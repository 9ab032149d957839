"""Times whole commands, a function to a topic."""

import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from dev.benchmarks.editions import example_house_rules
from dev.benchmarks.figure import MORRIS, Figure, cost_of, timed
from regelwerk import GAMES, load
from regelwerk.game.boards import shipped_boards
from regelwerk.game.registry import find_game, installed_games
from regelwerk.language.chance import Chance
from regelwerk.shipped import ROOT
from regelwerk.text import RECORD
from regelwerk_proofs.pool import cores
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.run import Run
from regelwerk_tools.mutation.against_proofs import coverage
from regelwerk_tools.proofs.proving import tasks_for
from regelwerk_tools.simulation.seats import player_for, seats_named
from regelwerk_tools.site.results import COMPARISONS, PROOFS

# Each example with its exit status, and the seconds that it may take.
CLAIMS = (
    ("two_at_most", 0, 10),
    ("bridges_are_safe", 1, 10),
    ("gold_is_never_lost", 0, 60),
    ("full_set", 0, 60),
    ("nobody_passes", 1, 60),
)


def comparisons() -> Iterator[Figure]:
    """`compare` for every reading value and shipped house rule against the default, and `board`."""
    megabytes = 0.0
    files = [*example_house_rules()]
    for game in installed_games(having="vocabulary"):
        sides = [f"{name}={value}" for name, value in game.spec.single_changes(game.spec.mix({}))]
        for side in sides + [str(file) for name, file in files if name == game.name]:
            cost = cost_of("compare", game.name, "default", side)
            megabytes = max(megabytes, cost.megabytes)
            yield Figure(f"compare {game.name} default {Path(side).name}", cost.seconds, "s", at_most=10)
    yield Figure("compare, the most memory of these", megabytes, "MB", at_most=1000)
    for board in shipped_boards(find_game("diabolo")):
        yield timed(f"board {board}", "board", board)


def conformance() -> Iterator[Figure]:
    """Making the vectors, running them against the JavaScript engine, and the faults that they catch."""
    port = ("--", "node", str(ROOT / "toolkit" / "javascript" / "engine.mjs"))
    yield timed("conform, on the JavaScript engine", "conform", *port, at_most=5)
    yield timed("conform --all-readings, on the same", "conform", "--all-readings", *port)
    with TemporaryDirectory() as folder:
        yield timed("vectors", "vectors", folder, at_most=60)
    verdicts = _planted_faults()
    yield Figure("planted faults that the vectors catch", verdicts["caught"], "faults")
    yield Figure("planted faults that they miss", verdicts["missed"], "faults", at_most=0)


def _planted_faults(*arguments: str) -> Counter[str]:
    command = [sys.executable, "-m", "dev.mutation", "--json", *arguments]
    faults = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["faults"]
    return Counter(fault["verdict"] for fault in faults)


def morris() -> Iterator[Figure]:
    """What the vectors of a game in a folder find."""
    old = ("env", f"PYTHONPATH={ROOT / '.venv' / 'open-spiel-1.6.15'}")
    conform = ("conform", "--game", MORRIS, "--reading", "limit=200", "--")
    port = (*old, sys.executable, str(Path(MORRIS, "openspiel_port.py")))
    yield timed(
        "conform: the fault of OpenSpiel 1.6.15, found and shrunk", *conform, *port, status=1, at_most=20
    )
    with TemporaryDirectory() as folder:
        bare = shutil.copytree(
            MORRIS, Path(folder, "morris"), ignore=shutil.ignore_patterns("scenarios.toml")
        )
        verdicts = _planted_faults("--game", str(bare))
    share = 100 * verdicts["caught"] / (verdicts.total() - verdicts["equivalent"])
    yield Figure("mutants that the vectors catch, with no scenarios", share, "%", at_least=98)


def endings() -> Iterator[Figure]:
    """`solve dyade`: building the tables from nothing, and answering from the cache."""
    with TemporaryDirectory() as folder:
        env, table = {"REGELWERK_CACHE": folder}, ("solve", "dyade", "--table", "--jobs", "2")
        yield timed("solve: all tables of one against one", *table, env=env, at_most=10)
        three = cost_of(*table, "--material", "2:1", "--material", "1:2", env=env)
        yield Figure("solve: all tables of three dyades, 2 jobs", three.seconds, "s", at_most=600)
        # Only the largest process is measured, so each of the three gets an equal share of the 2 GB.
        yield Figure("solve: their largest process", three.megabytes, "MB", at_most=2000 // 3)
        cached = cost_of("solve", "dyade", "--position", "silver=a1b2,c1d2 black=g10h11", env=env)
        yield Figure("solve: a cached answer for three dyades", cached.seconds, "s", at_most=1)


def proofs() -> Iterator[Figure]:
    """How long `prove` takes, on all cores."""
    theorems = (("dyade", "one-colour"), ("diabolo", "no-barrier-jumping", "stone-conservation"))
    core = sum(cost_of("prove", *names, "--no-cache").seconds for names in theorems)
    yield Figure("prove: one-colour, no-barrier-jumping and stone-conservation", core, "s", at_most=60)
    whole = cost_of("prove", "--no-cache")
    yield Figure("prove: every theorem", whole.seconds, "s", at_most=20)
    yield Figure("prove: peak memory of a process", whole.megabytes, "MB", at_most=1000)
    refuted = cost_of(
        "prove", "diabolo", "no-barrier-jumping", "--without", "barrier", "--no-cache", status=1
    )
    yield Figure("prove: refuting no-barrier-jumping without barrier", refuted.seconds, "s")
    with TemporaryDirectory() as folder:
        env = {"REGELWERK_CACHE": folder}
        yield timed("prove: every theorem, filling the cache", "prove", env=env)
        yield timed("prove: the same, with nothing changed", "prove", env=env, at_most=1.5)
    for claim, status, seconds in CLAIMS:
        file = str(ROOT / "examples" / "claims" / f"{claim}.py")
        yield timed(f"prove: {claim}", "prove", "--claim", file, "--no-cache", status=status, at_most=seconds)


def proof_coverage() -> Iterator[Figure]:
    """The mutants that the prover refutes, with a counterexample of its own for each."""
    fates = Counter[str]()
    for plugin in installed_games(having="pages"):
        names = [name for _, name in tasks_for(Problem(plugin), (), ())]
        fates.update(it.fate for it in coverage(Problem(plugin), names, Run(cores()), by_solver=True))
    yield from (Figure(f"mutants: {fate}", fates[fate], "mutants") for fate in ("refuted", "equivalent"))
    yield from (
        Figure(f"mutants: {fate}", fates[fate], "mutants", at_most=0) for fate in ("unproved", "survived")
    )


def referee() -> Iterator[Figure]:
    """`check` as a whole command: on short records, and on one at the size limit."""
    for game in GAMES:
        record = str(ROOT / f"examples/records/{game}.txt")
        yield timed(f"check, the example game of {game}", "check", record, runs=7, at_most=0.3)
    refused = ("check", "dyade", "a3-c5", "b9-b8")
    yield timed("check, a refusal, with all 144 mixes tried", *refused, status=1, runs=7, at_most=0.3)
    with TemporaryDirectory() as folder:
        path, to_and_fro = Path(folder, "long.txt"), "a3-c5 b9-b7 c5-a3 b7-b9\n"
        path.write_text("game: dyade\n" + to_and_fro * (RECORD.size // len(to_and_fro) - 1))
        cost = cost_of("check", str(path))
    yield Figure("check, a 10 MB record: time", cost.seconds, "s")
    yield Figure("check, a 10 MB record: memory", cost.megabytes, "MB", at_most=300)


def rules_site() -> Iterator[Figure]:
    """`docs`: building the whole site, once the proofs have run."""
    for store in (PROOFS, COMPARISONS):
        for game in installed_games(having="pages"):
            store.results(game)  # runs the solver now, if the stored results are stale
    with TemporaryDirectory() as folder:
        yield timed("docs: building the site", "docs", "--out", folder, at_most=30)


def simulation() -> Iterator[Figure]:
    """`simulate`: what a second core gains, and what each player costs."""
    with TemporaryDirectory() as folder:
        env, work = {"REGELWERK_CACHE": folder}, ("simulate", "dyade", "--games", "800", "--fresh")
        # Three pairs, since a shared machine's speed drifts by a fifth from one run to the next.
        pairs = [[cost_of(*work, "--jobs", jobs, env=env).seconds for jobs in "12"] for _ in range(3)]
    gains = sorted(one / two for one, two in pairs)
    yield Figure("simulate: 800 greedy games of Dyade, 1 job", median(one for one, _ in pairs), "s")
    yield Figure("simulate: two cores against one", median(gains), "times", at_least=1.7)
    yield Figure("simulate: the same, in the worst pair of runs", gains[0], "times")
    for name in GAMES:
        for player, decisions in (("greedy", 200), ("search", 40), ("mcts", 1)):
            _seconds_to_decide(name, "greedy", 200)  # fills the model's tables
            seconds = _seconds_to_decide(name, player, decisions)
            yield Figure(f"simulate: a decision of {player} in {name.title()}", 1000 * seconds, "ms")


def _seconds_to_decide(name: str, player: str, decisions: int) -> float:
    """The mean over the first decisions of self-play."""
    game, chance = load(name), Chance(0)
    seats = dict.fromkeys(game.colours, seats_named(player, {})[0])
    players = {colour: player_for(game, colour, seats, chance) for colour in seats}
    state, made, began = game.start(), 0, time.process_time()
    while made < decisions:
        actions = game.legal_actions(state)
        if not actions:
            state = game.start()
        elif game.is_chance(state):
            state = game.apply(state, chance.pick(actions))
        else:
            state, made = game.apply(state, players[game.turn(state)](state, actions)), made + 1
    return (time.process_time() - began) / decisions
