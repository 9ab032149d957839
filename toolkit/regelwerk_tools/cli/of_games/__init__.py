"""The commands that only one game has. Its manifest names them.

They may import `cli`, and their game's code.
"""
