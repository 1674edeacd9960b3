"""What registration needs to know of play, which an app above it supplies."""

from abc import abstractmethod
from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar

from tournaments.core.kinds import Kind

if TYPE_CHECKING:
    from .models import Entry, Event


class EventKind(Kind):
    ticket_page: ClassVar[str]  # The name of the address that is a player's private link.

    @abstractmethod
    def merge(self, entry: "Entry", double: "Entry") -> None:
        """Give an entry what play knows of its double, who has had no seat."""

    @abstractmethod
    def copy_hall(self, event: "Event", again: "Event") -> None:
        """Give the next tournament what holds for the hall, whoever plays."""

    @abstractmethod
    def seated(self, event: "Event") -> Collection[int]:
        """The ids of the entries that have been given a seat in public."""

    @abstractmethod
    def has_left(self, entry: "Entry") -> bool:
        """Whether the player has withdrawn from play, or is disqualified."""

    @abstractmethod
    def disqualified(self, event: "Event") -> Collection[int]:
        """The ids of the entries that are disqualified."""

    @abstractmethod
    def has_withdrawn(self, entry: "Entry") -> bool: ...

    @abstractmethod
    def finalists(self, event: "Event") -> Collection[int]:
        """The ids of the entries that have a seat in the final."""
