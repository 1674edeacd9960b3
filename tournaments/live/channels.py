"""Who is listening to what."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field

from tournaments.core.models import Revisions
from tournaments.core.public import Address

from .events import Message
from .pages import Route

Tables = tuple[int, ...] | None  # The sheet ids of the tables that a page reads, or None for all.
ALL = "all"


@dataclass(eq=False, slots=True)
class Listener:
    """One open stream. It holds only the newest event, so a slow phone piles nothing up."""

    channel: "Channel"
    revision: int
    next_event: Message | None = None
    is_closed: bool = False
    _waiter: asyncio.Future[None] | None = None  # A fifth of the size of an `asyncio.Event`.

    async def news(self) -> Message | None:
        """The next event, or None once the stream is closed."""
        while not (self.next_event or self.is_closed):
            self._waiter = asyncio.Future()
            await self._waiter
        news, self.next_event = self.next_event, None
        return None if self.is_closed else news

    def tell(self, news: Message | None) -> None:
        self.next_event = news
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    def tell_if_idle(self, news: Message) -> None:
        """Send something that matters less than whatever is waiting to be sent."""
        self.tell(self.next_event or news)

    def close(self) -> None:
        self.is_closed = True
        self.tell(None)


@dataclass(eq=False, slots=True)
class Channel:
    """Those who have one public page open or, with no address, private pages on the same tables."""

    audience: "Audience"
    address: Address | None
    route: Route | None
    tables: Tables
    listeners: set[Listener] = field(default_factory=set)
    due_since: float | None = None

    @property
    def key(self) -> Address | Tables:
        return self.address or self.tables

    def tell(self, revision: int, news: Message) -> None:
        for listener in self.listeners:
            if listener.revision < revision:
                listener.revision = revision
                listener.tell(news)


class Audience:
    """One competition's channels, found by the tables that they read."""

    def __init__(self, slug: str) -> None:
        self.slug = slug
        self.channels: dict[Address | Tables, Channel] = {}
        self.joined: set[Channel] = set()  # They have a listener whose page may be behind.
        self.revisions = Revisions(0, {})
        self.is_due = False
        self.task: asyncio.Task[None] | None = None
        self._readers: dict[str, set[Channel]] = defaultdict(set)

    def set_tables(self, channel: Channel, tables: Tables) -> None:
        for key in _keys(channel.tables):
            self._readers[key].discard(channel)
        channel.tables = tables
        for key in _keys(tables) if channel.listeners else ():
            self._readers[key].add(channel)

    def affected(self, now: Revisions) -> set[Channel]:
        """Take note of the revisions, and return the channels on which the changes may show."""
        before, self.revisions = self.revisions, now
        if now.general != before.general:
            return set(self.channels.values())
        changed = [table for table, _ in now.tables.items() - before.tables.items()]
        return set().union(*(self._readers[key] for key in changed and [*changed, ALL]))


def _keys(tables: Tables) -> list[str]:
    return [ALL] if tables is None else list(map(str, tables))
