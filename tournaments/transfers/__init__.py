"""Carrying one competition to another site and back, in a file."""
