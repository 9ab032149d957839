"""Plants small faults in the rules, and proves that some of them change nothing.

It may import the model, the prover and `coverage`.
"""
