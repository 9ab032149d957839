"""Making the vectors, running them against the JavaScript engine, and the faults that they catch."""

import json
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from tempfile import TemporaryDirectory

from dev.benchmarks.figure import Figure, cost_of
from regelwerk.shipped import ROOT

ENGINE = ("--", "node", str(ROOT / "toolkit" / "javascript" / "engine.mjs"))


def measure() -> Iterator[Figure]:
    yield Figure("conform, on the JavaScript engine", cost_of("conform", *ENGINE).seconds, "s", at_most=5)
    yield Figure(
        "conform --all-readings, on the same", cost_of("conform", "--all-readings", *ENGINE).seconds, "s"
    )
    with TemporaryDirectory() as folder:
        yield Figure("vectors", cost_of("vectors", folder).seconds, "s", at_most=60)
    command = [sys.executable, "-m", "regelwerk_tools.mutation", "--json"]
    faults = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)["faults"]
    verdicts = Counter(fault["verdict"] for fault in faults)
    yield Figure("planted faults that the vectors catch", verdicts["caught"], "faults")
    yield Figure("planted faults that they miss", verdicts["missed"], "faults", at_most=0)
