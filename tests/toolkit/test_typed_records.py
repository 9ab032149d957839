"""Records as people type them mean the same to `check` and to the playground, or get their line named."""

import json
import re
import subprocess

import pytest

from regelwerk import MalformedText
from regelwerk.shipped import ROOT
from regelwerk.text import parse_toml, unknown

DYADE, DIABOLO = "game: dyade\n1. e3-e5 h9-f7\n", "game: diabolo\nput:b1\n"
WON = "game: dyade\nposition: silver=c3d4 black=e4d5\nc3-e5\n"
SETTINGS_OF_DYADE = [
    *(
        "readings direction=no-retreat",
        "Lesarten: direction=no-retreat",
        "direction = no-retreat",
        "no-retreat",
    ),
    *(
        "Played with no retreat: direction no-retreat",
        "gold supply once",
        '[Variant "mine"]',
        '[Readings "arrival=foot"]',
    ),
    *(
        "position silver=a1b2 black=g10h11",
        "Stellung silver=a1b2",
        "format 2",
        "Regeln: unsere",
        "redings: x",
    ),
]
SETTINGS_OF_DIABOLO = [
    *(
        "board = mini",
        "board mini",
        "Board - moat",
        "Brett: mini",
        "BRETT\tmini",
        "mini",
        "On the mini board",
    ),
    *("board my.toml", '[Board "mini"]', "players 3", "Spieler = 4", "3 players", "Zu dritt", "first orange"),
    *("Orange beginnt", "straight", "turning: straight", "red=a1 orange=a7"),
]
TITLES = [
    *("a3-c5 opening, Friday", "Round 2: the final", "Friday: Anna against Ben", "First game of the evening"),
    *("Board meeting", "Players of the Friday club", "Spiel 3", "Once more, with any luck", "Dyade at Oma's"),
]
NOTES = [
    "date: 2026-01-02",
    "Ort: Ulm",
    '[Event "Club night"]',
    "Silver: Anna",
    "Schwarz: Ben",
    "players: Anna, Ben",
]

# Each record with its error's line; or with its number of actions, its titles' lines, and how many warnings.
CASES = {
    **{f"{line}\n{DYADE}": 1 for line in SETTINGS_OF_DYADE},
    **{f"Friday\n{line}\n{DIABOLO}": 2 for line in SETTINGS_OF_DIABOLO},
    **{f"{line}\n{DYADE}": (2, [1], 0) for line in TITLES},
    **{f"{line}\n{DYADE}": (2, [], 0) for line in NOTES},
    **{DYADE.replace("\n", f"\n{line}\n", 1): (2, [], 0) for line in NOTES},
    f"Mini evening\nboard: mini\n{DIABOLO}": (1, [1], 0),
    f"No-retreat cup\nreadings: direction=no-retreat\n{DYADE}": (2, [1], 0),
    f"players: Anna, Ben und Carl\nfirst: blue\n{DIABOLO}": (1, [], 0),
    f"players: red, blue\n{DIABOLO}": 1,
    f"blue: Ben\n{DIABOLO}": (1, [], 1),
    "game: dyade\nboard mini\ne3-e5": 2,
    "e3-e5 h9-f7\ngame: dyade": None,
    "game: dyade\n1. e3-e5+ h9-f7 2. f4-d6": 2,
    "game: dyade\n1. e3-e5 + h9-f8": 2,
    "game: dyade\nposition: silver=a1b2G black=g10h11\na1-c3+ b2-d4": (1, [], 0),
    f"{DYADE}\nSecond game\n{DYADE}": 5,
    **{f"result: {said}\n{WON}": (1, [], 0) for said in ("1-0", "Silver wins", "Silber", "Black resigns")},
    **{f"result: {said}\n{WON}": (1, [], 1) for said in ("0-1", "black", "Remis", "1/2-1/2", "great fun")},
    f"silver: Anna\nwinner: Anna\n{WON}": (1, [], 0),
    f"{WON}Ergebnis: 0:1\n": (1, [], 1),
    f"result: 1-0\n{DYADE}": (2, [], 1),
    f"result: *\n{DYADE}": (2, [], 0),
}
IN_JAVASCRIPT = """
import { readRecord } from "./toolkit/javascript/index.mjs";
const read = (text) => {
  try {
    const { actions, titles, doubts, refused } = readRecord(text);
    return refused ?? [actions.length, titles.map((it) => it.line), doubts.length];
  } catch (error) {
    return error.message;
  }
};
console.log(JSON.stringify(JSON.parse(process.argv[1]).map(read)));
"""


@pytest.fixture(scope="module")
def in_javascript():
    command = ["node", "--input-type=module", "-e", IN_JAVASCRIPT, json.dumps([*CASES])]
    return dict(zip(CASES, json.loads(subprocess.check_output(command, cwd=ROOT)), strict=True))


@pytest.mark.xdist_group("typed records")
@pytest.mark.parametrize("text", CASES)
def test_a_record_is_understood_or_refused_with_its_line(cli, tmp_path, in_javascript, text):
    (tmp_path / "record.txt").write_text(text, "utf-8")
    outcome, expected = cli("check", tmp_path / "record.txt", "--json"), CASES[text]
    if isinstance(expected, tuple):
        said = outcome.json
        assert outcome.status == 0, said
        titles = [int(it) for it in re.findall(r"line (\d+) is taken as a title", outcome.err)]
        assert (said["played"], titles, len(said["warnings"])) == expected
        assert in_javascript[text] == [*expected]
    else:
        assert outcome.status == 2
        for message in (outcome.err, in_javascript[text]):
            assert re.search(f"line {expected}:" if expected else "header", message)


def test_titles_and_a_wrong_result_are_told(cli, tmp_path):
    (tmp_path / "record.txt").write_text(f"Friday\nresult: black\n{WON}")
    status, out, err = cli("check", tmp_path / "record.txt")
    assert (status, out.splitlines()[0]) == (0, "Legal: 1 action.")
    assert err.splitlines() == [
        "note: line 1 is taken as a title: 'Friday'",
        "warning: Line 2 says 'black', but Silver has won.",
    ]


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("date", None),
        ("has_won", None),
        ("quiet_plies", None),
        ("red", None),
        ("gmae", "game"),
        ("barier", "x.barrier"),
    ],
)
def test_a_name_is_offered_only_when_it_is_near(typed, hint):
    message = unknown("name", typed, ["game", "distance", "file", "free", "x.barrier", *"abcdefgh"])
    assert re.findall("did you mean '(.*)'", message) == [hint] * bool(hint)


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}", "[[{}]]"])
@pytest.mark.parametrize("part", ["a", '"a"', " 'a.b' "])
def test_a_deep_key_is_refused_before_it_is_parsed(form, part):
    assert parse_toml(form.format(".".join([part] * 16)))
    with pytest.raises(MalformedText, match="line 2: a key may have at most 16 parts"):
        parse_toml("y = \"it's\" # don't\n" + form.format(".".join([part] * 40_000)))


def test_dots_in_text_are_no_key():
    dots = ".".join("a" * 99)
    assert parse_toml(
        f"# {dots}\na = '{dots}'\nb = \"\"\"\n{dots}\"\"\"\nc = '''\n{dots}'''"
    ) == dict.fromkeys("abc", dots)
