"""What the language refuses, and that every command names all of it in one run."""

import re
from textwrap import dedent, indent

import pytest

import regelwerk

# The body of a helper, with the line that is refused marked, and a part of the message.
REFUSED = {
    "fraction": ("return len(position.crosses) / 2 > 1  # here", "use //"),
    "float": ("return len(position.crosses) > 1.5  # here", "only whole numbers"),
    "try": ("try:  # here\n    return True\nexcept KeyError:\n    return False", "no try"),
    "inner function": ("def inner():  # here\n    return True\nreturn inner()", "move it out"),
    "print": ("print(position)  # here\nreturn True", "leave it out"),
    "constant changed": ('OTHER["cross"] = "cross"  # here\nreturn True', "make a copy"),
    "second name": ("one = [1]\ntwo = one\ntwo.append(2)\nreturn len(one) == 1  # here", "a copy"),
    "row shared": ("rows = [[0]] * 2\nrows[0][0] = 1  # here\nreturn rows[1][0] == 0", "rows"),
    "changed in its loop": (
        "todo = {1}\nfor it in todo:  # here\n    todo.add(it + 1)\nreturn True",
        "todo",
    ),
    "read twice": ("pairs = zip((1,), (2,))\nreturn any(pairs) and any(pairs)  # here", "tuple"),
    "order of a set": ('return list(position.crosses)[0] == "a1"  # here', "sorted"),
    "list and tuple": ('return sorted(position.crosses) == ("a1",)  # here', "never equals a tuple"),
    "slip in a word": ('return position.turn == "naught"  # here', "nought"),
    "slip in a field": ("return not position.croses  # here", "crosses"),
}
CALLS_ALL = "return all(it(position) for it in HELPERS) and mark.square not in"


def with_helpers(edited, bodies):
    """Noughts and crosses, whose rule calls these helpers; and the lines that are marked."""
    helpers = [f"def helper_{n}(position):\n{indent(body, '    ')}\n" for n, body in enumerate(bodies)]
    listed = f"HELPERS = ({''.join(f'helper_{n}, ' for n in range(len(bodies)))})\n"
    folder = edited(
        "noughts",
        *("rules.py", "return mark.square not in", CALLS_ALL),
        *("rules.py", "", "\n\n".join([*helpers, listed])),
    )
    lines = (folder / "rules.py").read_text().splitlines()
    return folder, [number for number, line in enumerate(lines, 1) if line.endswith("# here")]


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_has_its_line_and_a_remedy(edited, case):
    body, remedy = REFUSED[case]
    folder, (line,) = with_helpers(edited, [body])
    with pytest.raises(regelwerk.InvalidGame, match=f"rules.py, line {line}: .*{re.escape(remedy)}"):
        regelwerk.load(folder)


@pytest.mark.parametrize("command", ["moves", "test", "prove", "export --js rules.mjs", "vectors out --game"])
def test_every_command_names_all_refusals_in_one_run(cli, edited, command):
    folder, lines = with_helpers(edited, [body for body, _ in REFUSED.values()])
    outcome = cli(*command.split(), folder)
    assert outcome.status == 2
    assert sorted({int(it) for it in re.findall(r"line (\d+):", outcome.err)}) == lines


def test_recursion_is_refused(edited):
    folder, _ = with_helpers(edited, ["return helper_0(position)"])
    with pytest.raises(regelwerk.InvalidGame, match="helper_0 calls itself"):
        regelwerk.load(folder)


def test_a_parameter_is_never_changed(edited):
    helper = """
        def marked_in(squares, mark):
            squares.add(mark.square)
            return squares
        """
    folder = edited(
        "noughts",
        *(
            "rules.py",
            "position.crosses | {mark.square}",
            "frozenset(marked_in(set(position.crosses), mark))",
        ),
        *("rules.py", "", dedent(helper)),
    )
    with pytest.raises(regelwerk.InvalidGame, match="squares"):
        regelwerk.load(folder)


def test_the_theorems_are_checked_with_the_rules(cli, edited):
    slip = '@theorem\ndef few(setting, position):\n    "Few marks."\n    return len(position.crosses) / 2 < 5'
    for edits in ((), ("rules.py", "== len(PLACES)", "== 9.0")):
        outcome = cli("moves", edited("noughts", "theorems.py", "", slip, *edits))
        assert outcome.status == 2 and "theorems.py, line" in outcome.err
        assert ("rules.py, line" in outcome.err) == bool(edits)


def test_whether_a_set_has_a_first_item_does_not_depend_on_its_order(edited):
    folder, _ = with_helpers(edited, ["return next((it for it in position.crosses), None) is None"])
    game = regelwerk.load(folder)
    assert game.legal_actions(game.apply(game.start(), game.parse_action("a1"))) == []


@pytest.mark.parametrize(
    ("compared", "remedy"),
    [
        ('position.turn == "red"', "turn is a number, and never equals a word"),
        ("position.turn in (ME,)", "turn is a number, and never equals a word"),
        ("1 != position.phase", "phase is a word, and never equals a number"),
    ],
)
def test_a_field_is_not_compared_with_what_it_never_is(tmp_path, compared, remedy):
    text = f'ME = "red"\ndef green(setting, position, action):\n    return {compared}\n'
    (file := tmp_path / "house.py").write_text(text)
    with pytest.raises(regelwerk.InvalidHouseRules, match=f"line 3: .*{remedy}"):
        regelwerk.load("diabolo", house_rules=file)


def test_a_field_may_be_compared_with_a_parameter_that_is_sometimes_a_word(tmp_path):
    helper = "def is_turn(position, who):\n    return position.turn == who\n"
    rule = 'def green(setting, at, action):\n    return is_turn(at, 0) or is_turn(at, "nobody")\n'
    (file := tmp_path / "house.py").write_text(helper + rule)
    assert regelwerk.load("diabolo", house_rules=file).rules.redefined == {"diabolo.green"}


def test_a_rule_for_a_game_without_moves_is_told_to_name_its_kind(edited, tmp_path):
    text = '@rule("house.all")\ndef allows(setting, position, action):\n    return True\n'
    (file := tmp_path / "house.py").write_text(f"from regelwerk.kalah.vocabulary import rule\n{text}")
    with pytest.raises(regelwerk.InvalidHouseRules, match='on="sow"'):
        regelwerk.load(edited("kalah"), house_rules=file)
