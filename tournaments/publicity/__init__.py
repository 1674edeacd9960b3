"""What an event shows the world: its texts, pictures and sponsors, and its next edition."""
