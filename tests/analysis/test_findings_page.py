"""The Findings page follows from its stored results."""

import pytest

from dev import findings


def test_the_page_gives_every_command():
    page = findings.PAGE.read_text("utf-8")
    assert {file.stem for file in findings.FINDINGS.glob("*.json")} == set(findings.COMMANDS)
    assert all(f"\n{command}\n" in page for command in findings.COMMANDS.values())


def test_results_that_belie_the_words_are_noticed(monkeypatch):
    results = {name: findings.stored(name) for name in findings.COMMANDS}
    results["black_denied"], results["silver_denied"] = results["silver_denied"], results["black_denied"]
    monkeypatch.setattr(findings, "stored", results.get)
    with pytest.raises(ValueError, match="no longer bear out"):
        findings.page()


def test_the_smallest_stored_ending_is_what_the_command_gives():
    (row,) = findings.answer("regelwerk solve dyade --table --material plain:plain --spare none")["classes"]
    assert row in findings.stored("endings")["results"]["classes"]


@pytest.mark.long
@pytest.mark.parametrize("name", findings.COMMANDS)
def test_running_an_experiment_again_gives_the_stored_result(name):
    assert findings.answer(findings.COMMANDS[name]) == findings.stored(name)["results"], "raise REVISION"
