"""Diabolo's diagrams, tactics, board report, and hints for vectors."""
