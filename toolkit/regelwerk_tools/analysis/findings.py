"""Writes docs/findings.md from stored results: `python -m regelwerk_tools.analysis.findings [NAME…|all]`.

The named experiments are run again first. This is for those who work on regelwerk, in a clone.
"""

import hashlib
import io
import json
import re
import shlex
import sys
import tomllib
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from functools import partial
from operator import getitem
from typing import Any

from jinja2 import Environment, StrictUndefined

from regelwerk.shipped import ROOT
from regelwerk.text import choose
from regelwerk_tools.analysis.simulation.tables import figure
from regelwerk_tools.cli.main import run
from regelwerk_tools.files import write_file

FORMAT = 1
PAGE = ROOT / "docs" / "findings.md"
FOLDER = ROOT / "docs" / "assets" / "findings"
PLOTTED = ("dyade_readings", "diabolo_readings")


def commands() -> dict[str, str]:
    found: dict[str, str] = tomllib.loads((FOLDER / "experiments.toml").read_text("utf-8"))["commands"]
    return found


def stored(name: str) -> Any:
    return json.loads((FOLDER / f"{name}.json").read_text("utf-8"))


def answer(command: str, *more: str) -> Any:
    with chdir(ROOT), redirect_stdout(io.StringIO()) as printed:
        status = run([*shlex.split(command)[1:], *more, "--json"])
    if status:
        raise RuntimeError(f"{command} ended with status {status}")
    return json.loads(printed.getvalue())


def sample(command: str) -> str | None:
    """A digest of the first game of each row: a cheap sign that a simulation still goes as it did."""
    if not command.startswith("regelwerk simulate"):
        return None
    rows = answer(command, "--games", "1", "--jobs", "1")["rows"]
    values = [{id: each["value"] for id, each in row["measures"].items()} for row in rows]
    return hashlib.sha256(json.dumps(values).encode()).hexdigest()[:16]


def store(name: str, *more: str) -> None:
    command = commands()[name]
    result = answer(command, *more)
    content = {"format": FORMAT, "command": command, "sample": sample(command), "result": result}
    write_file(FOLDER / f"{name}.json", json.dumps(content, separators=(",", ":")) + "\n")


def page() -> str:
    """The template states in `expect` what its words take for granted, so new results cannot belie them."""
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    environment.filters |= {
        "mean": partial(figure, kind="mean"),
        "share": partial(figure, kind="share"),
        "more": partial(figure, kind="mean", signed=True),
        "points": partial(figure, kind="share", signed=True),
        "number": "{:,}".format,
        "item": getitem,
    }
    template = environment.from_string((FOLDER / "findings.md.jinja").read_text("utf-8"))
    results = {name: stored(name)["result"] for name in commands()}
    return re.sub(r"\n{3,}", "\n\n", template.render(results, commands=commands(), expect=_expect))


def _expect(*truths: object) -> str:
    if not all(truths):
        raise ValueError(f"the results no longer bear out the page's words: {truths}")
    return ""


def main(names: Sequence[str]) -> None:
    from regelwerk_tools.analysis.simulation.plot import picture

    for name in commands() if list(names) == ["all"] else names:
        print(name, file=sys.stderr)
        store(choose("experiment", name, commands()))
    for name in PLOTTED:
        write_file(FOLDER / f"{name}.svg", picture(stored(name)["result"], "svg"))
    write_file(PAGE, page())


if __name__ == "__main__":
    main(sys.argv[1:])
