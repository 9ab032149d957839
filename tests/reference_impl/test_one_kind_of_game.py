"""The front end's verdict on our own games is stored, so that `check` starts in time."""

import pytest

import regelwerk
from regelwerk.game.folder import Folder
from regelwerk.game.mistakes import checked_definition
from regelwerk.game.registry import find_game
from regelwerk.game.theorems import written_theorems


@pytest.mark.slow
@pytest.mark.parametrize("name", ["dyade", "diabolo"])
def test_the_front_end_accepts_the_files_that_the_manifest_vouches_for(name):
    rules = regelwerk.load(name).rules
    assert not checked_definition(rules.plugin).refusals
    rules.types.check()
    assert [*written_theorems(rules)]
    checksum = rules.plugin.contents.checksum
    assert rules.plugin.manifest.accepted == checksum, f'write accepted="{checksum}" in its manifest.py'


def test_an_edit_to_any_file_of_rules_ends_the_stored_verdict():
    contents: Folder = find_game("diabolo").contents
    for at, file in enumerate(contents.files):
        files = (*contents.files[:at], file._replace(text=file.text + "#"), *contents.files[at + 1 :])
        is_code = file.name.endswith(".py")
        assert (contents._replace(files=files).checksum != contents.checksum) == is_code
