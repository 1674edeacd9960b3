"""The core's models."""

from .accounts import AccountLink, Role, Staff, User
from .competitions import Competition, Desk, new_token
from .history import AuditEntry, RetryKey
from .outbox import Job

__all__ = [
    "AccountLink",
    "AuditEntry",
    "Competition",
    "Desk",
    "Job",
    "RetryKey",
    "Role",
    "Staff",
    "User",
    "new_token",
]
