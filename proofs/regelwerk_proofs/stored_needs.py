"""Renews the stale `needs` of all games, or of those named, through `python -m dev.refresh`."""

import sys

from regelwerk.shipped import run_dev

if __name__ == "__main__":
    run_dev("refresh", *(f"{game}-needs" for game in sys.argv[1:] or "*"))
