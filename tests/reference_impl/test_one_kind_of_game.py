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
import regelwerk.games.diabolo.rules
assert regelwerk.games.diabolo.rules.__spec__.name == "regelwerk.games.diabolo.rules"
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


@pytest.mark.parametrize(
    ("game", "rule", "start"),
    [
        (
            "diabolo",
            "def components(setting, seating, first):\n"
            "    start = with_stones(standard.components(setting, seating, first), (), len(seating) > 1)\n"
            "    return start._replace(stones=(field_at(2, 3), field_at(2, 1)))",
            "bridges=b3 barriers=b1 hands=1,1",
        ),
        (
            "dyade",
            "def setup(setting):\n"
            "    return standard.setup(setting)._replace(own=ARMY[::-1], own_spare=0)\n"
            'ARMY = parse_dyades("a1b2,c1d2")',
            "silver=a1b2,c1d2 black=",
        ),
    ],
)
def test_a_house_rule_may_set_up_in_any_order_and_mix_numbers_with_truth_values(tmp_path, game, rule, start):
    (tmp_path / "house.py").write_text(f"from regelwerk.{game}.vocabulary import *\n{rule}\n")
    loaded = regelwerk.load(game, house_rules=tmp_path / "house.py")
    assert start in loaded.format_position(loaded.start())


def test_rules_that_a_program_has_imported_itself_follow_the_house_rules_in_their_methods(edited, tmp_path):
    room = (
        "\n    def has_room(self):\n        return any(free_square(None, self, Mark(it)) for it in PLACES)\n"
    )
    edited(
        "noughts",
        *("rules.py", "\n\nclass Mark", f"{room}\n\nclass Mark"),
        *("rules.py", "len(marked(position)) == len(PLACES)", "not position.has_room()"),
    ).rename(tmp_path / "mine")
    (tmp_path / "mine-1.dist-info").mkdir()
    (tmp_path / "mine-1.dist-info/METADATA").write_text("Name: mine\n")
    (tmp_path / "mine-1.dist-info/entry_points.txt").write_text("[regelwerk.games]\nnoughts = mine\n")
    (tmp_path / "house.py").write_text(
        'def free_square(setting, position, mark):\n    return mark.square == "b2" and not position.crosses\n'
    )
    program = """
import mine.rules, regelwerk
game = regelwerk.load("noughts", house_rules="house.py")
assert game.is_draw(game.apply(game.start(), mine.rules.Mark("b2")))
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
