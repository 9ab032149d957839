"""Has cvc5, which shares no code with Z3, answer an exported query."""

import re

import cvc5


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
