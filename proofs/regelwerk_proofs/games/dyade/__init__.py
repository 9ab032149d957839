"""Dyade's unknowns and theorems."""
