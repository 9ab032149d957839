"""A game in several files, with a move of several steps and with teams, in every tool."""

import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

import regelwerk
from regelwerk.language.chance import Chance
from regelwerk.language.domains import Integers, Paths

pytestmark = pytest.mark.slow

# One frog hops along six stones, one to three times a turn, and each stone that it leaves sinks. Whoever
# brings it to the last stone wins, and so does their partner.
FILES = {
    "rules.toml": """
        format = 1
        game = "frog"
        colours = { red = "Red", blue = "Blue", pink = "Pink" }
        rules = [
          { id = "from-the-frog", title = "Start", statement = "A move begins where the frog sits." },
          { id = "near", title = "Near", statement = "A hop goes one stone far, or two." },
          { id = "afloat", title = "Afloat", statement = "No hop lands on a stone that has sunk." },
          { id = "sinks", title = "Sinking", statement = "A stone that is left sinks.", refuses = false },
        ]
        """,
    "pond.py": """
        from typing import Annotated, Literal, NamedTuple

        from regelwerk.vocabulary import Path

        STONES = ("a", "b", "c", "d", "e", "f")
        PLACES = {stone: (x, x % 2) for x, stone in enumerate(STONES)}
        Stone = Literal[STONES]

        class Position(NamedTuple):
            frog: Stone
            sunk: frozenset[Stone]
            turn: Literal["red", "blue", "pink"]

        class Hop(NamedTuple):
            path: Annotated[tuple[Stone, ...], Path(2, 4)]

        class Step(NamedTuple):
            here: Stone
            there: Stone

        Action = Hop
        """,
    "steps.py": """
        from .pond import STONES, Step

        REACH = 2

        def near(setting, position, step: Step):
            return 1 <= abs(STONES.index(step.here) - STONES.index(step.there)) <= REACH

        def afloat(setting, position, step: Step):
            return step.there not in position.sunk

        def sinks(sunk, left):
            return sunk | frozenset(left)
        """,
    "rules.py": """
        from itertools import pairwise

        from .pond import Position, Step
        from .steps import sinks

        NEXT = {"red": "blue", "blue": "pink", "pink": "red"}
        WINNERS = {"blue": ("red", "pink"), "pink": ("blue",), "red": ("pink", "red")}

        def start(setting):
            return Position("a", frozenset(), "red")

        def pieces(position):
            return ((position.frog, "F"),)

        def from_the_frog(setting, position, hop):
            return hop.path[0] == position.frog

        def each_step(setting, position, hop):
            return tuple(
                (position._replace(sunk=sinks(position.sunk, hop.path[:made])), Step(here, there))
                for made, (here, there) in zip(range(3), pairwise(hop.path))
            )

        def successor(setting, position, hop):
            return Position(hop.path[-1], sinks(position.sunk, hop.path[:-1]), NEXT[position.turn])

        def winner(setting, position):
            return WINNERS[position.turn] if position.frog == "f" else ()
        """,
    "theorems.py": """
        from regelwerk.vocabulary import theorem

        from .steps import sinks

        @theorem
        def never_back(setting, position, hop, after):
            "No move visits a stone twice."
            return len(set(hop.path)) == len(hop.path)

        @theorem
        def something_sinks(setting, position):
            "A stone that is left has sunk."
            return "a" in sinks(position.sunk, ("a",))
        """,
}


@pytest.fixture
def frog(tmp_path, monkeypatch):
    """Writes the game, with texts replaced or added: `frog(file, old, new, ...)`."""
    monkeypatch.chdir(tmp_path)

    def write(*edits):
        texts = {name: dedent(text) for name, text in FILES.items()}
        for name, old, new in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
            assert old in texts.get(name, "")
            texts[name] = texts[name].replace(old, new) if old else texts.get(name, "") + dedent(new)
        Path("frog").mkdir(exist_ok=True)
        for name, text in texts.items():
            Path("frog", name).write_text(text)
        return "./frog"

    return write


def statuses(cli, *arguments):
    return {
        it["id"][5:]: it["status"] for it in cli("prove", *arguments, "--jobs", 1, "--json").json["theorems"]
    }


@given(st.integers(0, 3), st.integers(0, 2), st.integers(0, 99))
def test_paths_are_the_tuples_of_each_length(least, more, seed):
    paths, chance = Paths(Integers(1, 2), least, max(1, least + more)), Chance(seed)
    assert len(paths.values()) == paths.size == 2 ** (paths.most + 1) - 2**least
    drawn = paths.drawn(chance)
    assert all(
        map(paths.contains, (*paths.values(), drawn, paths.changed(drawn, chance), *paths.simpler(drawn)))
    )


