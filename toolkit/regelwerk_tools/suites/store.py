"""Suites as folders of JSON files."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from regelwerk import BadInput, MalformedText, load
from regelwerk.game.edition import edition_of
from regelwerk.game.fingerprint import cache_key, digest
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import find_game, installed_games
from regelwerk.game.user_code import files_by_game
from regelwerk.shipped import SPEC
from regelwerk.text import Limit, choose, located, quoted, read_file
from regelwerk_tools.common.cache import Cache
from regelwerk_tools.common.files import write_file
from regelwerk_tools.common.progress import SILENT, Reporter
from regelwerk_tools.suites import budget
from regelwerk_tools.suites.generate import generate
from regelwerk_tools.suites.outline import HEAD, outline_of, page_of
from regelwerk_tools.suites.stored import SHIPPED, stored_suite, suite_of
from regelwerk_tools.suites.vector import Suite, Vector

FORMAT = 1
SCHEMA = SPEC / "schemas" / "vectors.schema.json"
_README = "README.md"
_FILE = Limit("a file of vectors", 1 << 30, "1 GB")


def suite_text(suite: Suite) -> str:
    """Writes a suite with one vector a line, so that a change shows as a short diff."""
    mixes = suite.mixes
    head = {"format": FORMAT, "game": suite.game, "made_with": suite.made_with}
    head |= {"readings": mixes.lists(mixes.every), "boards": suite.boards}
    head |= {"strength": suite.strength.as_json()} if suite.strength else {}
    head |= {} if suite.plugin.stored("vectors") else {"outline": outline_of(suite)}
    lines = [f'"{key}":{_compact(value)},' for key, value in head.items()]
    vectors = ",\n".join(_compact(vector.as_json()) for vector in suite.vectors)
    return "\n".join(("{", *lines, '"vectors":[', vectors, "]", "}", ""))


def write_suites(folder: Path, suites: Iterable[Suite], *, adding: bool = False) -> list[Path]:
    """Writes the suites with their rules in words, and their format, so that they stand alone.

    When `adding`, the suites have all that their files held.
    """
    texts = {}
    for suite in suites:
        texts[f"{suite.game}.json"] = suite_text(suite)
        if _begins_with(folder / f"{suite.game}.md", HEAD):
            texts[f"{suite.game}.md"] = page_of(suite)
    for source, sign in ((SCHEMA, "ectors"), (SHIPPED / _README, ", format")):
        text = source.read_text(encoding="utf-8")
        # The folder may be a project's own, with a file of this name that must not be lost.
        if _begins_with(folder / source.name, text[: text.index(sign)]):
            texts[source.name] = text
    for name, text in texts.items():
        write_file(folder / name, text, is_update=adding)
    return [folder / name for name in texts]


def check_replaceable(folder: Path, plugins: Iterable[Plugin]) -> None:
    """Refuses to replace what cannot be made again: collected vectors, or a file that is no suite."""
    for plugin in plugins:
        path = folder / f"{plugin.name}.json"
        if not _begins_with(path, f'{{\n"format":{FORMAT},\n"game":{_compact(plugin.name)},\n"made_with":{{'):
            raise BadInput(
                f"{quoted(str(path), 200)} holds collected vectors, or else is no suite of ours; "
                "move it away, or choose another folder"
            )


def games_named(named: Iterable[str | Plugin], house_rules: Sequence[Path] = ()) -> list[Plugin]:
    """The games that are named, or else all installed ones. House rules make an edition of theirs."""
    plugins = list(dict.fromkeys(map(find_game, named))) or installed_games()
    if not house_rules:
        return plugins
    files = files_by_game(house_rules, plugins)
    return [edition_of(load(it, house_rules=files[it])) for it in plugins if named or files[it]]


def usual_suite(plugin: Plugin, reporter: Reporter = SILENT) -> Suite:
    """The shipped suite. A game that has none gets one made, which the cache keeps."""
    if plugin.stored("vectors"):
        return stored_suite(plugin)
    cache, key = Cache("vectors", reporter), digest(cache_key(plugin), budget.USUAL)
    for entry in cache.read(key):
        return suite_of(plugin, json.loads(entry))
    suite = generate(plugin, reporter=reporter)
    cache.add(key, suite_text(suite).replace("\n", "").encode())
    return suite


def read_suites(
    plugins: Iterable[Plugin],
    folder: Path | None = None,
    reporter: Reporter = SILENT,
    *,
    others: bool = False,
) -> list[Suite]:
    """Reads the usual suites, or those in a user's folder, which are checked first.

    With `others`, those of any other game in the folder are read too.
    """
    if folder is None:
        return [usual_suite(plugin, reporter) for plugin in plugins]
    paths: dict[Path, Plugin | None] = {folder / f"{plugin.name}.json": plugin for plugin in plugins}
    try:
        for path in sorted(folder.glob("*.json")) if others else ():
            if path not in paths and _has_an_outline(path):
                paths[path] = None
        found = [path for path in paths if path.exists()]
    except OSError as failure:
        raise BadInput(f"cannot read {quoted(str(folder), 200)}: {failure.strerror}") from None
    if not found:
        names = " or ".join(path.name for path in paths)
        raise BadInput(f"{quoted(str(folder), 200)} holds no {names}; `regelwerk vectors DIR` writes them")
    return [_checked_suite(paths[path], path) for path in found]


def _has_an_outline(path: Path) -> bool:
    return b'"outline"' in path.read_bytes() and path.name != SCHEMA.name


def _begins_with(path: Path, head: str) -> bool:
    """Also true if there is no such file."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(len(head)) == head
    except OSError as failure:
        return isinstance(failure, FileNotFoundError)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _checked_suite(plugin: Plugin | None, path: Path) -> Suite:
    text = read_file(path, _FILE)
    with located(path, MalformedText):
        data = _shaped(text)
        if data["game"] != path.stem:
            raise MalformedText(f"it holds vectors for {quoted(data['game'])}")
        suite = suite_of(plugin, data)
        for id, count in Counter(vector.id for vector in suite.vectors).most_common(1):
            if count > 1:
                raise MalformedText(f"{count} vectors have the id {id}")
        for vector in suite.vectors:
            with located(f"vector {vector.id}"):
                _check_meaning(suite, vector)
    return suite


