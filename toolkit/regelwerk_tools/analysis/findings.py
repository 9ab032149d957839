"""Runs the named experiments, or `all`, and writes the Findings page, through `python -m dev.refresh`."""

import sys

from regelwerk.shipped import run_dev

if __name__ == "__main__":
    names = ["*" if name == "all" else name for name in sys.argv[1:]]
    run_dev("refresh", "--all", *(f"findings-{name}" for name in (*names, "page")))
