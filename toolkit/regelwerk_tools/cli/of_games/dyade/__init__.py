"""The commands that only Dyade has."""
