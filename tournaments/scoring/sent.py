"""What a phone says of an entry, besides its result."""

from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone

EMPTY_SHEET = "start"


@dataclass(frozen=True)
class Sent:
    key: str = ""
    # The sheet's last entry when the author began: its mark, its key, or `EMPTY_SHEET`.
    # Version 1.0.0 and scripts say nothing, and their entries go by their numbers.
    after: str = ""
    deals_shown: int = 0  # How many the author's page had when they saved.
    is_change: bool = False  # Of an entry that may have arrived already, under the same key.
    played_at: datetime = field(default_factory=timezone.now)
