"""The command reference, as the commands describe themselves."""

import inspect
from typing import NamedTuple

import click

from regelwerk_tools.cli.declared import examples
from regelwerk_tools.cli.main import regelwerk, summaries


class Command(NamedTuple):
    name: str
    summary: str
    usage: str
    # Each with whether its lines must be kept as they are.
    paragraphs: list[tuple[str, bool]]
    options: list[tuple[str, str]]


def commands() -> list[Command]:
    top = click.Context(regelwerk, info_name="regelwerk", **regelwerk.context_settings)
    return [
        _described(regelwerk.get_command(top, name), name, summary, top)
        for name, summary in summaries().items()
    ]


def _described(command: click.Command, name: str, summary: str, top: click.Context) -> Command:
    context = click.Context(command, top, name)
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    told = "\n\n".join(filter(None, (inspect.cleandoc(command.help or ""), examples(name))))
    paragraphs = [(text.removeprefix("\b\n"), text.startswith("\b")) for text in told.split("\n\n")]
    options = [record for option in command.params if (record := option.get_help_record(context))]
    return Command(name, summary, usage, paragraphs, options)
