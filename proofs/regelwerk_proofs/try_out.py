"""Another name for `python -m dev.try_out`."""

import sys

from regelwerk.shipped import run_dev

if __name__ == "__main__":
    run_dev("try_out", *sys.argv[1:])
