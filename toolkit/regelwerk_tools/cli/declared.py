"""Help that comes from what the installed games declare. It is put together only when it is shown."""

from collections.abc import Callable
from typing import Any

import click

from regelwerk.game.boards import shipped_boards
from regelwerk.game.plugin import Plugin
from regelwerk.game.registry import installed_games
from regelwerk.text import in_words


class Option(click.Option):
    """An option whose help has `{}` where each game says what it offers."""

    def __init__(self, *args: Any, offers: Callable[[Plugin], list[str]], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offers, self.template = offers, self.help or ""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        offers = ((plugin.spec.title, self.offers(plugin)) for plugin in installed_games())
        self.help = self.template.format(
            "; ".join(f"in {title} {in_words(it, 'or')}" for title, it in offers if it)
        )
        return super().get_help_record(ctx)


class Command(click.Command):
    """A command whose help ends with the games' examples of it."""

    def get_help(self, ctx: click.Context) -> str:
        self.epilog = examples(ctx.info_name or "")
        return super().get_help(ctx)


def examples(command: str) -> str:
    lines = [line for plugin in installed_games() for line in plugin.manifest.examples]
    ours = [f"  regelwerk {line}" for line in lines if line.split()[0] == command]
    return "\n".join(["\b", *ours]) if ours else ""


def boards(plugin: Plugin) -> list[str]:
    return list(shipped_boards(plugin))


def players(plugin: Plugin) -> list[str]:
    return list(map(str, plugin.spec.seatings)) if len(plugin.spec.seatings) > 1 else []


def beginners(plugin: Plugin) -> list[str]:
    return list(plugin.spec.colours) if plugin.spec.anyone_begins else []


def styles(plugin: Plugin) -> list[str]:
    own = plugin.part("tactics").styles
    return [name + ("[:N]" if levels is not None else "") for name, levels in own.items()]
