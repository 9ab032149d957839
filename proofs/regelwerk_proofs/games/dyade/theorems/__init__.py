"""What is proved of Dyade, a module to a topic.

It may import Dyade's rules, `symbolic`, `prover` and `search`.
"""
