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

from regelwerk.registry import find_game
from regelwerk.shipped import DOCS, ROOT
from regelwerk.spec import read_data
from regelwerk_tools.cli.main import run
from regelwerk_tools.fingerprint import fingerprint
from regelwerk_tools.simulation.tables import figure
from regelwerk_tools.site.charts import FINDINGS
from regelwerk_tools.site.results import read_stored, write_stored

PAGE = DOCS / "findings.md"
COMMANDS: dict[str, str] = read_data(FINDINGS / "experiments.toml")["commands"]
# The functions that make each command's result.
_MAKERS = {
    "simulate": ("regelwerk_tools.simulation.setups:plan", "regelwerk_tools.simulation.run:simulate"),
    "solve": (
        "regelwerk_tools.games.dyade.endings.census:count_classes",
        "regelwerk_tools.cli.of_games.dyade.solve_report:row_data",
    ),
    "prove": ("regelwerk_tools.cli.prove:command",),
    "check": ("regelwerk_tools.cli.check:command",),
}


def stored(name: str) -> dict[str, Any]:
    return read_stored(FINDINGS / f"{name}.json")


def key(name: str) -> str:
    _, command, game, *rest = shlex.split(COMMANDS[name])
    files = [(ROOT / word).read_text("utf-8") for word in rest if word.endswith(".py")]
    return fingerprint(find_game(game), *_MAKERS[command], data=[COMMANDS[name], files])


def is_stale(name: str) -> bool:
    return stored(name).get("fingerprint") != key(name)


def renew(name: str) -> None:
    write_stored(FINDINGS / f"{name}.json", key(name), answer(COMMANDS[name]))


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
