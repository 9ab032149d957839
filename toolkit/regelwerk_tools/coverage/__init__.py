"""Which branches of the rules an action takes, and play that is steered toward those not yet taken.

It may import the model.
"""
