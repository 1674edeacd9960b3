"""Sending a competition away, and receiving one."""
