"""Import paths that were released: the OpenSpiel games, and the command that writes the Findings page."""
