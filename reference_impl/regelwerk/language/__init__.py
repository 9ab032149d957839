"""The language of rules: its words, its types with bounds, and the check that a file keeps to it.

It imports only the loose modules of `regelwerk`.
"""
