"""The forms of a season."""
