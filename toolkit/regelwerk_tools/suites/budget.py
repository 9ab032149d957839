"""How much work goes into a suite."""

import time
from collections.abc import Callable
from typing import NamedTuple


class Budget(NamedTuple):
    """The counts decide, so that a suite is the same on any machine, unless the `seconds` run out first.

    They are processor time, which a busy machine does not use up.
    """

    # Positions from steered play, and positions that are changed a little. Whole games get twice the plies.
    plies: int = 5000
    changes: int = 3000
    # How many positions a fault is tried in at last, and how many faults the solver is asked about.
    cases: int = 2500
    queries: int = 300
    seconds: float = 75

    def clock(self) -> Callable[[float], float]:
        """Starts the time. Gives a function from a share of the seconds to the moment when it is spent."""
        began = time.process_time()
        return lambda share: began + share * self.seconds


USUAL = Budget()
