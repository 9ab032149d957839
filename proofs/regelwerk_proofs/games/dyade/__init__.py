"""Dyade's unknowns and theorems.

It may import Dyade's rules, `symbolic`, `prover` and `search`.
"""
