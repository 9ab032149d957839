"""What the solver has found of our own games, as the repository stores it.

A stored result serves as long as the game's rules are unchanged. Any other result goes to the user's cache.
"""

import json
from collections.abc import Callable
from concurrent.futures import as_completed
from pathlib import Path
from typing import Any, NamedTuple

import regelwerk
from regelwerk.game.fingerprint import cache_key, digest, rules_of, solver_version
from regelwerk.game.plugin import Plugin
from regelwerk.records.records import game_as_json
from regelwerk_proofs.compare import compare
from regelwerk_proofs.pool import Pool, cores
from regelwerk_proofs.prover.names import Name
from regelwerk_proofs.prover.problem import Problem
from regelwerk_proofs.prover.run import Run
from regelwerk_proofs.prover.theorem import theorems_of
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.common.files import write_file
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.proofs.proving import tasks_for
from regelwerk_tools.site.examples import notes_of, small_board
from regelwerk_tools.site.failures import counterexample_in_a_game

FORMAT = 1
# Raise this when a change outside the games' own rules and theorems changes what is stored.
REVISION = 2
REFRESH = "make refresh"

Advance = Callable[[], None]
Results = dict[str, Any]


def verdict_of(finding: dict[str, Any]) -> dict[str, Any]:
    """What is stored of a theorem in `prove --json`. Its statement is always read from the code."""

    def short(example: dict[str, Any] | None) -> dict[str, Any] | None:
        if example is None:
            return None
        board = example["board"] and example["board"]["name"]
        keys = (key for key in ("position", "action", "readings", "game") if key in example)
        return {key: example[key] for key in keys} | {"board": board}

    return {
        **{key: finding[key] for key in ("status", "scope", "reason", "assumes")},
        **{key: short(finding[key]) for key in ("example", "counterexample")},
        "outside_scope": {one["reading"]: short(one["counterexample"]) for one in finding["outside_scope"]},
    }


def prove_all(plugin: Plugin, advance: Advance = lambda: None) -> Results:
    findings = Run(cores(), begins=lambda job: advance()).findings(tasks_for(Problem(plugin), (), ()))
    return {
        it.name.id: verdict_of(it.data() | {"counterexample": counterexample_in_a_game(it)})
        for it in findings
    }


def find_needs(plugin: Plugin, advance: Advance = lambda: None) -> Results:
    """Finds the rules that each theorem needs. It starts from the stored sets, which is far quicker."""
    before = read_stored(NEEDS.path(plugin)).get("results", {}).get("theorems", {})
    tasks = [(Problem(plugin), Name("theorem", id)) for id in theorems_of(plugin)]
    guesses = {id: it["needs"] for id, it in before.items()}
    needs, rules = Run(cores(), begins=lambda job: advance()).needs(tasks, [Problem(plugin)], guesses)
    return {
        "theorems": {id: needed.data() for id, needed in needs.items()},
        "redundant": [rule.name.id for rule in rules if rule.verdict.status == "proved"],
    }


def compare_with(plugin: Plugin, reading: str, value: str) -> dict[str, Any]:
    """Finds where one value of a reading differs from the default."""
    board = small_board(plugin)
    default = regelwerk.load(plugin, board=board)
    difference, divergence, _ = compare(default, default.with_readings({reading: value}))
    found: dict[str, Any] = {"differ": difference.differ, "board": board}
    if witness := difference.witness:
        found |= {
            "kind": witness.kind,
            "position": default.format_position(witness.position),
            "action": default.format_action(witness.action),
            "size": witness.size,
            "smallest": witness.is_smallest,
            "game": divergence and game_as_json(default, divergence.line.start, divergence.line.actions),
        }
    return found


def compare_all(plugin: Plugin, advance: Advance = lambda: None) -> Results:
    changes = plugin.spec.single_changes(plugin.spec.mix({}))
    with Pool(min(cores(), 4)) as pool:
        found = {
            f"{reading}={value}": pool.submit(compare_with, plugin, reading, value)
            for reading, value in changes
        }
        for _ in as_completed(found.values()):
            advance()
        return {change: future.result() for change, future in found.items()}


class Store(NamedTuple):
    """A kind of result that is stored for each game. It depends on the editorial `notes` named."""

    name: str
    work: Callable[..., Results]
    notes: tuple[str, ...] = ()
    is_of_theorems: bool = True

    def key(self, plugin: Plugin) -> str:
        return digest(REVISION, rules_of(plugin, with_theorems=self.is_of_theorems), self._notes(plugin))

    def _notes(self, plugin: Plugin) -> list[object]:
        return [notes_of(plugin).get(note) for note in self.notes]

    def path(self, plugin: Plugin) -> Path:
        return (plugin.stored("results") or plugin.folder) / f"{plugin.name}-{self.name}.json"

    def shipped(self, plugin: Plugin) -> Results | None:
        """The stored results, if they are of these rules. They hold whichever solver the user has."""
        stored = read_stored(self.path(plugin)) if plugin.stored("results") else {}
        return stored["results"] if stored and stored["fingerprint"] == self.key(plugin) else None

    def is_stale(self, plugin: Plugin) -> bool:
        return self.shipped(plugin) is None or read_stored(self.path(plugin))["solver"] != solver_version()

    def results(self, plugin: Plugin, reporter: Reporter = SILENT) -> Results:
        if (found := self.shipped(plugin)) is not None:
            return found
        cache, key = Cache(self.name, reporter), digest(cache_key(plugin), self._notes(plugin))
        for entry in cache.read(key):
            return dict(json.loads(entry))
        if plugin.stored("results"):
            reporter.note(f"the rules of {plugin.name} have changed, so its {self.name} run again")
        with reporter.progress(f"Running the {self.name} of {plugin.name}") as advance:
            found = self.work(plugin, advance)
        cache.add(key, json.dumps(found).encode())
        return found

    def refresh(self, plugin: Plugin) -> None:
        # The key is taken first, so that an edit during the run leaves the file stale.
        write_stored(self.path(plugin), self.key(plugin), self.work(plugin), solver_version(), indent=1)


PROOFS = Store("proofs", prove_all)
COMPARISONS = Store("comparisons", compare_all, ("small_board",), is_of_theorems=False)
NEEDS = Store("needs", find_needs)
STORES = (PROOFS, COMPARISONS, NEEDS)


def read_stored(path: Path) -> dict[str, Any]:
    """Gives a stored file's `fingerprint`, `solver` and `results`, or nothing if it cannot be used."""
    try:
        stored = json.loads(path.read_bytes())
        return {
            key: stored[key] for key in ("fingerprint", "solver", "results") if stored["format"] == FORMAT
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def write_stored(
    path: Path, key: str, results: Results, solver: str | None, indent: int | None = None
) -> None:
    content = {"format": FORMAT, "fingerprint": key, "solver": solver, "results": results}
    write_file(path, json.dumps(content, indent=indent, separators=None if indent else (",", ":")) + "\n")
