"""A mistake in a game's folder is named with its file, its line and a remedy, and nothing is proved of it."""

import re

import pytest

import regelwerk

FREE = "return mark.square not in marked(position)"
START = "def start(setting):"


def line_of(folder, file, text):
    return next(n for n, line in enumerate((folder / file).read_text().split("\n"), 1) if text in line)


@pytest.mark.parametrize(
    ("file", "old", "new", "at", "said"),
    [
        ("rules.toml", "format = 1", "format = 2", None, "reads only format = 1"),
        ("rules.toml", 'title = "The end"', "title = End", None, "this is not TOML: Invalid value (at line"),
        ("rules.toml", 'title = "The end"', 'titel = "x"', 'id = "end"', "unknown key 'titel'; did you mean"),
        ("rules.toml", 'statement = "The players', '# "', 'id = "free-', "the key 'statement' is missing"),
        ("rules.toml", '"Marking a square"', '" "', 'id = "free-', "it is empty; write it in words"),
        ("rules.toml", 'id = "start"', 'id = "end"', None, "the rule noughts.end is listed twice"),
        ("rules.toml", 'rule = "end"', 'rule = "ned"', 'id = "line"', "unknown rule 'noughts.ned'"),
        ("rules.toml", 'id = "free-square"', 'id = "winner"', "winner", "choose another id"),
        (
            "rules.toml",
            'id = "free-square"',
            'id = "free"',
            '"free"',
            "write free(setting, position, action)",
        ),
        ("rules.toml", '"{square}"', '"{spot}"', "notation", "must name each field once"),
        ("rules.toml", "{ mark =", "{ mrak =", "notation", "did you mean 'mark'"),
        ("rules.py", "def winner(", "def who_won(", None, "it needs a function winner(setting, position)"),
        ("rules.py", "def winner(setting, ", "def winner(", "def winner", "must take (setting, position)"),
        ("rules.py", "Action = Mark\n", "", None, "it needs a type Action"),
        ("rules.py", START, "def start(setting)", "def start", "SyntaxError"),
        ("rules.py", "from typing", "import random\nfrom typing", "random", "imports only from typing"),
        ("rules.py", "square: Square", "square: int", "square: int", "Annotated[int, Between(0, 9)]"),
        ("rules.py", "square: Square", "square: str", "square: str", 'Literal["red", "blue"]'),
        (
            "rules.py",
            "noughts: frozenset[Square]",
            "noughts: list[Square]",
            "noughts: list",
            "changed in place",
        ),
        (
            "rules.py",
            "noughts: frozenset[Square]",
            "noughts: tuple[Square, ...]",
            "noughts: t",
            "needs a length",
        ),
        ("rules.py", '["cross", "nought"]', '["cross", "ring"]', "turn: Literal", "as in rules.toml"),
        (
            "rules.py",
            "square: Square",
            "square: Square\n    way: tuple[(Square,) * 4]",
            "Action = Mark",
            "59,049",
        ),
        ("rules.py", FREE, f"while mark:\n        pass\n    {FREE}", "while", "has not ended"),
        ("rules.py", FREE, "return [mark.square] != (1,)", "!= (1,)", "never equals a tuple"),
        ("rules.py", FREE, "return mark.sqaure is None", "sqaure", "did you mean 'square'"),
        ("rules.py", '== "wins"', '== "wnis"', "wnis", "did you mean 'wins'"),
        (
            "rules.py",
            '"cross": "nought", "nought": "cross"}',
            '"cross": iter("nought")}',
            "OTHER =",
            "make a tuple",
        ),
        (
            "rules.py",
            "",
            "def corner(setting, position, mark):\n    return True",
            "def corner",
            "[[rules]] entry",
        ),
        ("rules.py", "def is_draw(", "def isdraw(", "def isdraw", "meant to be is_draw?"),
        ("rules.py", "def is_draw(", "def end(", "def end", "follows from winner"),
        ("rules.py", '    """No square has two marks."""\n', "", "def one_mark", "needs a docstring"),
        ("rules.py", "(x, rank) for", "(x / 2, rank) for", "PLACES =", "a whole x and y"),
        ("rules.py", '("a3", "b2", "c1")', '("a3", "b4")', "LINES =", "each a tuple of PLACES"),
        ("rules.py", FREE, "return OTHER[mark.square] is None", "OTHER[mark", "KeyError"),
        ("rules.py", FREE, "return 1", "def free_square", "must give True or False, and gave 1"),
        (
            "rules.py",
            "        return None",
            "        return False",
            "def winner",
            "'cross', 'nought' or None",
        ),
        ("rules.py", "crosses=frozenset()", "crosses=()", "crosses: frozenset", "start, line"),
        (
            "rules.py",
            "position.crosses | {mark.square}",
            "{mark.square}",
            "crosses: frozenset",
            "mend successor",
        ),
        ("rules.py", "(square, player) for", "square for", "def pieces", "a tuple of pairs"),
        ("rules.py", "def marked(position)", "def marked(position: Positon)", "def marked", "'Positon'"),
        ("rules.py", "square: Square", "square: Sqare", "square: Sqare", "'Sqare' is not defined"),
        ("rules.py", "square: Square", "square: Square\n    def at(self) -> Sq: return 1", "def at", "'Sq'"),
        ("rules.py", "square: Square", 'square: "Square.x"', None, "the fields of Action"),
        ("rules.py", "square: Square", 'square: "a b("', None, "a b("),
        ("rules.py", "e(setting, position, mark)", 'e(setting, position, mark: "Mrak")', "Mrak", "'Mrak'"),
        ("rules.py", "def successor(", "def succesor(", "def succesor", "is succesor meant?"),
        (
            "rules.py",
            FREE,
            "free = (it for it in PLACES)\n    return mark.square in free and any(free)",
            "in free and",
            "make a tuple",
        ),
    ],
)
def test_a_mistake_is_named(cli, edited, file, old, new, at, said):
    folder = edited("noughts", file, old, new)
    outcome = cli("moves", folder, "a1")
    assert (outcome.status, said in outcome.err) == (2, True), outcome.err
    assert f"{folder / file}" in outcome.err
    if at:
        assert (
            at
            in (folder / file).read_text().split("\n")[int(re.findall(r", line (\d+):", outcome.err)[-1]) - 1]
        )


