"""Our own games are run as any folder is. Only the front end's verdict on them is stored."""

import subprocess
import sys

import pytest

import regelwerk
from regelwerk.game.folder import Folder
from regelwerk.game.mistakes import checked_definition
from regelwerk.game.registry import find_game
from regelwerk.game.theorems import written_theorems
from regelwerk_tools.faults.mutants import model_functions
from regelwerk_tools.new.starter import write_game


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


@pytest.mark.parametrize("name", ["dyade", "diabolo"])
def test_a_copy_runs_the_very_same_bytecode(name, tmp_path):
    write_game(tmp_path / "twin", copy_of=name)
    copy, original = (model_functions(find_game(it)) for it in (tmp_path / "twin", name))
    assert len(copy) > 50
    assert [it for it in copy if copy[it].__code__.co_code != original[it].__code__.co_code] == []


def test_an_import_before_any_load_gives_the_rules_that_play():
    program = """
from regelwerk.games.diabolo.pieces import Roll
import regelwerk
assert type(regelwerk.load("diabolo").parse_action("roll:3")) is Roll
assert "__member__" in Roll.kind.fget.__globals__["__builtins__"]
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_our_own_positions_are_held_to_their_bounds():
    game = regelwerk.load("dyade")
    backward = game.start()._replace(enemy=game.start().enemy[::-1])
    with pytest.raises(regelwerk.InvalidGame, match=r"in which own is .* a sorted bag"):
        game.apply(backward, game.parse_action("a3-c5"))


@pytest.mark.parametrize("command", [("moves", "diabolo"), ("prove", "diabolo", "start-valid")])
def test_a_start_beyond_the_bounds_is_blamed_on_the_house_rule(cli, tmp_path, command):
    (tmp_path / "house.py").write_text("""from regelwerk.diabolo.vocabulary import standard, with_stones
def components(setting, seating, first):
    return with_stones(standard.components(setting, seating, first), (), 4)
""")
    said = cli(*command, "--house-rules", tmp_path / "house.py").err
    assert "house.py, line 2: the start is not valid: There are no more stones" in said
