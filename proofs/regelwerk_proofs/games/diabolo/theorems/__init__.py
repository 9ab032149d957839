"""What is proved of Diabolo, a module to a topic.

It may import Diabolo's rules, `symbolic`, `prover` and `search`.
"""
