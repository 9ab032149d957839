"""The path by which house rules and claims import the vocabulary of Dyade.

It may import `games.dyade` and `language`.
"""
