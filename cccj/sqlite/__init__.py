"""The database engine of a laptop. Django looks for it in `base`."""
