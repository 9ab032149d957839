"""The `regelwerk` command: a module to a subcommand, each loaded only when it is asked for."""
