"""Any game as an OpenSpiel game. Needs the `analysis` extra."""
