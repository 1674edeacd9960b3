"""What every competition shares: accounts and roles, the write path, the log and jobs."""
