"""What the solver found, stored with a fingerprint of the code that it rests on.

The shipped results serve as long as that code is unchanged. Otherwise the solver runs again, and its results
go to the user's cache.
"""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import regelwerk
from regelwerk.shipped import ROOT
from regelwerk.spec import game_spec
from regelwerk_tools.cli.output import progress
from regelwerk_tools.files import write_file
from regelwerk_tools.site.fingerprint import fingerprint
from regelwerk_tools.site.notes import notes_of
from regelwerk_tools.user_cache import cache_folder

FORMAT = 1
SHIPPED = ROOT / "docs" / "results"
REFRESH = "python -m regelwerk_tools.site.refresh"
Results = dict[str, Any]

# Modules that no verdict depends on. A change in them does not call for a new run.
_UNUSED = ("explain", "dead", "shorthand", "records", "referee", "claims", "try_out", "needs", "stored_needs")


def verdict_of(finding: dict[str, Any]) -> dict[str, Any]:
    """What is stored of a theorem in `prove --json`. Its statement is always read from the code."""

    def short(example: dict[str, Any] | None) -> dict[str, Any] | None:
        if example is None:
            return None
        board = example["board"] and example["board"]["name"]
        return {key: example[key] for key in ("position", "action", "readings")} | {"board": board}

    return {
        **{key: finding[key] for key in ("status", "scope", "reason", "assumes")},
        **{key: short(finding[key]) for key in ("example", "counterexample")},
        "outside_scope": {one["reading"]: short(one["counterexample"]) for one in finding["outside_scope"]},
    }


def prove(game: str) -> Results:
    from regelwerk_proofs.run import results

    with progress(f"Proving the theorems of {game}"):
        return {finding["id"]: verdict_of(finding) for finding in results([game])}


def separate(game: str, reading: str, value: str) -> dict[str, Any]:
    """Where one value of a reading parts from the default."""
    from regelwerk_proofs.compare import compare

    board = notes_of(game).get("small_board")
    default = regelwerk.load(game, board=board)
    difference, parting, _ = compare(default, default.with_readings({reading: value}))
    found: dict[str, Any] = {"differ": difference.differ, "board": board}
    if witness := difference.witness:
        found |= {
            "kind": witness.kind,
            "position": default.format_position(witness.position),
            "action": default.format_action(witness.action),
            "size": witness.size,
            "smallest": witness.is_smallest,
            "game": parting and " ".join(map(default.format_action, parting.line.actions)),
        }
    return found


def separate_all(game: str) -> Results:
    readings = game_spec(game).readings.values()
    others = [(one.id, value) for one in readings for value in one.values if value != one.default]
    found = {}
    with progress(f"Comparing the readings of {game}", len(others)) as advance:
        for reading, value in others:
            found[f"{reading}={value}"] = separate(game, reading, value)
            advance()
    return found


class Store(NamedTuple):
    name: str
    work: Callable[[str], Results]
    unused: tuple[str, ...]

    def key(self, game: str) -> str:
        return "-".join(filter(None, (fingerprint(game, self.unused), notes_of(game).get("small_board"))))

    def shipped(self, game: str) -> Path:
        return SHIPPED / f"{game}-{self.name}.json"

    def is_stale(self, game: str) -> bool:
        return _read(self.shipped(game), self.key(game)) is None

    def results(self, game: str) -> Results:
        key = self.key(game)
        cached = cache_folder() / f"site-{FORMAT}" / f"{game}-{self.name}-{key}.json"
        found = _read(self.shipped(game), key) or _read(cached, key)
        if found is None:
            print(f"The code of {game} has changed, so its {self.name} run again.", file=sys.stderr)
            found = self.work(game)
            with suppress(regelwerk.BadInput):  # a cache that cannot be written only costs time
                _write(cached, key, found)
        return found

    def refresh(self, game: str) -> None:
        key = self.key(game)  # taken first, so that an edit during the run leaves the file stale
        _write(self.shipped(game), key, self.work(game))


PROOFS = Store("proofs", prove, (*_UNUSED, "compare", "search"))
COMPARISONS = Store("comparisons", separate_all, _UNUSED)
STORES = (PROOFS, COMPARISONS)


def _read(path: Path, key: str) -> Results | None:
    try:
        stored = json.loads(path.read_bytes())
        return dict(stored["results"]) if (stored["format"], stored["fingerprint"]) == (FORMAT, key) else None
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _write(path: Path, key: str, results: Results) -> None:
    write_file(path, json.dumps({"format": FORMAT, "fingerprint": key, "results": results}, indent=1) + "\n")
