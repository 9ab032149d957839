"""The conformance runner: puts vectors to a port (an engine under test), and reports on its answers."""
