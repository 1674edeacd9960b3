"""What is derived from a season's facts."""
