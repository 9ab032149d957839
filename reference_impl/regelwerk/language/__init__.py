"""The language of rules: its words and types, the front end that checks a file, and the core.

It imports only the loose modules of `regelwerk`.
"""
