"""Connect Four, Kalah and Othello, in ordinary Python, against OpenSpiel's."""

import sys

import pytest

from regelwerk.shipped import ROOT

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"
# How many games of 1, 2, 3 and more actions OpenSpiel has.
COUNTS = {
    "connect-four": (7, 49, 343, 2401, 16807, 117649),
    "kalah": (6, 35, 185, 942, 4690, 23233, 114430),
    "othello": (4, 12, 56, 244, 1396, 8200, 55092),
}


@pytest.mark.parametrize("game", COUNTS)
@pytest.mark.parametrize("most", [5000, pytest.param(200_000, marks=pytest.mark.long)])
def test_perft_gives_openspiels_counts(cli, game, most):
    counts = [it for it in COUNTS[game] if it <= most]
    assert [int(cli("perft", EXAMPLES / game, depth + 1).out) for depth in range(len(counts))] == counts


@pytest.mark.parametrize("game", COUNTS)
@pytest.mark.long
def test_openspiel_conforms(cli, game):
    port = (sys.executable, EXAMPLES / game / "openspiel_port.py")
    said = cli("conform", "--game", EXAMPLES / game, "--json", "--", *port).json
    assert (said["conforms"], said["failed"]) == (True, 0)
