"""Measures a game's vectors against its mutants."""

from regelwerk_tools.cli.mutation import command
from regelwerk_tools.common.crash import crash

if __name__ == "__main__":
    try:
        command(obj=lambda suite: ())
    except Exception:
        crash()
