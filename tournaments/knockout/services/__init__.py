"""Every action that changes a Cūkas event's day."""
