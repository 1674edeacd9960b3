"""A club's season: members, timbes, games and standings."""
