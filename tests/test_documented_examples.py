"""The examples in the README and the docs, run as a reader would run them.

In a `console` block each `$` line is run, and must print the lines under it; `...` matches anything.
It must end with exit status 0, or with the one that a comment `# exit status N` states.
A `pycon` block is a doctest. A block with `title="name.ext"` is saved under that name
first, and one with `title="name.ext, at its end"` is added to that file.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from regelwerk.shipped import ROOT
from whole_run import without_cache_note

pytestmark = pytest.mark.slow

BLOCK = re.compile(r"^( *)```(\w+)([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return [
        (kind, rest, dedent(text)) for _, kind, rest, text in BLOCK.findall(page.read_text(encoding="utf-8"))
    ]


PAGES = [
    page
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *sorted(ROOT.glob("spec/**/*.md")))
    if any(kind in ("console", "pycon") for kind, _, _ in blocks(page))
]


def run_session(text):
    for entry in re.split(r"^\$ ", text.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, wanted = entry.partition("\n")
        finished = subprocess.run(
            ["sh", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        # A marker keeps doctest from reading anything into a leading `...`.
        printed = without_cache_note(finished.stdout)
        matches = doctest.OutputChecker().check_output(f"> {wanted}", f"> {printed}", FLAGS)
        assert matches, f"$ {command}\n{finished.stdout}"
        assert "Traceback" not in finished.stdout
        stated = re.search(r"# exit status (\d)$", command)
        assert finished.returncode == (int(stated[1]) if stated else 0), f"$ {command}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_examples_do_what_the_page_says(page, tmp_path, monkeypatch, shared_proofs):
    for folder in ("examples", "toolkit/javascript"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    names = {}
    for kind, rest, text in blocks(page):
        if title := re.search(r'title="([\w./-]+\.\w+)(, at its end)?"', rest):
            before = Path(title[1]).read_text(encoding="utf-8") + "\n\n" if title[2] else ""
            Path(title[1]).write_text(before + text, encoding="utf-8")
        elif kind == "console":
            run_session(text)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, str(page), 0)
            assert doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed == 0
            names = test.globs


def test_a_wrong_example_is_noticed():
    run_session("$ echo one two\none ...\n")
    with pytest.raises(AssertionError):
        run_session("$ echo one two\nthree ...\n")


@pytest.mark.parametrize("command", ["false", "true  # exit status 1", "exit 2  # exit status 1"])
def test_a_wrong_exit_status_is_noticed(command):
    run_session("$ false  # exit status 1\n")
    with pytest.raises(AssertionError):
        run_session(f"$ {command}\n")
