"""No verdict and no list of moves comes from an earlier state of things."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import regelwerk
from regelwerk_tools import prove

pytestmark = pytest.mark.slow
AT_MOST_TWO = """
    @theorem
    def at_most_two(setting, position, take, after):
        "Nobody takes three."
        return take.count < 3
    """
READS = "int(open('number.txt').read())"


def status_in_a_new_process(folder):
    command = [sys.executable, "-m", "regelwerk_tools", "prove", folder, "at-most-two", "--jobs", "1"]
    return subprocess.run(command, capture_output=True).returncode


@pytest.mark.parametrize(
    ("edits", "theorems"),
    [
        (("MOST = 2", f"MOST = {READS}"), AT_MOST_TWO),
        (("MOST = 2", "MOST = 3", "Between(1, 3)", f"Between(1, {READS})"), AT_MOST_TWO),
        ((), f"    LIMIT = 5 - {READS}\n" + AT_MOST_TWO.replace("< 3", "< LIMIT")),
    ],
    ids=["a constant", "a bound", "a theorem's constant"],
)
def test_the_cache_and_a_second_load_see_a_changed_value(heap, write, monkeypatch, edits, theorems):
    monkeypatch.delenv("REGELWERK_NO_CACHE")
    folder = heap(*edits, theorems=theorems)
    for number, status, verdict in (("2", 0, "proved"), ("3", 1, "refuted")):
        write("number.txt", number)
        assert status_in_a_new_process(folder) == status
        assert prove(regelwerk.load(folder), "at-most-two")[0].status == verdict


@pytest.mark.parametrize("jobs", [1, 2])
def test_each_load_keeps_the_rules_that_it_found(heap, jobs):
    before = regelwerk.load(heap(theorems=AT_MOST_TWO))
    after = regelwerk.load(heap("MOST = 2", "MOST = 3"))
    assert [prove(it, "at-most-two", jobs=jobs)[0].status for it in (before, after)] == ["proved", "refuted"]


def test_an_unpickled_game_has_the_constants_that_it_was_sent_with(heap, write):
    folder = heap("MOST = 2", f"MOST = {READS}")
    for most in (1, 3):
        write("number.txt", str(most))
        game = pickle.loads(pickle.dumps(regelwerk.load(folder)))
        assert len(game.legal_actions(game.start())) == most


def test_a_game_travels_without_its_folder_and_the_files_that_it_has_read(heap, write):
    write("heap/number.txt", "2")
    game = regelwerk.load(heap("MOST = 2", "MOST = " + READS.replace("number", "heap/number")))
    sent = pickle.dumps((game, game.start()))
    shutil.rmtree("heap")
    code = "import pickle, sys; game, at = pickle.load(sys.stdin.buffer); print(len(game.legal_actions(at)))"
    assert (
        subprocess.run([sys.executable, "-c", code], input=sent, capture_output=True).stdout.strip() == b"2"
    )


def test_a_second_load_sees_an_editions_edited_scenarios(cli, heap, write):
    heap()
    write("club/edition.toml", 'format = 1\nname = "club"\ngame = "../heap"\nscenarios = "cases.toml"')
    for left, status in ((5, 0), (4, 1)):
        scenario = (
            f'id = "one", rule = "few", sentence = "So.", action = "take:1", result = "heap={left} turn=blue"'
        )
        write("club/cases.toml", f"format = 1\nscenarios = [{{ {scenario} }}]")
        assert cli("test", "club", "--examples", 1).status == status


def test_an_export_leaves_no_earlier_query_and_every_other_file(cli, heap):
    def exported(*edits):
        cli("prove", heap(*edits, theorems=AT_MOST_TWO), "at-most-two", "--export", "out", "--jobs", 1)
        return {file.name for file in Path("out").iterdir()}

    assert "heap.at-most-two.example.1.smt2" in exported()
    shutil.copy("out/heap.at-most-two.example.1.smt2", "out/kept.1.smt2")
    Path("out/mine.smt2").write_text("(check-sat)")
    later = exported("MOST = 2", "MOST = 3")
    assert {"kept.1.smt2", "mine.smt2"} <= later
    assert "heap.at-most-two.example.1.smt2" not in later


@pytest.mark.parametrize(
    ("name", "asked"),
    [
        ("changes", "position.changes"),
        ("lists", "position.lists is True"),
        ("moved", "isinstance(position, tuple) and position[-1]"),
    ],
)
def test_a_game_that_was_asked_often_lists_and_plays_what_its_rules_allow(write, name, asked):
    text = f"""
        from regelwerk.dyade.vocabulary import rule, state

        @state((False, True))
        def {name}(setting, position, move, after):
            return True

        @rule("house.only-the-opening")
        def only_the_opening(setting, position, move):
            return not ({asked})
        """
    game = regelwerk.load("dyade", house_rules=write("opening.py", text))
    for _ in range(600):
        game.legal_actions(game.start())
    after = game.apply(game.start(), game.parse_action("a3-c5"))
    assert [*map(game.format_action, game.legal_actions(after))] == ["pass"]
    with pytest.raises(regelwerk.IllegalAction, match="only-the-opening"):
        game.apply(after, game.parse_action("b9-b7"))


def test_a_redefined_chain_is_asked_about_the_real_position(write):
    text = """
        from regelwerk.dyade.vocabulary import standard

        def chain(setting, position, step):
            return isinstance(position, tuple) and standard.chain(setting, position, step)
        """
    game, usual = regelwerk.load("dyade", house_rules=write("chain.py", text)), regelwerk.load("dyade")
    assert set(game.legal_actions(game.start())) == set(usual.legal_actions(usual.start()))


@pytest.mark.parametrize("change", [{"without": "few"}, {"house_rules": "three.py"}])
def test_changed_rules_do_not_rely_on_the_authors_actions_to_try(heap, write, change):
    def loaded(most):
        tried = "def actions_to_try(setting, position):\n    return (Take(1), Take(2))"
        return regelwerk.load(heap("Between(1, 3)", f"Between(1, {most})", "", tried), **change)

    write("three.py", "def few(setting, position, take):\n    return take.count <= 3")
    game = loaded(30_000)
    assert game.parse_action("take:3") in game.legal_actions(game.start())
    game = loaded(10**9)
    assert game.format_position(game.apply(game.start(), game.parse_action("take:3"))) == "heap=3 turn=blue"
    with pytest.raises(regelwerk.InvalidHouseRules, match="too many to list under changed rules"):
        game.legal_actions(game.start())
