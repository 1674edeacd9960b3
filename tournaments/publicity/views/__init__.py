"""Pages, in a module for each audience."""
