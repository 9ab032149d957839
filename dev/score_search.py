"""Scores the site's search on a file of questions: `python -m dev.score_search FILE`."""

import json
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import click

from regelwerk.game.registry import installed_games
from regelwerk.translations import LANGUAGES
from regelwerk_tools.cli.reference import commands
from regelwerk_tools.site.build import build
from regelwerk_tools.site.pages import folder_of

_ASK = """
import { readFileSync } from "node:fs";
const { module, index, questions } = JSON.parse(readFileSync(0, "utf8"));
const ranking = new (await import(module)).Ranking(JSON.parse(readFileSync(index, "utf8")));
console.log(JSON.stringify(questions.map(([text, open]) => ranking.search(text, open))));
"""


class Question(NamedTuple):
    """`answers` are ids of rules and readings. `open` is the game on whose page it is asked, if any."""

    lang: str
    text: str
    answers: list[str]
    open: str = ""


def hits(site: Path, lang: str, questions: Sequence[tuple[str, str]]) -> list[list[dict[str, Any]]]:
    """Asks a built site's own ranking. Each question comes with the game that is open."""
    home = site.resolve() / folder_of(lang)
    given = {
        "module": (home / "assets" / "ranking.mjs").as_uri(),
        "index": str(home / "search" / "search_index.json"),
        "questions": questions,
    }
    command = ["node", "--input-type=module", "-e", _ASK]
    return list(json.loads(subprocess.check_output(command, input=json.dumps(given).encode())))


def read_questions(file: Path) -> list[Question]:
    games = {it.name: it.spec for it in installed_games(having="pages")}
    ids = {id for spec in games.values() for id in (*spec.rules, *spec.readings)}
    found = []
    for number, line in enumerate(file.read_text("utf-8").splitlines(), 1):
        if not line.strip() or line.startswith("#"):
            continue
        lang, text, answers, open, *more = (*map(str.strip, line.split("\t")), "", "", "")
        question = Question(lang, text, [it.strip() for it in answers.split(",")], open)
        if any(more) or lang not in LANGUAGES or open not in ("", *games) or not {*question.answers} <= ids:
            raise click.UsageError(
                f"{file}, line {number}: it has an unknown language, id or game; see --help"
            )
        found.append(question)
    return found


def first_three(site: Path, questions: Sequence[Question]) -> list[tuple[Question, list[str]]]:
    """Each question with its first three hits. A rule or a reading is given by its id."""
    found = []
    for lang in dict.fromkeys(it.lang for it in questions):
        asked = [it for it in questions if it.lang == lang]
        for question, shown in zip(
            asked, hits(site, lang, [(it.text, it.open) for it in asked]), strict=True
        ):
            ids = [it["location"].partition("#")[2] if "answer" in it else it["location"] for it in shown]
            found.append((question, ids[:3]))
    return found


def score(found: Sequence[tuple[Question, list[str]]], among: int) -> int:
    """How many questions have an answer among their first so many hits."""
    return sum(any(id in question.answers for id in ids[:among]) for question, ids in found)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False)
@click.option("--site", type=click.Path(exists=True, path_type=Path), help="A site that is built already.")
def main(file: Path | None, site: Path | None) -> None:
    """Score the search on the questions in FILE. Without FILE, list the ids that can answer one.

    A line has, between tabs: en or de; the question; the ids that answer it, between commas; and, unless it
    is asked on the home page, the game whose page is open.
    """
    if file is None:
        for spec in (it.spec for it in installed_games(having="pages")):
            for rule in spec.rules.values():
                print(rule.id, spec.game, rule.statement["en"], sep="\t")
            for reading in spec.readings.values():
                print(reading.id, spec.game, reading.question["en"], sep="\t")
        return
    questions = read_questions(file)
    with TemporaryDirectory() as scratch:
        if site is None:
            build(site := Path(scratch, "site"), commands())
        found = first_three(site, questions)
    for question, ids in found:
        if not score([(question, ids)], 1):
            print(f"{question.text}\twanted {', '.join(question.answers)}\tgot {', '.join(ids)}")
    print(f"Of {len(found)} questions: {score(found, 1)} first, {score(found, 3)} in the first three.")


if __name__ == "__main__":
    main()