def _shaped(text: str) -> dict[str, Any]:
    from jsonschema import Draft202012Validator  # slow to import, and the shipped suites do without it

    try:
        data: dict[str, Any] = json.loads(text)
    except (ValueError, RecursionError) as failure:
        raise MalformedText(f"this is not JSON: {str(failure)[:200]}") from None
    if isinstance(data, dict) and data.get("format", FORMAT) != FORMAT:
        raise MalformedText(f"this release reads vectors of format {FORMAT} only")
    for error in Draft202012Validator(json.loads(SCHEMA.read_bytes())).iter_errors(data):
        raise MalformedText(f"{error.json_path[:100]} does not fit the schema: {error.message[-200:]}")
    return data


def _check_meaning(suite: Suite, vector: Vector) -> None:
    """Checks that all names are known and all texts readable. What the vector expects is not checked."""
    spec = suite.plugin.spec
    for name, values in vector.readings.items():
        if name not in spec.readings or not set(values) <= set(spec.readings[name].values):
            raise MalformedText(f"{spec.title} has no reading {quoted(name)} with these values")
    for rule in (*vector.rules, *filter(None, [vector.illegal])):
        choose("rule", rule, spec.rules)
    if vector.board not in (suite.boards or [None]):
        raise MalformedText("its board is not one of those in the file")
    mixes = suite.mixes
    model = suite.model(vector.board, mixes.first(mixes.product(vector.readings)))
    if suite.has_rules and model.board_content() and vector.board is None:
        raise MalformedText("it names no board")
    plies = vector.plies or []
    for position in filter(None, (vector.position, vector.result, *(ply["result"] for ply in plies))):
        model.parse_position(position)
    for action in filter(None, (vector.action, *(vector.actions or ()), *(ply["action"] for ply in plies))):
        model.parse_action(action)
