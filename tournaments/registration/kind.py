"""What registration needs to know of play, which an app above it supplies."""

from abc import abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING

from tournaments.core.kinds import Kind

if TYPE_CHECKING:
    from .models import Entry, Event


class EventKind(Kind):
    @abstractmethod
    def seated(self, event: "Event") -> Collection[int]:
        """The ids of the entries that have been given a seat in public."""

    @abstractmethod
    def has_left(self, entry: "Entry") -> bool:
        """Whether the player has withdrawn from play, or is disqualified."""

    @abstractmethod
    def is_disqualified(self, entry: "Entry") -> bool: ...
