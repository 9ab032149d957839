"""What every tool needs: the cache, outputs, progress, and diagrams for the terminal.

It may import the model, and no tool.
"""
