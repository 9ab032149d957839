"""The commands that only one game has. Its manifest names them."""
