"""Forms for an event, its entries and its money."""
