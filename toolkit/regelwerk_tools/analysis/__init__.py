"""What a reading does to the game. Needs the `analysis` extra."""
