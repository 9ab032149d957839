"""Runs the experiments behind docs/findings.md, and writes that page from their stored results."""

import io
import json
import re
import shlex
from contextlib import chdir, redirect_stdout
from functools import partial
from operator import getitem
from typing import Any

from jinja2 import Environment, StrictUndefined

from regelwerk.game.fingerprint import digest, rules_of, solver_version
from regelwerk.game.registry import find_game
from regelwerk.game.spec import read_data
from regelwerk.shipped import DOCS, ROOT
from regelwerk_tools.cli.main import run
from regelwerk_tools.simulation.tables import figure
from regelwerk_tools.site.charts import FINDINGS
from regelwerk_tools.site.results import read_stored, write_stored

PAGE = DOCS / "findings.md"
COMMANDS: dict[str, str] = read_data(FINDINGS / "experiments.toml")["commands"]
# Raise this when a change outside the games' own rules, as to the players, changes what is stored.
REVISION = 1


def stored(name: str) -> dict[str, Any]:
    return read_stored(FINDINGS / f"{name}.json")


def key(name: str) -> str:
    _, _, game, *rest = shlex.split(COMMANDS[name])
    files = [(ROOT / word).read_text("utf-8") for word in rest if word.endswith(".py")]
    return digest(REVISION, rules_of(find_game(game)), COMMANDS[name], files)


def _solver(name: str) -> str | None:
    return solver_version() if COMMANDS[name].split()[1] == "prove" else None


def is_stale(name: str) -> bool:
    return [stored(name).get(it) for it in ("fingerprint", "solver")] != [key(name), _solver(name)]


def renew(name: str) -> None:
    write_stored(FINDINGS / f"{name}.json", key(name), answer(COMMANDS[name]), _solver(name))


def answer(command: str) -> Any:
    with chdir(ROOT), redirect_stdout(io.StringIO()) as printed:
        status = run([*shlex.split(command)[1:], "--json"])
    if status:
        raise RuntimeError(f"{command} ended with status {status}")
    return json.loads(printed.getvalue())


def page() -> str:
    """Fills the template. It states in `expect` what its words assume, so new results cannot belie them."""
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {
        "mean": partial(figure, kind="mean"),
        "share": partial(figure, kind="share"),
        "more": partial(figure, kind="mean", signed=True),
        "points": partial(figure, kind="share", signed=True),
        "number": "{:,}".format,
        "item": getitem,
    }
    template = environment.from_string((FINDINGS / "findings.md.jinja").read_text("utf-8"))
    results = {name: stored(name)["results"] for name in COMMANDS}
    return re.sub(r"\n{3,}", "\n\n", template.render(results, commands=COMMANDS, expect=_expect))


def _expect(*truths: object) -> str:
    if not all(truths):
        raise ValueError(f"the results no longer bear out the page's words: {truths}")
    return ""
