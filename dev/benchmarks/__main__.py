"""Runs the benchmarks that are named, or all. The exit status is 1 if a target is missed."""

import sys

from dev.benchmarks.commands import (
    comparisons,
    conformance,
    endings,
    morris,
    proof_coverage,
    proofs,
    referee,
    rules_site,
    simulation,
)
from dev.benchmarks.editions import editions
from dev.benchmarks.examples import crosshair, examples, loading
from dev.benchmarks.playouts import playouts

_TOPICS = (
    comparisons,
    conformance,
    crosshair,
    editions,
    endings,
    examples,
    loading,
    morris,
    playouts,
    proof_coverage,
    proofs,
    referee,
    rules_site,
    simulation,
)
topics, missed = {topic.__name__: topic for topic in _TOPICS}, False
if unknown := set(sys.argv[1:]) - set(topics):
    sys.exit(f"no benchmark is called {', '.join(sorted(unknown))}; there are {', '.join(topics)}")
for name in sys.argv[1:] or topics:
    print(name, flush=True)
    for figure in topics[name]():
        print(figure, flush=True)
        missed |= not figure.is_met
sys.exit(missed)
