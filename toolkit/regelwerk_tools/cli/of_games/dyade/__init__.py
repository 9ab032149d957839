"""The commands that only Dyade has.

They may import `cli`, and Dyade's code.
"""
