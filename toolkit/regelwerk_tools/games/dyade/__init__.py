"""Dyade's diagrams, tactics, endings, and hints for vectors.

It may import Dyade's rules, and every tool but `cli`.
"""
