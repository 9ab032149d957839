"""Diabolo's unknowns and theorems."""
