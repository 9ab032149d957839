"""Diabolo's diagrams, tactics, board report, and hints for vectors.

It may import Diabolo's rules, and every tool but `cli`.
"""
