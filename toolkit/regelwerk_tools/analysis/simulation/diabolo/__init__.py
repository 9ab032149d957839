"""How the players judge Diabolo, and what is counted in a game of it."""

from regelwerk_tools.analysis.simulation.diabolo.tactics import DiaboloTactics
from regelwerk_tools.analysis.simulation.diabolo.tally import DiaboloTally, measures

__all__ = ["HEADLINES", "TACTICS", "TALLY", "measures"]

TACTICS, TALLY = DiaboloTactics, DiaboloTally
HEADLINES = ("captures", "lost_throws", "barriers_taken")
