"""The pages of a Cūkas event, by audience."""
