"""Dyade's diagrams, tactics, endings, and hints for vectors."""
