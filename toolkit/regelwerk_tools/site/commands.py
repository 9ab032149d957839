"""The command reference, as the commands describe themselves."""

import inspect
from typing import NamedTuple

import click

from regelwerk_tools.cli.main import COMMANDS, regelwerk


class Command(NamedTuple):
    name: str
    summary: str
    usage: str
    # Each with whether its lines must be kept as they are.
    paragraphs: list[tuple[str, bool]]
    options: list[tuple[str, str]]


def commands() -> list[Command]:
    top = click.Context(regelwerk, info_name="regelwerk", **regelwerk.context_settings)
    return [_described(regelwerk.get_command(top, name), name, top) for name in COMMANDS]


def _described(command: click.Command, name: str, top: click.Context) -> Command:
    context = click.Context(command, top, name)
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    told = "\n\n".join(
        inspect.cleandoc(text).partition("\f")[0] for text in (command.help, command.epilog) if text
    )
    paragraphs = [(text.removeprefix("\b\n"), text.startswith("\b")) for text in told.split("\n\n")]
    options = [record for option in command.params if (record := option.get_help_record(context))]
    return Command(name, COMMANDS[name], usage, paragraphs, options)
