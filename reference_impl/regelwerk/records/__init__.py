"""Game records: their text, and the referee that replays them.

It may import `game` and `language`.
"""
