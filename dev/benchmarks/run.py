"""Runs the benchmarks named on the command line, or all of them."""

import sys
from importlib import import_module
from pathlib import Path

from dev.benchmarks.figure import Figure


def row(figure: Figure) -> str:
    target = f"at most {figure.at_most:g}" if figure.at_most is not None else ""
    target += f"at least {figure.at_least:g}" if figure.at_least is not None else ""
    verdict = f"{target}: {'met' if figure.is_met else 'MISSED'}" if target else ""
    value = (
        f"{figure.value:,.0f}"
        if figure.value >= 100 or isinstance(figure.value, int)
        else f"{figure.value:.2f}"
    )
    return f"  {figure.what:<68} {value:>9} {figure.unit:<8} {verdict}".rstrip()


def main(chosen: list[str]) -> int:
    known = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - {"__init__", "figure", "run"})
    if unknown := set(chosen) - set(known):
        print(
            f"no benchmark is called {', '.join(sorted(unknown))}; there are {', '.join(known)}",
            file=sys.stderr,
        )
        return 2
    missed = False
    for name in chosen or known:
        print(name, flush=True)
        for figure in import_module(f"dev.benchmarks.{name}").measure():
            print(row(figure), flush=True)
            missed |= not figure.is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
