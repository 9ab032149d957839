"""Decides theorems and claims of any game: builds the queries, solves them, and guards the verdicts."""
