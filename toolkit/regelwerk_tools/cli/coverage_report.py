"""Prints which rules and lines no theorem constrains."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from regelwerk.language.source import is_ours
from regelwerk.text import printable
from regelwerk_tools.cli.output import bold, paragraph, say
from regelwerk_tools.mutation.against_proofs import Fate, Result


def coverage_data(results: Sequence[Result]) -> dict[str, Any]:
    counts, lines, fates = Counter(it.fate for it in results), defaultdict(list), defaultdict(set)
    for it in results:
        # Any rule can be broken so badly that the game fails, or gets stuck. That tells nothing.
        if not it.theorem.endswith((".never-faults", ".never-stuck")):
            fates[it.rule].add(it.fate)
        if it.fate == "survived":
            lines[it.mutant.file, it.mutant.line].append(it)
    return {
        **{fate: counts[fate] for fate in get_args(Fate)},
        "rules": [
            rule for rule, seen in fates.items() if rule and "survived" in seen and "refuted" not in seen
        ],
        "lines": [
            {
                "file": file,
                "line": line,
                "function": found[0].mutant.function,
                "rule": found[0].rule,
                "changes": [it.mutant.change for it in found],
            }
            for (file, line), found in sorted(lines.items())
        ],
        "mutants": [{"id": it.mutant.id, "fate": it.fate, "theorem": it.theorem or None} for it in results],
    }


def print_coverage(results: Sequence[Result]) -> None:
    data = coverage_data(results)
    if data["lines"]:
        say(bold("Lines that can be changed while all stays proved:"))
    for it in data["lines"]:
        file = Path(it["file"]).name if is_ours(it["file"]) else it["file"]
        say(printable(f"  {file}, line {it['line']}, in {it['rule'] or it['function']}:"))
        for change in it["changes"]:
            say(printable(f"      {change}"))
    paragraph(printable(f"Rules that no theorem constrains: {', '.join(data['rules']) or 'none'}."))
    caught = data["refuted"] + data["unproved"]
    paragraph(
        f"Coverage: the proofs fail for {caught:,} of {caught + data['survived']:,} mutants that may change "
        f"play ({data['refuted']:,} refuted, {data['unproved']:,} left unproved)."
        + (f" Another {data['equivalent']:,} are proved to change none." if data["equivalent"] else "")
    )
    say()
