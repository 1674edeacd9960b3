"""Who is listening to what, and telling them when a competition changes."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from .events import Event, event
from .pages import Address, PublicPages
from .versions import Versions
from .views import server_time

POLL_SECONDS = 1
PING_SECONDS = 10
MAIN = re.compile(rb"<main\b.*</main>", re.DOTALL)


@dataclass(eq=False)
class Listener:
    """One open stream. It holds only the newest event, so a slow phone piles nothing up."""

    version: str
    next_event: Event | None = None
    is_closed: bool = False
    bell: asyncio.Event = field(default_factory=asyncio.Event)

    def tell(self, news: Event) -> None:
        self.next_event = news
        self.bell.set()

    def close(self) -> None:
        self.is_closed = True
        self.bell.set()


@dataclass(eq=False)
class Channel:
    """Those who have one public page open or, with no address, any private page."""

    slug: str
    address: Address | None
    listeners: set[Listener] = field(default_factory=set)
    version: str | None = None
    is_due: bool = False
    task: asyncio.Task[None] | None = None


class Hub:
    def __init__(self, versions: Versions, pages: PublicPages) -> None:
        self._versions = versions
        self._pages = pages
        self._channels: dict[tuple[str, Address | None], Channel] = {}
        # The page that a crowd watches must not wait behind hundreds that one phone each has open.
        self._for_crowds = ThreadPoolExecutor(1, "crowds")
        self._for_singles = ThreadPoolExecutor(1, "singles")
        self.streams = 0

    @contextmanager
    def listen(self, slug: str, address: Address | None, version: str) -> Iterator[Listener]:
        """Follow a page that is at `version`, catching up first if that is not the newest."""
        channel = self._channels.setdefault((slug, address), Channel(slug, address))
        listener = Listener(version)
        channel.listeners.add(listener)
        self.streams += 1
        self._wake(channel)
        try:
            yield listener
        finally:
            self.streams -= 1
            channel.listeners.remove(listener)
            if not channel.listeners:
                del self._channels[slug, address]

    def changed(self, slug: str, version: str | None) -> None:
        """Only a hint: what is sent always comes from the database."""
        behind = [c for c in self._channels.values() if c.slug == slug and c.version != version]
        for channel in sorted(behind, key=lambda channel: -len(channel.listeners)):
            self._wake(channel)

    def close(self) -> None:
        for listener in self._listeners():
            listener.close()

    async def poll(self) -> None:
        """The safety net, for what commands write and for when Redis is down."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for slug in {slug for slug, _ in self._channels}:
                self.changed(slug, await self._versions.of(slug))

    async def ping(self) -> None:
        """Sets the phones' clocks, and lets them tell a quiet stream from a dead one."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            news = event(now=server_time())
            for listener in self._listeners():
                listener.tell(listener.next_event or news)

    def _listeners(self) -> Iterator[Listener]:
        for channel in self._channels.values():
            yield from channel.listeners

    def _wake(self, channel: Channel) -> None:
        channel.is_due = True
        if channel.task is None or channel.task.done():
            channel.task = asyncio.create_task(self._keep_up(channel))

    async def _keep_up(self, channel: Channel) -> None:
        """Changes that come faster than a page renders are sent as one."""
        while channel.is_due and channel.listeners:
            channel.is_due = False
            # Whoever joins from here on may have a newer page, and waits for the next round.
            listeners = list(channel.listeners)
            channel.version = version = await self._versions.of(channel.slug)
            if version is None:
                for listener in listeners:
                    listener.close()
            elif behind := [listener for listener in listeners if listener.version != version]:
                await self._publish(channel, version, behind)

    async def _publish(self, channel: Channel, version: str, listeners: list[Listener]) -> None:
        thread = self._for_crowds if len(listeners) > 1 else self._for_singles
        page = channel.address and await self._pages.get(channel.address, version, thread)
        if page and (main := MAIN.search(page.body)):
            version = page.version
            news = event(version=version, main=main[0].decode())
        else:
            news = event(version=version)
        for listener in listeners:
            listener.version = version
            listener.tell(news)
