"""The ASGI application: streams and cached public pages here, everything else in Django."""

import asyncio
import re
from urllib.parse import parse_qsl, quote, unquote

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from tournaments.core import actions
from tournaments.core.public import Address

from .channels import Listener, Tables
from .gateway import Gateway
from .hub import Hub
from .pages import ReadyPages, address_in
from .revisions import RevisionReader
from .streams import stream
from .views import EVENT_STREAM, numbers_in, tables_in
from .wire import header
from .writes import Writes

MAX_STREAMS = 5000
NEWS_PATH = re.compile(r"/live/([-\w]+)/", re.ASCII)


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self.max_streams = MAX_STREAMS
        writes = Writes()
        self._gateway = Gateway(django, writes)
        self._revisions = RevisionReader()
        self._pages = ReadyPages(django, self._revisions, writes)
        self.hub = Hub(self._revisions, writes)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run(receive, send)
        elif scope["type"] == "http":
            is_get = scope["method"] == "GET"
            if is_get and (listener := await self._join(scope)):
                try:
                    await stream(listener, scope, receive, send)
                finally:
                    self.hub.leave(listener)
            elif not (is_get and await self._pages.send(scope, send)):
                await self._gateway(scope, receive, send)

    async def _join(self, scope: HTTPScope) -> Listener | None:
        """None unless the request asks for a stream, and there is room for it."""
        match = NEWS_PATH.fullmatch(scope["path"])
        if not match or header(scope, b"accept") != EVENT_STREAM:
            return None
        if not await self._revisions.of(match[1]) or self.hub.streams >= self.max_streams:
            return None
        return self.hub.join(match[1], *_subscription(scope))

    async def _run(self, receive: Receive, send: Send) -> None:
        """Listen for changes from start-up to shutdown."""
        loop = asyncio.get_running_loop()

        def pass_on(slug: str, **_: object) -> None:
            loop.call_soon_threadsafe(self.hub.changed, slug)

        await receive()
        actions.changed.connect(pass_on)
        tasks = [loop.create_task(self.hub.poll()), loop.create_task(self.hub.ping())]
        if settings.REDIS_URL:
            from .relay import subscribe  # A laptop is spared the import of Redis.

            tasks.append(loop.create_task(subscribe(self.hub.changed)))
        await send({"type": "lifespan.startup.complete"})
        await receive()
        actions.changed.disconnect(pass_on)
        for task in tasks:
            task.cancel()
        await send({"type": "lifespan.shutdown.complete"})


def _subscription(scope: HTTPScope) -> tuple[Address, Tables, int]:
    """The page that a stream is for, the tables that it reads, and the revision that it has."""
    asked = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    path, _, query = asked.get("page", "").partition("?")
    revision, *_others = numbers_in(asked.get("version", "")) or (0,)
    return address_in(scope, unquote(path), quote(query, safe="%&=+")), tables_in(asked), revision
