"""Rendering the public pages that are open, on a thread, and sending them to their streams."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from django.db import close_old_connections
from django.http import Http404, HttpRequest, QueryDict

from tournaments.core.context import CONTEXT, activate_locale
from tournaments.core.models import Competition
from tournaments.core.public import Address, Page

from .channels import Channel, Tables
from .events import Message, event
from .pages import Route
from .writes import Writes

logger = logging.getLogger(__name__)


class AnonymousRequest(HttpRequest):
    """A request from nobody, which goes straight to its view."""

    method = "GET"
    GET = QueryDict()
    COOKIES = {}

    # It skips `HttpRequest.__init__`, which would add a tenth to the time of a player's page.
    def __init__(self, address: Address, competition: Competition) -> None:
        self.path = self.path_info = address.path
        self._scheme = address.scheme
        self.META = {
            "QUERY_STRING": address.query,
            "HTTP_HOST": address.host,
            CONTEXT: {"competition": competition, "is_public": True},
        }
        if address.query:
            self.GET = QueryDict(address.query)

    def _get_scheme(self) -> str:
        return self._scheme


class Rendered(NamedTuple):
    tables: Tables
    revision: int
    news: Message | None  # None if every listener has this revision.


class PageRenderer:
    """Takes the channels that are due, as many at a time as `choose` picks."""

    def __init__(self, choose: Callable[[set[Channel]], list[Channel]], writes: Writes) -> None:
        self._choose, self._writes = choose, writes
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
            taken = self._choose(self._due)
            self._due.difference_update(taken)
            self._under_way = [channel for channel in taken if channel.listeners]
            oldest = {c: min(each.revision for each in c.listeners) for c in self._under_way}
            done = await asyncio.wrap_future(self._thread.submit(self._render_all, oldest))
            self._under_way = []
            for channel, rendered in done.items():
                self._deliver(channel, rendered)
            await asyncio.sleep(0)  # Sending and rendering at once would slow both.

    def _deliver(self, channel: Channel, rendered: Rendered | None) -> None:
        channel.due_since = None
        revisions = channel.audience.revisions
        if rendered is None:  # The page asks for itself, and gets Django's own answer.
            rendered = Rendered(None, revisions.of(None), event(version=str(revisions.of(None))))
        if rendered.news:
            channel.tell(rendered.revision, rendered.news)
        if rendered.tables != channel.tables:
            channel.audience.set_tables(channel, rendered.tables)
        # It may have missed a change, of a table that it was not known to read.
        if revisions.of(rendered.tables) > rendered.revision or channel in self._due:
            self.add(channel)

    def _render_all(self, oldest: dict[Channel, int]) -> dict[Channel, Rendered | None]:
        close_old_connections()
        alike = defaultdict(list)
        for channel in oldest:
            if (address := channel.address) and (route := channel.route):
                alike[route.public.model, route.slug, address.language].append(
                    (channel, address, route)
                )
        done: dict[Channel, Rendered | None] = dict.fromkeys(oldest)
        for (model, slug, language), channels in alike.items():
            with _logging_faults():
                competition = model._default_manager.get(slug=slug)
                activate_locale(competition, language)
                for channel, address, route in channels:
                    self._writes.wait_for_them()
                    with _logging_faults():
                        done[channel] = _render(competition, address, route, oldest[channel])
        close_old_connections()  # One that only reads, on a full disk, must not stay open.
        return done


def _render(
    competition: Competition, address: Address, route: Route, oldest: int
) -> Rendered | None:
    page = route.public.answer(
        AnonymousRequest(address, competition), address, competition, route.arguments
    )
    if not isinstance(page, Page) or (start := page.body.find(b"<main")) < 0:
        return None
    main = page.body[start : page.body.rindex(b"</main>") + len("</main>")].decode()
    news = event(version=str(page.revision), main=main) if page.revision > oldest else None
    return Rendered(page.tables, page.revision, news)


@contextmanager
def _logging_faults() -> Iterator[None]:
    """One page's fault must not stop the others."""
    try:
        yield
    except (Http404, Competition.DoesNotExist):
        pass
    except Exception:
        logger.exception("An open page could not be rendered")
