"""Seeded self-play, and what it measures."""
