"""What is derived from all of a club's years."""
