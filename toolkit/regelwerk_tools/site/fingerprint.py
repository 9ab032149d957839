"""A digest of what code does: blind to comments, docstrings, layout and the version of Python."""

import ast
import hashlib
import json
import tomllib
from collections.abc import Collection
from pathlib import Path

import regelwerk
import regelwerk_proofs
from regelwerk.shipped import SPEC
from regelwerk.spec import game_spec


def fingerprint(game: str, unused: Collection[str] = ()) -> str:
    """Of the game's model, prover and data, but for the modules and packages named in `unused`."""
    skipped = {*unused, *regelwerk.GAMES} - {game}
    code = {}
    for package in (regelwerk, regelwerk_proofs):
        folder = Path(package.__path__[0])
        for file in folder.rglob("*.py"):
            parts = file.relative_to(folder.parent).with_suffix("").parts
            if skipped.isdisjoint(parts) and "_shipped" not in parts:
                code[".".join(parts)] = meaning(file.read_text(encoding="utf-8"))
    spec = game_spec(game)
    data = {
        "rules": [(rule.id, rule.droppable) for rule in spec.rules.values()],
        "readings": [(reading.id, *reading.values) for reading in spec.readings.values()],
        "boards": {
            file.stem: tomllib.loads(file.read_text(encoding="utf-8"))
            for file in (SPEC / game).glob("boards/*.toml")
        },
    }
    return hashlib.sha256(json.dumps([code, data], sort_keys=True).encode()).hexdigest()[:32]


def meaning(source: str) -> object:
    """The syntax tree as plain data. `ast.dump` will not do: it changes with each Python."""
    return _plain(ast.parse(source))


def _plain(node: object) -> object:
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if isinstance(node, ast.JoinedStr):
        return ["f", *(part for part in map(_plain, node.values) if part != "''")]
    if isinstance(node, ast.AST):
        fields = {name: _plain(value) for name, value in ast.iter_fields(node) if value not in (None, [])}
        return [type(node).__name__, {name: value for name, value in fields.items() if value != []}]
    if isinstance(node, list):
        return [_plain(item) for item in node if not _is_docstring(item)]
    return node


def _is_docstring(node: object) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
