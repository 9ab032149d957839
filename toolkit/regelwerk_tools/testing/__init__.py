"""Tests a game's own rules: by its scenarios, and by games that Hypothesis plays."""
