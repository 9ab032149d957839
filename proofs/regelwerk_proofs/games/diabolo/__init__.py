"""Diabolo's unknowns and theorems.

It may import Diabolo's rules, `symbolic`, `prover` and `search`.
"""
