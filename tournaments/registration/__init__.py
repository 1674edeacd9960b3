"""An event's entries, desks, cash and door."""
