"""One measured figure, and the measuring of a whole command."""

import os
import subprocess
import sys
import time
from collections.abc import Mapping
from math import inf, isfinite
from statistics import median
from typing import Any, NamedTuple

from regelwerk.shipped import ROOT

MORRIS = str(ROOT / "examples" / "morris")


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    at_most: float = inf
    at_least: float = -inf

    @property
    def is_met(self) -> bool:
        return self.at_least <= self.value <= self.at_most

    def __str__(self) -> str:
        bounds = (("at most", self.at_most), ("at least", self.at_least))
        target = "".join(f"{words} {bound:g}" for words, bound in bounds if isfinite(bound))
        verdict = f"{target}: {'met' if self.is_met else 'MISSED'}" if target else ""
        value = format(self.value, ",.0f" if self.value >= 100 or isinstance(self.value, int) else ".2f")
        return f"  {self.what:<68} {value:>9} {self.unit:<8} {verdict}".rstrip()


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
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - began, megabytes)


def timed(what: str, *arguments: str, runs: int = 1, at_most: float = inf, **options: Any) -> Figure:
    return Figure(what, median(cost_of(*arguments, **options).seconds for _ in range(runs)), "s", at_most)
