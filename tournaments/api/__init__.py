"""A read-only JSON API that shows what the public pages show."""
