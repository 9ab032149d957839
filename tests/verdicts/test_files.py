"""No file is misread, passed over or written over."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regelwerk
from regelwerk.records.records import format_record
from regelwerk.text import decode

FALSE_THEOREM = '''from regelwerk.vocabulary import theorem

@theorem
def never_four(setting, position):
    """Es liegen nie vier Hölzer."""
    return position.heap != 4  # größer
'''


@given(st.text(max_size=40).filter(lambda text: not set(text) & set("\0\r\ufeff")))
def test_valid_utf_8_is_read_as_that_whatever_it_says(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("title", ["", "Jürgen – Björn, ½", "# coding: cp1252, groß", "### § € ###"])
def test_each_promised_encoding_is_read(encoding, title):
    text = f"{title}\ngame: dyade\n1. a3-c5\n"
    assert decode(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.slow
def test_python_is_read_as_python_reads_it(cli, heap, verdict):
    folder, file = heap(), Path("heap/theorems.py")
    file.write_text(FALSE_THEOREM.replace("Hölzer", "da"), "cp1252")
    outcome = cli("prove", folder)
    assert (outcome.status, "theorems.py: this is not UTF-8" in outcome.err) == (2, True)
    for text, encoding in ((FALSE_THEOREM, "utf-8-sig"), ("# coding: cp1252\n" + FALSE_THEOREM, "cp1252")):
        file.write_text(text, encoding, newline="\r\n")
        found = verdict(folder, "never-four")
        assert (found["status"], found["statement"]) == ("refuted", "Es liegen nie vier Hölzer.")


def test_a_no_break_space_is_a_space_between_values_and_stays_in_a_text(cli, heap):
    folder = heap(words="title\xa0=\xa0\"Six\xa0matches\"\nsource = '''\nPage\xa03'''")
    assert cli("rules", folder, "--json").json["source"] == "Page\xa03"


@pytest.mark.parametrize(
    ("name", "command"),
    [
        *(
            ("Theorems.py", "prove"),
            ("theorem.py", "prove"),
            ("theorems.py.txt", "test"),
            ("theorems", "prove"),
        ),
        *(("scenario.toml", "test"), ("SCENARIOS.TOML", "test"), ("scenarios.txt", "test")),
    ],
)
def test_a_near_miss_of_a_files_name_stops_what_needs_that_file(cli, heap, write, name, command):
    folder = heap()
    write(f"heap/{name}", "")
    outcome = cli(command, folder)
    assert (outcome.status, f"{name}: this file is not read; rename it" in outcome.err) == (2, True)
    assert cli("moves", folder).status == 0


@pytest.mark.parametrize("name", ["theorems.py~", "theorems.py.bak", "theorems.md", "false_theorems.py"])
def test_another_file_is_no_near_miss(cli, heap, write, name):
    folder = heap()
    write(f"heap/{name}", "")
    assert cli("prove", folder, "--list").status == 0


def test_a_near_miss_of_a_required_file_is_named(cli, heap):
    folder = heap()
    for name, slip in (("rules.py", "Rules.py"), ("rules.toml", "rules.toml.txt")):
        Path(folder, name).rename(Path(folder, slip))
        assert f"{slip}: this file is not read; rename it to {name}" in cli("moves", folder).err


def test_a_file_that_an_edition_does_not_list_is_named(cli, write):
    write("club/edition.toml", 'format = 1\nname = "club"\ngame = "dyade"')
    write("club/claims.py", "")
    assert "claims.py is not read; list it under claims" in cli("moves", "club").err


@pytest.mark.parametrize("name", ["rules.toml", "rules.py"])
def test_a_games_own_file_stands_for_its_folder(cli, heap, name):
    assert cli("moves", f"{heap()}/{name}", "--json").json["actions"] == ["take:1", "take:2"]


@pytest.mark.parametrize("name", ["rules.py", "rules.toml", "theorems.py", "scenarios.toml", "most.txt"])
def test_no_output_replaces_a_file_of_the_game(cli, heap, write, name):
    folder = heap("MOST = 2", "MOST = int(open('heap/most.txt').read())", theorems="#")
    write("heap/most.txt", "2")
    write("heap/scenarios.toml", "format = 1")
    write("edition.toml", 'format = 1\nname = "club"\ngame = "heap"')
    before = Path(folder, name).read_text()
    for game in (folder, folder, "edition.toml"):
        assert cli("moves", game, "--svg", f"heap/{name}").status == 2
    assert Path(folder, name).read_text() == before


@pytest.mark.parametrize(
    "line", ["1. take:2 tkae:2", "take:1 take:9", "tkae:2 take:2", "1. tkae:2", "take:9"]
)
def test_a_line_of_actions_above_the_header_is_no_title(cli, heap, write, line):
    outcome = cli("check", write("game.txt", f"{line}\ngame: heap\ntake:1"), "--game", heap())
    assert (outcome.status, "game.txt, line 1" in outcome.err) == (2, True)


@pytest.mark.parametrize("line", ["Round 2", "1. Runde", "2 friends and 6 matches", "1.3.2026"])
def test_a_title_may_have_a_number_that_is_an_action(cli, heap, write, line):
    folder = heap(words='notation = { take = "{count}" }')
    assert (
        cli("check", write("game.txt", f"{line}\ngame: heap\n1. 2 1"), "--game", folder, "--json").json[
            "played"
        ]
        == 2
    )


@pytest.mark.parametrize("label", ["place", "result"])
def test_an_action_that_looks_like_a_note_is_an_action(cli, heap, write, label):
    folder = heap(words=f'notation = {{ take = "{label}:{{count}}" }}')
    record = write("game.txt", f"game: heap\n{label}:1\n{label}:2")
    assert cli("check", record, "--game", folder, "--json").json["played"] == 2
    assert cli("check", write("slip.txt", f"game: heap\n{label}:9\n{label}:2"), "--game", folder).status == 2


@pytest.mark.parametrize(
    ("edits", "form", "typed"),
    [
        ((), "1.{count}", "1. 1.2 2. 1.1"),
        ((), "7){count}", "1) 7)2 7)1"),
        (("Between(1, 3)", "Between(-2, -1)", "heap - take", "heap + take"), "{count}", "1. -2 -1"),
    ],
)
def test_a_move_number_or_a_joint_eats_no_part_of_an_action(cli, heap, write, edits, form, typed):
    folder = heap(*edits, words=f'notation = {{ take = "{form}" }}')
    record = write("game.txt", f"game: heap\n{typed}")
    assert cli("check", record, "--game", folder, "--json").json["position"] == "heap=3 turn=red"
    game = regelwerk.load(folder)
    write("again.txt", format_record(game, game.start(), game.legal_actions(game.start())))
    assert cli("check", "again.txt", "--game", folder, "--json").json["position"] == "heap=3 turn=red"


def test_a_record_is_refused_where_a_move_number_is_an_action_too(cli, heap, write):
    folder = heap(words='notation = { take = "{count}." }')
    outcome = cli("check", write("game.txt", "game: heap\n1. 2."), "--game", folder)
    assert (outcome.status, "1. may be a move number or an action" in outcome.err) == (2, True)


@pytest.mark.parametrize("line", ["Red: take:1 take:2", "White: take:2", "Round: 1. take:1 take:2"])
def test_a_label_makes_no_note_of_a_line_of_actions(cli, heap, write, line):
    outcome = cli("check", write("game.txt", f"game: heap\n{line}\ntake:1"), "--game", heap())
    assert (outcome.status, "line 2: this line reads as actions" in outcome.err) == (2, True)


def test_a_note_may_be_a_number_that_is_an_action_but_a_last_action_has_no_full_stop(cli, heap, write):
    folder = heap(words='notation = { take = "{count}" }')
    record = write("game.txt", "game: heap\nRound: 2\nComment: 1 or 2\n1. 2 1\n2.")
    assert cli("check", record, "--game", folder, "--json").json["played"] == 2
    outcome = cli("check", write("stop.txt", "game: heap\n1 1 3."), "--game", folder)
    assert (outcome.status, "3. may be a move number or an action" in outcome.err) == (2, True)


def test_a_link_to_a_file_that_is_gone_is_reported(cli, heap):
    folder = heap()
    Path(folder, "theorems.py").symlink_to("moved.py")
    outcome = cli("prove", folder)
    assert (outcome.status, "theorems.py" in outcome.err) == (2, True)
