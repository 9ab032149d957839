"""Importing this registers each installed game that has an encoding with OpenSpiel, as `regelwerk_NAME`."""

from regelwerk_tools.openspiel.game import register

register()
