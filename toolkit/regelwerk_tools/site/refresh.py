"""Another name for `python -m dev.refresh`."""

import sys

from regelwerk.shipped import run_dev

if __name__ == "__main__":
    run_dev("refresh", *sys.argv[1:])