@pytest.mark.parametrize(
    ("file", "message"), [("rules.py", "has no rules.py"), ("rules.toml", "holds no game")]
)
def test_a_missing_file_is_named(edited, file, message):
    folder = edited("noughts")
    (folder / file).unlink()
    with pytest.raises(regelwerk.InvalidGame, match=message):
        regelwerk.load(folder)


LATE = {
    "outgrows": (
        "min(runner(position, position.turn) + position.pips, GOAL)",
        "runner(position, position.turn) + position.pips",
        "runners: Annotated",
    ),
    "raises": (
        "    return field == target",
        "    return field == target and 1 // (target - 11) < 2",
        "1 // (target",
    ),
    "wrong type": (
        "    return not can_move(setting, position, Run)",
        "    return 0 if can_move(setting, position, Run) else True",
        "def pass_",
    ),
}
COMMANDS = (
    "prove {} --jobs 1",
    "prove {} start-valid --jobs 2",
    "test {} --examples 300",
    "vectors out --game {}",
    "docs --game {} --out site",
)


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("fault", LATE)
def test_a_mistake_that_shows_only_late_is_named_by_each_tool(cli, edited, fault, command):
    old, new, at = LATE[fault]
    folder = edited("race", "rules.py", old, new)
    outcome = cli(*(word.format(folder) for word in command.split()))
    assert (outcome.status, outcome.out) == (2, "")
    assert f"rules.py, line {line_of(folder, 'rules.py', at)}: " in outcome.err
    assert "Position: runners=" in outcome.err


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("@theorem\ndef cross", "def cross", "mark it with @theorem"),
        (
            '    """An action adds one mark of the player\'s own, and changes no other."""\n',
            "",
            "needs a docstring",
        ),
        ("(setting, position):", "(setting, position, mark):", "must take (setting, position) or"),
        ("(setting, position):", "(setting, position: Position):", "'Position' is not defined"),
        ("position, mark, after", "position, mark: 'Mrak', after", "'Mrak' is not defined"),
        ("position, mark, after", "position, mark: int, after", "annotate the action with some of Mark"),
        ("len(position.crosses) -", "tuple(position.crosses)[0] == 'a1' or 1 -", "order of a set"),
        ("len(position.crosses) -", "1 // len(position.crosses) -", "ZeroDivisionError"),
    ],
)
def test_a_mistake_in_a_theorem_is_named(cli, edited, old, new, said):
    outcome = cli("prove", edited("noughts", "theorems.py", old, new), "--jobs", 1)
    assert (outcome.status, said in outcome.err, "theorems.py, line" in outcome.err) == (2, True, True), (
        outcome.err
    )


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('action = "c3"', 'action = "d4"', "'d4' is no action"),
        ('illegal = "end"', "", "needs either a result"),
        ('illegal = "end"', 'illegal = "ende"', "unknown rule"),
        ('id = "too-late"', 'id = "full-board"', "two scenarios have this id"),
        ('winner = "cross"', 'winner = "nought"', "won by nought, but the rules give"),
    ],
)
def test_a_mistake_in_a_scenario_is_named(cli, edited, old, new, said):
    outcome = cli("vectors", "out", "--game", edited("noughts", "scenarios.toml", old, new))
    assert (outcome.status, said in outcome.err, "scenarios.toml, line" in outcome.err) == (2, True, True), (
        outcome.err
    )


def test_one_run_names_each_scenario_that_cannot_be_read(cli, edited):
    folder = edited("noughts", "scenarios.toml", 'action = "', 'action = "z')
    said = cli("test", folder).err.splitlines()
    assert len(said) == (folder / "scenarios.toml").read_text().count("[[scenarios]]") > 1
    assert all("scenarios.toml, line" in it for it in said)


def test_a_reading_is_compared_only_with_its_own_values(cli, edited):
    folder = edited("morris", "rules.py", 'flying == "three"', 'flying in ("three", "two")')
    at = line_of(folder, "rules.py", "flying in")
    assert (
        f"line {at}: the reading flying is never 'two'; it is 'three' or 'never'" in cli("moves", folder).err
    )


def test_nothing_is_proved_while_a_piece_can_be_off_the_board(cli, edited):
    outcome = cli(
        "prove", edited("noughts", "rules.py", "(square, player) for", "(1, player) for"), "--jobs", 1
    )
    assert (outcome.status, outcome.out, "one of the PLACES" in outcome.err) == (2, "", True)


def test_python_that_is_saved_as_utf_16_is_named(cli, edited):
    path = edited("noughts") / "rules.py"
    path.write_text(path.read_text(), "utf-16")
    assert f"{path}: this is not UTF-8; save it as UTF-8" in cli("moves", path.parent).err
