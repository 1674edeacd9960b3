"""The competition rules as pure functions. Time and randomness are passed in."""
