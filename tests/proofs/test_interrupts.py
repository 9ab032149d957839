"""Ctrl-C while Z3 works must end the command, and never pass for a verdict."""

import signal
import subprocess
import sys

import pytest

# The signal is sent from inside the first query, or from inside a finaliser, where Python would drop it.
IN_A_QUERY = """
check = z3.Solver.check
def interrupted(solver):
    os.kill(os.getpid(), signal.SIGINT)
    return check(solver)
z3.Solver.check = interrupted
"""
IN_A_FINALISER = """
def interrupted(solver):
    z3.Solver.__del__ = lambda solver: None
    raise KeyboardInterrupt
z3.Solver.__del__ = interrupted
"""


@pytest.mark.slow
@pytest.mark.parametrize("moment", [IN_A_QUERY, IN_A_FINALISER], ids=["query", "finaliser"])
@pytest.mark.parametrize(
    "command", ["prove diabolo --jobs 1", "compare diabolo default bridges-per-move=one"]
)
def test_ctrl_c_ends_the_solver_quietly(command, moment):
    program = (
        "import os, signal, z3\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        f"{moment}\nfrom regelwerk_tools.__main__ import start\nstart()"
    )
    finished = subprocess.run(
        [sys.executable, "-c", program, *command.split()], capture_output=True, text=True
    )
    assert (finished.returncode, finished.stdout, finished.stderr) == (128 + signal.SIGINT, "", "")
