"""Checking and replaying recorded deals."""
