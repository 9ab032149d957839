"""Runs the prover, for `prove` and `compare`.

It may import `regelwerk_proofs`, `common`, `diagrams` and `mutation`.
"""
