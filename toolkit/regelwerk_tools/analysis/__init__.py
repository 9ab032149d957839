"""The path by which users import the OpenSpiel games."""
