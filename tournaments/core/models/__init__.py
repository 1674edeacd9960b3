"""The core's models."""

from .accounts import AccountLink, Staff, User
from .competitions import KINDS, Competition, Desk, Revisions, Role, new_token
from .history import LOG_WORDING, AuditEntry, RetryKey
from .outbox import Job

__all__ = [
    "KINDS",
    "LOG_WORDING",
    "AccountLink",
    "AuditEntry",
    "Competition",
    "Desk",
    "Job",
    "RetryKey",
    "Revisions",
    "Role",
    "Staff",
    "User",
    "new_token",
]
