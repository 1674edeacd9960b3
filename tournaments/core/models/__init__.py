"""The core's models."""

from .accounts import AccountLink, Staff, User
from .clubs import CLUB_PAGES, Club
from .competitions import KINDS, Competition, Desk, Revisions, Role, Scope, new_token
from .history import LOG_WORDING, AuditEntry, RetryKey
from .outbox import Job

__all__ = [
    "CLUB_PAGES",
    "KINDS",
    "LOG_WORDING",
    "AccountLink",
    "AuditEntry",
    "Club",
    "Competition",
    "Desk",
    "Job",
    "RetryKey",
    "Revisions",
    "Role",
    "Scope",
    "Staff",
    "User",
    "new_token",
]
