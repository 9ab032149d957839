"""Runs the measurement. In a clone it includes the porters' faults of `dev/`."""

from pkgutil import resolve_name

from regelwerk.shipped import find_dev
from regelwerk_tools.cli.mutation import command
from regelwerk_tools.cli.output import TERMINAL
from regelwerk_tools.crash import crash

if __name__ == "__main__":
    if not (is_clone := find_dev()):
        TERMINAL.note("the porters' faults are left out, since only a clone of regelwerk has them")
    try:
        command(obj=resolve_name("dev.porters.score:porters_results") if is_clone else lambda suite: ())
    except Exception:
        crash()
