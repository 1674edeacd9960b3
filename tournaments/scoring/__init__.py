"""A table's sheet of deals and its pad, for every kind of competition."""
