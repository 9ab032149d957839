"""Has cvc5, which shares no code with Z3, answer an exported query.

Run as a script, it has cvc5 confirm our theorems' queries, and lists them in `CONFIRMED`.
"""

import hashlib
import re
from pathlib import Path

import cvc5

import whole_run

CONFIRMED = Path(__file__).with_name("confirmed_by_cvc5.txt")


def by_digest(paths):
    """Theorems share some queries, which then differ only in the header's name."""
    bodies = {path.read_text().split("\n", 2)[2]: path for path in paths}
    return {hashlib.sha256(body.encode()).hexdigest()[:16]: path for body, path in bodies.items()}


def stated_status(text):
    return re.search(r"\(set-info :status (\w+)\)", text)[1]


def cvc5_status(text, **options):
    """cvc5 is not told the stated status."""
    solver = cvc5.Solver(cvc5.TermManager())
    if "(set-logic QF_BV)" in text:
        options = {"bitblast": "eager"} | options
    for name, value in ({"incremental": "false", "tlimit-per": "120000"} | options).items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(
        cvc5.InputLanguage.SMT_LIB_2_6, re.sub(r"\(set-info :status \w+\)", "", text), "query"
    )
    answers = []
    while not (command := parser.nextCommand()).isNull():
        answers.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(answers).strip()


if __name__ == "__main__":
    known, queries = set(CONFIRMED.read_text().split()), by_digest(whole_run.queries())
    for path in (queries[key] for key in queries.keys() - known):
        assert cvc5_status(path.read_text()) == stated_status(path.read_text()), path.name
    CONFIRMED.write_text("".join(f"{key}\n" for key in sorted(queries)))
