"""Where the folders without code are: beside the packages in a checkout, and inside this one in a wheel."""

import sys
import time
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IMPORTED_AT = time.time()
ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent.parent
SPEC, DOCS = ROOT / "spec", ROOT / "docs"


def find_dev() -> bool:
    """Makes the `dev` folder of a clone importable. False if this is no clone, and is not run in one."""
    clones = [str(folder) for folder in (ROOT, Path.cwd()) if (folder / "dev" / "refresh.py").is_file()]
    sys.path[:0] = clones[:1]
    return bool(clones)


def run_dev(module: str, *arguments: str) -> None:
    """Runs `python -m dev.MODULE`, for the commands that were released under other names."""
    from runpy import run_module

    if not find_dev():
        sys.exit("error: this command works only in a clone of regelwerk")
    sys.argv[1:] = arguments
    run_module(f"dev.{module}", run_name="__main__", alter_sys=True)
