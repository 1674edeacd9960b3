"""Cors, the Catalan club's Hearts."""
