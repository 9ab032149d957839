"""One measured figure, and the measuring of a whole command."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def is_met(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest single process


def cost_of(*arguments: str, status: int = 0, env: Mapping[str, str] | None = None) -> Cost:
    """Runs `regelwerk` with these arguments, which must end with `status`."""
    began = time.perf_counter()
    command = [sys.executable, "-m", "regelwerk_tools", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, **(env or {})}) as process:
        _, ending, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(ending)
    if process.returncode != status:
        raise RuntimeError(f"regelwerk {' '.join(arguments)} ended with {process.returncode}, not {status}")
    return Cost(
        time.perf_counter() - began, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    )
