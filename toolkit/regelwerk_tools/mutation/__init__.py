"""Measures the vectors by planting faults in the model. Run it with `python -m regelwerk_tools.mutation`.

It may import the model, the prover, `common`, `conformance`, `faults`, `suites` and `testing`.
"""
