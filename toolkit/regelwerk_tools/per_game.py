"""Finds the part of a tool that belongs to one game."""

from importlib import import_module
from types import ModuleType


def part_for(package: str | None, game: str) -> ModuleType:
    """The module named for the game, in a tool's package."""
    return import_module(f"{package}.{game}")
