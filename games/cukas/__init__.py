"""Cūkas, the Latvian Durak."""
