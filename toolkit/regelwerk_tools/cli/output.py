"""How commands speak: exit statuses, JSON, wrapped text, colour and progress."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum

import click

from regelwerk.text import printable
from regelwerk_tools.common.progress import Reporter


class Status(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    UNDECIDED = 3


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def say(text: str = "") -> None:
    """Prints a result. Styles from `click.style` show only on a terminal, and never under NO_COLOR."""
    click.echo(text, color=False if os.environ.get("NO_COLOR") else None)


def paragraph(text: str, first: str = "", rest: str | None = None) -> None:
    """Prints text wrapped to the terminal, after the prefix `first`, and below it after `rest`."""
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))
    margin = " " * len(click.unstyle(first))
    lines = textwrap.wrap(
        text,
        width,
        initial_indent=margin,
        subsequent_indent=margin if rest is None else rest,
        break_on_hyphens=False,
        break_long_words=False,
    )
    say(first + "\n".join(lines)[len(margin) :])


def bold(text: str, colour: str | None = None) -> str:
    return click.style(text, fg=colour, bold=True)


class _Terminal(Reporter):
    @contextmanager
    def progress(self, label: str, total: int | None = None) -> Iterator[Callable[..., None]]:
        """Shows a progress bar, if standard error is a terminal."""
        if not sys.stderr.isatty():
            yield lambda steps=1: None
            return
        from rich.console import Console
        from rich.markup import escape
        from rich.progress import BarColumn, MofNCompleteColumn, Progress

        columns = ("{task.description}", BarColumn(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(escape(label), total=total)
            yield lambda steps=1: bar.advance(task, steps)

    def note(self, text: str) -> None:
        print("note:", printable(text), file=sys.stderr)


TERMINAL = _Terminal()
