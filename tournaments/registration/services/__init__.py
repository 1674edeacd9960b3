"""Every action that changes an event's settings, entries or cash."""
