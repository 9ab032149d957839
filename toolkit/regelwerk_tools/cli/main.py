"""The entry point: finds the subcommand, and turns every way of ending into an exit status."""

import io
import os
import signal
import sys
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from itertools import takewhile
from types import FrameType
from typing import Any, cast

import click

from regelwerk import BadInput, HouseRuleWarning, IllegalAction
from regelwerk.game.registry import installed_games
from regelwerk.text import printable, unknown
from regelwerk_tools.cli.output import Status, print_json
from regelwerk_tools.common.files import one_command

COMMANDS = {
    "games": "List the installed games.",
    "new": "Write a small game of your own, or an edition, to start from.",
    "rules": "Show the rules and readings, and where each comes from.",
    "moves": "Show a position and its legal actions.",
    "check": "Referee a game record, or some actions.",
    "perft": "Count the action sequences of a length.",
    "test": "Test a game's rules by its scenarios, and by generated games.",
    "prove": "Prove what always holds, or a claim of your own.",
    "compare": "Find where two interpretations differ.",
    "vectors": "Write the conformance vectors.",
    "conform": "Test an implementation against the rules.",
    "engine": "Speak the engine protocol on standard input and output.",
    "export": "Write the rules as a JavaScript module.",
    "docs": "Serve or write the rules site.",
    "simulate": "Measure what a reading or a board does to play.",
}

_ended_by: int = signal.SIGINT


def summaries() -> dict[str, str]:
    """All commands: those that every game shares, and then the installed games' own."""
    own = {
        command.name: command.summary for plugin in installed_games() for command in plugin.manifest.commands
    }
    return COMMANDS | {name: summary for name, summary in own.items() if name not in COMMANDS}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(summaries())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        name = cmd_name.lower()
        if name in COMMANDS:
            return cast(click.Command, import_module(f"regelwerk_tools.cli.{name}").command)
        for plugin in installed_games():
            for own in plugin.manifest.commands:
                if own.name == name:
                    return cast(click.Command, plugin.resolve(own.command))
        raise BadInput(unknown("command", cmd_name, summaries()))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Refuses a repeated option that takes one file. Click would keep the last, and drop the others."""
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            *_, given = command.make_parser(click.Context(command, ctx)).parse_args(rest.copy())
            for option in given:
                is_one_file = "FILE" in (option.metavar or "") and not option.multiple
                if is_one_file and given.count(option) > 1:
                    raise BadInput(f"{option.opts[0]} is given more than once, but takes only one")
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(summaries().items()))


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(package_name="regelwerk")
def regelwerk() -> None:
    """The rules of board games: playable, checkable and proved.

    GAME is the name of an installed game, a folder that holds one, or an edition. The last two are code,
    and are run.

    Exit status: 0 yes, or answered; 1 no; 2 bad input; 3 undecided; 4 a fault in regelwerk itself.
    """


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and gives its exit status."""
    try:
        with (
            one_command(),
            _warning_once(),
            regelwerk.make_context("regelwerk", list(arguments) or ["--help"]) as context,
        ):
            return int(regelwerk.invoke(context) or Status.YES)
    except click.exceptions.Exit as finished:
        return finished.exit_code
    except click.ClickException as failure:
        return _complain(failure.format_message(), arguments, Status.BAD_INPUT)
    except BadInput as failure:
        return _complain(str(failure), arguments, Status.BAD_INPUT)
    except IllegalAction as failure:
        return _complain(str(failure), arguments, Status.NO)


@contextmanager
def _warning_once() -> Iterator[None]:
    """Prints each warning about a house rule once, however often its file is loaded."""
    said, usual = set[str](), warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *more: Any) -> None:
        if category is not HouseRuleWarning:
            usual(message, category, *more)
        elif str(message) not in said:
            said.add(str(message))
            print("warning:", message, file=sys.stderr)

    with warnings.catch_warnings(action="always", category=HouseRuleWarning):
        warnings.showwarning = show  # type: ignore[assignment]
        yield


def _complain(message: str, arguments: Sequence[str], status: Status) -> Status:
    if "--json" in takewhile(lambda argument: argument != "--", arguments):
        print_json({"error": message})
    print("error:", "\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return status


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # started with that stream closed
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for ending in signal.Signals:
        # `nohup` has the hang-up ignored, and that stays so.
        if ending.name in ("SIGTERM", "SIGHUP") and signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, _unwind)
    sys.unraisablehook = _interrupt_again
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError as failure:
        # Python's last flush would fail in the same way, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_pipe = isinstance(failure, BrokenPipeError)
        status = 141 if is_pipe else _complain(str(failure), (), Status.BAD_INPUT)
    except (KeyboardInterrupt, Exception) as failure:
        # ctypes, and so Z3, turns an interrupt during a call into an error of its own.
        if "KeyboardInterrupt" not in repr(failure):
            raise
        sys.unraisablehook = lambda _: None  # an object caught half built would complain as it goes
        status = 128 + _ended_by
    sys.exit(status)


def _interrupt_again(unraisable: "sys.UnraisableHookArgs") -> None:
    """Sends Ctrl-C again if it fell into a `__del__`, where Python drops it. Z3 has many."""
    if unraisable.exc_type is not KeyboardInterrupt:
        sys.__unraisablehook__(unraisable)
        return
    again = threading.Timer(0.01, os.kill, (os.getpid(), _ended_by))
    again.daemon = True
    again.start()


def _unwind(number: int, frame: FrameType | None) -> None:
    """Ends as Ctrl-C does, so that child processes and scratch files are cleared away.

    Hypothesis would take SystemExit for a failing example.
    """
    global _ended_by
    _ended_by = number
    raise KeyboardInterrupt
