"""The `regelwerk` command: a module to a subcommand, each loaded only when it is asked for.

It may import every tool. Only it imports Click and Rich, and only it prints.
"""
