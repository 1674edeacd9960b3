"""Rendering the public pages that are open, on a thread, and sending them to their streams."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from heapq import nlargest
from typing import NamedTuple

from django.db import close_old_connections
from django.http import Http404, HttpRequest, QueryDict

from tournaments.core.models import Competition
from tournaments.core.pages import enter
from tournaments.core.public import PUBLIC_VIEWS, Address, Page

from .channels import Channel, Sheets
from .events import Event, event
from .writes import Writes

logger = logging.getLogger(__name__)


class Visit(HttpRequest):
    """A request from nobody, which goes straight to its view."""

    def __init__(self, address: Address) -> None:
        super().__init__()
        self.method, self._scheme = "GET", address.scheme
        self.path = self.path_info = address.path
        self.META = {
            "QUERY_STRING": address.query,
            "HTTP_HOST": address.host,
            "HTTP_ACCEPT_LANGUAGE": address.language,
        }
        if address.query:
            self.GET = QueryDict(address.query)

    def _get_scheme(self) -> str:
        return self._scheme


class Rendered(NamedTuple):
    sheets: Sheets
    revision: int
    news: Event | None  # None if every listener has this revision.


class Renderer:
    """Takes the channels that are due a few at a time, those with most listeners first."""

    def __init__(self, at_a_time: int, writes: Writes) -> None:
        self._at_a_time, self._writes = at_a_time, writes
        self._thread = ThreadPoolExecutor(1, "renderer")
        self._task: asyncio.Task[None] | None = None
        self._due: set[Channel] = set()
        self._under_way: list[Channel] = []

    def add(self, channel: Channel) -> None:
        """Changes that come faster than a page renders are sent as one."""
        channel.due_since = channel.due_since or asyncio.get_running_loop().time()
        self._due.add(channel)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())

    @property
    def waiting(self) -> set[Channel]:
        return {*self._due, *self._under_way}

    async def _work(self) -> None:
        while self._due:
            taken = nlargest(self._at_a_time, self._due, key=lambda each: len(each.listeners))
            self._due.difference_update(taken)
            self._under_way = [channel for channel in taken if channel.listeners]
            oldest = {c: min(each.revision for each in c.listeners) for c in self._under_way}
            done = await asyncio.wrap_future(self._thread.submit(self._render_all, oldest))
            self._under_way = []
            for channel, rendered in done.items():
                self._deliver(channel, rendered)

    def _deliver(self, channel: Channel, rendered: Rendered | None) -> None:
        channel.due_since = None
        revisions = channel.audience.revisions
        if rendered is None:  # The page asks for itself, and gets Django's own answer.
            rendered = Rendered(None, revisions.of(None), event(version=str(revisions.of(None))))
        if rendered.news:
            channel.tell(rendered.revision, rendered.news)
        if rendered.sheets != channel.sheets:
            channel.audience.file(channel, rendered.sheets)
        # It may have missed a change, of a table that it was not known to read.
        if revisions.of(rendered.sheets) > rendered.revision or channel in self._due:
            self.add(channel)

    def _render_all(self, oldest: dict[Channel, int]) -> dict[Channel, Rendered | None]:
        close_old_connections()
        find = cache(lambda model, slug: model.objects.filter(slug=slug).first())
        done: dict[Channel, Rendered | None] = dict.fromkeys(oldest)
        for channel, revision in oldest.items():
            self._writes.give_way()
            try:
                done[channel] = _render(channel, revision, find)
            except Http404:
                pass
            except Exception:
                logger.exception("An open page could not be rendered")
        return done


def _render(
    channel: Channel, oldest: int, find: Callable[[type[Competition], str], Competition | None]
) -> Rendered | None:
    address, match = channel.address, channel.match
    if address is None or match is None:
        return None
    public, arguments = PUBLIC_VIEWS[match.func], dict(match.kwargs)
    competition = find(public.model, arguments.pop("slug"))
    if competition is None:
        return None
    request = Visit(address)
    enter(request, competition, is_public=True)
    page = public.answer(request, address, competition, arguments)
    if not isinstance(page, Page) or (start := page.body.find(b"<main")) < 0:
        return None
    main = page.body[start : page.body.rindex(b"</main>") + len("</main>")].decode()
    news = event(version=str(page.revision), main=main) if page.revision > oldest else None
    return Rendered(page.sheets, page.revision, news)
