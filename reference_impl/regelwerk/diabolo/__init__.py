"""The path by which house rules and claims import the vocabulary of Diabolo.

It may import `games.diabolo` and `language`.
"""
