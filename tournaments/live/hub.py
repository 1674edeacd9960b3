"""Telling open pages of a change. The work follows the tables that have changed."""

import asyncio
from itertools import islice

from tournaments.core.public import Address

from .channels import Audience, Channel, Listener, Tables
from .events import event
from .pages import public_route
from .rendering import PageRenderer
from .revisions import RevisionReader
from .views import server_time
from .writes import Writes

POLL_SECONDS = 1
PING_SECONDS = 10
PATIENCE_SECONDS = 0.5
PAGES_AT_A_TIME = 200


class Hub:
    def __init__(self, revisions: RevisionReader, writes: Writes) -> None:
        self._revisions = revisions
        self._audiences: dict[str, Audience] = {}
        # Pages of the whole hall are few and slow, and players' own are many and quick.
        self._of_the_hall = PageRenderer(
            lambda due: [max(due, key=lambda c: len(c.listeners))], writes
        )
        self._of_a_table = PageRenderer(lambda due: list(islice(due, PAGES_AT_A_TIME)), writes)
        self.streams = 0

    def join(self, slug: str, address: Address, tables: Tables, revision: int) -> Listener:
        """Follow a page that is at `revision`, catching up first if that is not the newest.

        A public page is sent whole. Any other is sent the revision of the `tables` that it names.
        """
        audience = self._audiences.setdefault(slug, Audience(slug))
        route = public_route(address.path)
        if route and route.slug == slug:
            channel = Channel(audience, address, route, ())
        else:
            channel = Channel(audience, None, None, tables)
        channel = audience.channels.setdefault(channel.key, channel)
        listener = Listener(channel, revision)
        channel.listeners.add(listener)
        audience.set_tables(channel, channel.tables)
        audience.joined.add(channel)
        self.streams += 1
        self.changed(slug)
        return listener

    def leave(self, listener: Listener) -> None:
        channel, audience = listener.channel, listener.channel.audience
        self.streams -= 1
        channel.listeners.remove(listener)
        if not channel.listeners:
            audience.set_tables(audience.channels.pop(channel.key), ())
        if not audience.channels:
            del self._audiences[audience.slug]

    def changed(self, slug: str) -> None:
        """Only a hint: what is sent always comes from the database."""
        if audience := self._audiences.get(slug):
            audience.is_due = True
            if audience.task is None or audience.task.done():
                audience.task = asyncio.create_task(self._keep_up(audience))

    def close(self) -> None:
        for audience in self._audiences.values():
            _close(audience)

    async def poll(self) -> None:
        """The safety net, for what commands write and for when Redis is down."""
        while True:
            await asyncio.sleep(POLL_SECONDS)
            for slug in self._audiences:
                self.changed(slug)
            self._warn_those_who_wait()

    async def ping(self) -> None:
        """Sets the phones' clocks, and lets them tell a quiet stream from a dead one."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            news = event(now=server_time())
            for audience in self._audiences.values():
                for channel in audience.channels.values():
                    for listener in channel.listeners:
                        listener.tell_if_idle(news)

    async def _keep_up(self, audience: Audience) -> None:
        while audience.is_due:
            audience.is_due = False
            joined, audience.joined = audience.joined, set()
            revisions = await self._revisions.of(audience.slug)
            if revisions is None:
                _close(audience)
                return
            for channel in joined | audience.affected(revisions):
                if channel.address is None:
                    revision = revisions.of(channel.tables)
                    channel.tell(revision, event(version=str(revision)))
                elif channel.tables is None:
                    self._of_the_hall.add(channel)
                else:
                    self._of_a_table.add(channel)

    def _warn_those_who_wait(self) -> None:
        news, now = event(behind=True), asyncio.get_running_loop().time()
        for channel in self._of_the_hall.waiting | self._of_a_table.waiting:
            if channel.due_since and now - channel.due_since > PATIENCE_SECONDS:
                revision = channel.audience.revisions.of(channel.tables)
                for listener in channel.listeners:
                    if listener.revision < revision:
                        listener.tell_if_idle(news)


def _close(audience: Audience) -> None:
    for channel in audience.channels.values():
        for listener in channel.listeners:
            listener.close()
