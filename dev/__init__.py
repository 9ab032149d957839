"""Tools for those who work on regelwerk. They run in a clone, and are not in the wheel."""