@pytest.mark.parametrize(
    ("path", "rule"),
    [
        ("a/c/b/d", None),
        ("b/c", "frog.from-the-frog"),
        ("a/b/a", "frog.afloat"),
        ("a/b/a/f", "frog.afloat"),
        ("a/d/c/a", "frog.near"),
    ],
)
def test_each_step_is_judged_before_the_next_and_in_its_own_position(cli, frog, path, rule):
    game = regelwerk.load(frog())
    assert game.refusal(game.start(), game.parse_action(f"hop:{path}")) == rule


def test_the_moves_are_those_that_the_rules_allow(frog):
    game = regelwerk.load(frog())
    listed = game.legal_actions(game.parse_position("frog=d sunk=a,b turn=red"))
    paths = "c e f c/e e/c e/f f/e c/e/f f/e/c".split()  # noqa: SIM905
    assert sorted(map(game.format_action, listed)) == sorted(f"hop:d/{it}" for it in paths)
    for text in ("hop:a", "hop:a/b/c/d/e"):
        with pytest.raises(regelwerk.MalformedText, match="path has 2 to 4 items"):
            game.parse_action(text)


def test_several_colours_win(cli, frog):
    game = regelwerk.load(frog())
    assert game.winners(game.apply(game.start(), game.parse_action("hop:a/c/e/f"))) == ("red", "pink")
    twice = frog("rules.py", '("red", "pink")', '("red", "red")')
    assert "colours, each once" in cli("check", twice, "hop:a/c/e/f").err


def test_its_theorems_are_decided_for_the_rules_in_force(cli, frog):
    found = statuses(cli, frog("pond.py", "Path(2, 4)", "Path(2, 3)"))
    # A frog between sunk stones cannot hop.
    assert {id: it for id, it in found.items() if it != "proved"} == {"never-stuck": "refuted"}
    assert statuses(cli, frog(), "never-back", "--without", "afloat") == {"never-back": "refuted"}
    Path("firm.py").write_text("def sinks(sunk, left):\n    return sunk")
    found = statuses(cli, frog(), "never-back", "something-sinks", "--house-rules", "firm.py")
    assert found == {"never-back": "refuted", "something-sinks": "refuted"}


def test_a_house_rule_redefines_a_rule_about_a_step(cli, frog):
    text = "from regelwerk.frog.vocabulary import Step\ndef near(setting, position, step: Step):\n"
    Path("far.py").write_text(text + "    return step.here != step.there")
    assert cli("check", frog(), "hop:a/f").status == 1
    assert cli("check", frog(), "hop:a/f", "--house-rules", "far.py").status == 0


def test_an_edit_of_an_imported_file_is_seen_and_no_output_replaces_it(cli, frog):
    assert cli("check", frog(), "hop:a/d").status == 1
    assert cli("check", frog("steps.py", "REACH = 2", "REACH = 3"), "hop:a/d").status == 0
    assert cli("moves", frog(), "--svg", "frog/steps.py").status == 2


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (
            ("steps.py", "return step.there not", "while 1: pass\n    return step.there not"),
            "steps.py, line 10",
        ),
        (("steps.py", "", "NEXT = 3"), "NEXT has another meaning"),
        (("pond.py", "", "from .rules import NEXT"), "never in a circle"),
        (("rules.py", ".steps import", ".stesp import"), "rules.py, line 5"),
        (("rules.py", "def each_step", "def steps_in"), "near judges a Step, so write each_step"),
        (
            ("rules.py", "Step(here, there))", "Step(here, there), 1)"),
            "each_step must give pairs",
        ),
        (("steps.py", "step.there not in position.sunk", "position.sunk"), "afloat must give True or False"),
        (("pond.py", "Stone, ...], Path(2", "Stone | None, ...], Path(1"), "written like an empty one"),
        (("pond.py", "Path(2, 4)", "Path(4, 2)"), "Hop.path: Path takes the least and the greatest"),
    ],
)
def test_a_mistake_is_named_with_its_file(cli, frog, edit, said):
    outcome = cli("moves", frog(*edit))
    assert (outcome.status, said in outcome.err) == (2, True)


def test_its_export_conforms_and_a_port_with_a_wrong_step_does_not(cli, frog):
    assert cli("export", frog(), "--js", "frog.mjs").status == 0
    assert cli("conform", "--game", frog(), "--strict-rules", "--", "node", "frog.mjs").status == 0
    assert cli("export", frog("rules.py", "hop.path[:made]", "hop.path[:0]"), "--js", "frog.mjs").status == 0
    assert cli("conform", "--game", frog(), "--", "node", "frog.mjs").status == 1


