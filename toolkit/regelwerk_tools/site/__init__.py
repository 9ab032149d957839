"""The published rules: a static site, generated from `spec/`, the model and runs of the prover.

It may import every tool but `cli`.
"""
