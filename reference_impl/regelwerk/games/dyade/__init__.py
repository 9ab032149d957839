"""Dyade: two sides, and pieces of two feet on a chain.

It may import `game` and `language`.
"""
