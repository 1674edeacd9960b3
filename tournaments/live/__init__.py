"""Open pages that follow a competition, and the server in front of Django that feeds them."""
