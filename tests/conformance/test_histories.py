"""Ports that cannot load a position, played here by our own engine."""

import sys

import pytest

from regelwerk.shipped import ROOT

pytestmark = pytest.mark.slow

ENGINE = ("--json", "--", sys.executable, "-m", "regelwerk_tools", "engine", "--no-positions")


def test_a_right_port_passes_on_every_board_with_any_readings(cli, tmp_path):
    said = cli("conform", "--all-readings", "--explore", 25, "--junit", tmp_path / "out.xml", *ENGINE).json
    assert [said[key] for key in ("failed", "passed", "skipped", "differences")] == [0, 50, 0, []]
    assert set(said["unreached"]) == {"dyade", "diabolo"}


@pytest.mark.parametrize(
    ("game", "fault", "key", "longest"),
    [
        ("dyade", "--reading=gold-supply=none", "missing", 14),
        ("diabolo", "--without=diabolo.barrier", "extra", 14),
    ],
)
def test_a_difference_is_shrunk_to_a_game_that_shows_it(cli, tmp_path, game, fault, key, longest):
    port = ENGINE
    if game == "dyade":  # it ignores the readings that it is sent
        (tmp_path / "port.sh").write_text('sed -u \'s/"readings": {[^}]*}/"readings": {}/\' | "$@"')
        port = (*ENGINE[:2], "sh", tmp_path / "port.sh", *ENGINE[2:])
    board = ("--board", "mini") * (game == "diabolo")
    outcome = cli("conform", "--game", game, *board, *port, fault)
    first = outcome.json["differences"][0]
    assert outcome.status == 1
    assert len(first["history"]) <= longest
    seating = ("--players", first["players"], "--first", first["first"]) * (game == "diabolo")
    legal = cli("moves", game, *board, *seating, *first["history"], "--json").json["actions"]
    assert (first[key][0] in legal) == (key == "missing")


def test_a_port_that_knows_no_draw_is_found_out(cli, edited):
    port = edited("noughts", "rules.py", "== len(PLACES)", "> len(PLACES)")
    first = cli("conform", "--game", ROOT / "examples/noughts", *ENGINE, "--game", port).json["differences"][
        0
    ]
    assert (first["rule"], len(first["history"]), first["got"]) == ("noughts.end", 9, "no winner")


def test_rules_that_no_game_reached_are_named(cli):
    said = cli("conform", "--game", "dyade", "--reading", "gold-supply=none", "--explore", 1, *ENGINE).json
    assert "dyade.direction" in said["unreached"]["dyade"]
    assert "dyade.chain" not in said["unreached"]["dyade"]


def test_an_option_about_vectors_is_refused(cli):
    outcome = cli("conform", "--identify", *ENGINE)
    assert (outcome.status, "--identify needs a port that can load a position" in outcome.err) == (2, True)
