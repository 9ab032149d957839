"""The conformance runner: puts vectors to a port (an engine under test), and reports on its answers.

It may import the model, the prover, `common`, `coverage` and `suites`.
"""