@pytest.mark.parametrize(
    ("most", "offered", "verdicts"),
    [
        (6, "(1, 2, 3)", ("proved", "proved")),
        (10**6, "(1, 2, 3)", ("proved", "proved")),
        (10**6, "(2, 3)", ("refuted", "refuted")),
    ],
)
def test_what_rests_on_actions_to_try_is_decided(cli, edited, most, offered, verdicts):
    folder = edited(
        *("race", "rules.py", "Between(1, 6)]\n", f"Between(1, {most})]\n"),
        *("rules.py", "(position.pips is None)", "(position.pips is None) and is_low(position, action)"),
        *("rules.py", "", f"""
            def is_low(position, action):
                return not isinstance(action, Throw) or action.pips <= (1 if position.turn == "red" else 3)

            def actions_to_try(setting, position):
                return (Run(), Pass(), *tuple(Throw(it) for it in {offered}))
            """),
    )  # fmt: skip
    found = statuses(cli, folder, "candidates-complete", "never-stuck")
    assert tuple(found.values()) == verdicts


CANNOT_RUN = """
    from regelwerk.race.vocabulary import rule

    @rule("house.no-run", on="run")
    def no_run(setting, position, action):
        return False
    """
NOBODY_WINS = "def winner(setting, position):\n    return None"


@pytest.mark.parametrize(
    ("position", "rule"),
    [("0,0,-,- pips=1", CANNOT_RUN), ("0,12,-,- pips=1", NOBODY_WINS)],
    ids=["added", "winner"],
)
def test_house_rules_that_allow_more_in_a_roundabout_way_do_without_actions_to_try(
    cli, edited, position, rule
):
    offered = """
        def actions_to_try(setting, position):
            if GOAL in position.runners:
                return ()
            throws = tuple(Throw(pips) for pips in range(1, 7))
            return (Run(), *throws) if runner(position, position.turn) == 0 else (Pass(), Run(), *throws)
        """
    folder = edited("race", "rules.py", "", offered)
    Path("rule.py").write_text(dedent(rule))
    asked = ("--position", f"runners={position} turn=red", "--house-rules", "rule.py", "--json")
    assert cli("moves", folder, *asked).json["actions"] == ["pass" if rule == CANNOT_RUN else "run"]
    # One place of its answer has a run or a pass, and the pass asks about runs. That is no recursion.
    assert "rests on race.candidates-complete" in cli("prove", folder, "never-faults", "--jobs", 1).out


@pytest.mark.parametrize(
    "hint",
    ["frozenset[Stone] | None", "None | Annotated[tuple[Stone, ...], Path(0, 2)]"],
    ids=["set", "path"],
)
def test_none_and_an_empty_list_are_written_apart(cli, frog, hint):
    folder = frog("pond.py", '"pink"]\n', f'"pink"]\n    last: {hint} = None\n')
    game, texts = regelwerk.load(folder), [f"frog=a sunk=- turn=red last={it}" for it in ("none", "-", "b")]
    assert [game.parse_position(it).last is None for it in texts] == [True, False, False]
    assert [game.format_position(game.parse_position(it)) for it in texts] == texts
    cli("export", folder, "--js", "frog.mjs")
    script = f"""import {{ load }} from "./frog.mjs";
        for (const text of {texts}) console.log(load().formatPosition(load().parsePosition(text)));"""
    ran = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True)
    assert ran.stdout.splitlines() == texts


def test_nothing_is_proved_while_actions_to_try_may_give_what_is_no_action(cli, edited):
    offered = """
        def actions_to_try(setting, position):
            most = 7 if runner(position, "red") == 11 else 6
            return (Run(), Pass(), *tuple(Throw(pips) for pips in range(1, 8) if pips <= most))
        """
    outcome = cli("prove", edited("race", "rules.py", "", offered), "never-faults", "--jobs", 1)
    assert (outcome.status, "actions_to_try must give only actions" in outcome.err) == (2, True)


def test_can_move_is_not_proved_of_too_many_actions_under_changed_rules(cli, edited):
    offered = "def actions_to_try(setting, position):\n    return (Run(), Pass(), Throw(1))"
    folder = edited(
        *("race", "rules.py", "Between(1, 6)]\n", "Between(1, 30_000)]\n", "rules.py", "", offered),
        *("rules.py", "(position.pips is None)", "(position.pips is None) and max((1, *action)) <= 6"),
    )
    outcome = cli("prove", folder, "never-faults", "--without", "exact-throw", "--jobs", 1, "--json")
    (verdict,) = outcome.json["theorems"]
    assert (verdict["status"], "can_move is proved only of 20,000" in verdict["reason"]) == ("unknown", True)
