"""A stage's clock (T3), computed from stored times."""

from dataclasses import dataclass
from datetime import datetime, timedelta


@dataclass(frozen=True)
class Clock:
    length: timedelta
    started_at: datetime | None = None
    pauses: tuple[tuple[datetime, datetime | None], ...] = ()

    @property
    def is_paused(self) -> bool:
        return any(ended is None for _, ended in self.pauses)

    @property
    def ends_at(self) -> datetime | None:
        """When time is up, or None while the clock stands."""
        if self.started_at is None or self.is_paused:
            return None
        return self.started_at + self.left(self.started_at)

    def left(self, now: datetime) -> timedelta:
        """The time still to play: negative once it is up."""
        if self.started_at is None:
            return self.length
        paused = sum(((ended or now) - began for began, ended in self.pauses), timedelta())
        return self.length - (now - self.started_at - paused)
