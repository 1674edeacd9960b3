"""A club across the years: its pages, honours, records and ratings."""
