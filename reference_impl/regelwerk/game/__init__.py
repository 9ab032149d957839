"""Makes a `Game` from a folder, an edition and house rules.

It may import `language`, and names no game.
"""
