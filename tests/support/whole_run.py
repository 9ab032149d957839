"""What all tests and xdist workers of a run share: one real `prove --json --export`, and a cache."""

import atexit
import fcntl
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from functools import cache
from pathlib import Path

FOLDER = (
    Path(tempfile.gettempdir())
    / f"regelwerk-run-{os.environ.get('PYTEST_XDIST_TESTRUNUID', uuid.uuid4().hex)}"
)
FOLDER.mkdir(exist_ok=True)
CACHE = FOLDER / "cache"
# Each process holds this from collection on, so that the last to leave can clear up.
_in_use = (FOLDER / "in-use").open("w")
fcntl.flock(_in_use, fcntl.LOCK_SH)


@atexit.register
def _clear_up():
    with _in_use:
        try:
            fcntl.flock(_in_use, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        shutil.rmtree(FOLDER, ignore_errors=True)


def without_cache_note(text):
    """Whether a test is the first to ask a query depends on the order of tests; other notes, on time."""
    return re.sub(
        r"(?m)^note: (the cache answered for|\d+ of \d+ games are taken|searching for) .*\n", "", text
    )


@cache
def outcome():
    """The exit status, standard output and standard error."""
    stored = FOLDER / "outcome.json"
    with (FOLDER / "running").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not stored.exists():
            command = [
                sys.executable,
                "-m",
                "regelwerk_tools",
                "prove",
                "--json",
                "--export",
                FOLDER / "queries",
            ]
            cached = os.environ | {"REGELWERK_CACHE": str(CACHE), "REGELWERK_NO_CACHE": ""}
            done = subprocess.run(command, capture_output=True, text=True, check=False, env=cached)
            stored.write_text(json.dumps([done.returncode, done.stdout, without_cache_note(done.stderr)]))
    return json.loads(stored.read_text())


def findings():
    _, out, err = outcome()
    assert out, err
    return json.loads(out)["theorems"]


def queries():
    outcome()
    return sorted((FOLDER / "queries").iterdir())
