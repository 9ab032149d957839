"""The path by which users import the OpenSpiel games.

It may import `openspiel`.
"""
