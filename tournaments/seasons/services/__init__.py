"""Everything that changes a season."""
