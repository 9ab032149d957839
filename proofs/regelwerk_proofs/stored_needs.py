"""The result of `prove --needs`, which takes too long for a site build. Reading it needs no solver.

`python -m regelwerk_proofs.stored_needs [GAME...]` works it out again for the games whose code has changed.
"""

from __future__ import annotations

import ast
import hashlib
import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import regelwerk
from regelwerk.spec import game_spec

FORMAT = 1
_PROOFS, _MODEL = Path(__file__).parent, Path(regelwerk.__file__).parent
_MODEL_MODULES = ("pieces", "terms", "rules", "play", "validity")


def _path(game: str) -> Path:
    return _PROOFS / game / "needs.json"


def stored(game: str) -> dict[str, Any]:
    """`theorems` has each theorem's `needs` and `needs_for_its_proof` by its id; `redundant` lists rules."""
    if not _path(game).exists():
        return {"format": FORMAT, "fingerprint": "", "theorems": {}, "redundant": []}
    data: dict[str, Any] = json.loads(_path(game).read_text(encoding="utf-8"))
    return data


def fingerprint(game: str) -> str:
    """Of the game's rules and theorems. Comments, docstrings and layout do not count."""
    files = [_MODEL / game / f"{name}.py" for name in _MODEL_MODULES] + sorted((_PROOFS / game).rglob("*.py"))
    words = [rule.id for rule in game_spec(game).rules.values() if rule.droppable]
    for path in files:
        words += _words(ast.parse(path.read_text(encoding="utf-8")))
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]


def _words(node: ast.AST) -> Iterable[str]:
    """`ast.dump` would differ between versions of Python."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    yield type(node).__name__
    yield from (repr(value) for _, value in ast.iter_fields(node) if isinstance(value, str | int))
    for child in ast.iter_child_nodes(node):
        yield from _words(child)
    yield "."


def is_stale(game: str) -> bool:
    return bool(stored(game)["fingerprint"] != fingerprint(game))


def refresh(game: str, jobs: int | None = None) -> None:
    """Starts from the stored sets, which is far quicker where they still stand."""
    from regelwerk_proofs.names import Name
    from regelwerk_proofs.needs import droppable, needs_of, redundancy
    from regelwerk_proofs.question import Question
    from regelwerk_proofs.schedule import carry_out, cores
    from regelwerk_proofs.theorem import theorems_of

    question, before, mark = Question(game), stored(game)["theorems"], fingerprint(game)
    ids = list(theorems_of(game))
    plans: list[Any] = [
        needs_of(question, Name("theorem", id), before.get(id, {}).get("needs")) for id in ids
    ]
    found = carry_out(
        plans + [redundancy(question, rule) for rule in droppable(question)], jobs=jobs or cores()
    )
    data = {
        "format": FORMAT,
        "fingerprint": mark,
        "theorems": {id: needs.data() for id, needs in zip(ids, found, strict=False)},
        "redundant": [rule.name.id for rule in found[len(ids) :] if rule.verdict.status == "proved"],
    }
    scratch = _path(game).with_suffix(".part")
    scratch.write_text(json.dumps(data, indent=1) + "\n", encoding="utf-8")
    scratch.replace(_path(game))


if __name__ == "__main__":
    for name in filter(is_stale, sys.argv[1:] or regelwerk.GAMES):
        refresh(name)
