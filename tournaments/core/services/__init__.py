"""Actions on accounts, and on any competition and its people."""
