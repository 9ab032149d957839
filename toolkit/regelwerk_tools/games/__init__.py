"""The tools that only one game has. Shared code reaches them through the game's manifest.

They may import every tool but `cli`.
"""
