"""The rules of our own games, a package to a game.

They may import `game` and `language`. Shared code reaches them only through their manifests.
"""
