"""Backups: one file with every competition and account, and automatic snapshots."""
