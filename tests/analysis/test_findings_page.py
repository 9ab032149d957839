"""The Findings page follows from its stored results, and those from today's code."""

import pytest

from regelwerk_tools.analysis import findings

AGAIN = "run: python -m regelwerk_tools.analysis.findings"
COMMANDS = findings.commands()


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("REGELWERK_CACHE", str(tmp_path))


def test_the_page_is_written_from_the_results_and_gives_every_command():
    page = findings.PAGE.read_text("utf-8")
    assert page == findings.page(), AGAIN
    assert {file.stem for file in findings.FOLDER.glob("*.json")} == set(COMMANDS)
    assert all(f"\n{command}\n" in page for command in COMMANDS.values())


def test_results_that_belie_the_words_are_noticed(monkeypatch):
    results = {name: findings.stored(name) for name in COMMANDS}
    results["black_denied"], results["silver_denied"] = results["silver_denied"], results["black_denied"]
    monkeypatch.setattr(findings, "stored", results.get)
    with pytest.raises(ValueError, match="no longer bear out"):
        findings.page()


@pytest.mark.parametrize("name", COMMANDS)
def test_a_result_is_not_stale(name):
    stored = findings.stored(name)
    assert (stored["format"], stored["command"]) == (findings.FORMAT, COMMANDS[name]), f"{AGAIN} {name}"
    assert stored["sample"] == findings.sample(COMMANDS[name]), f"{AGAIN} {name}"


def test_the_smallest_stored_ending_is_not_stale():
    (row,) = findings.answer("regelwerk solve dyade --table --material plain:plain --spare none")["classes"]
    assert row in findings.stored("endings")["result"]["classes"]
