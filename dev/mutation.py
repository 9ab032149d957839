"""Measures the shipped vectors against the mutants and the porters' faults: `make mutation`."""

from dev.porters.score import porters_results
from regelwerk_tools.cli.mutation import command

if __name__ == "__main__":
    command(obj=porters_results)
