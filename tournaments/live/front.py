"""The ASGI application: streams and cached public pages here, everything else in Django."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import parse_qsl, quote, unquote

from a2wsgi.asgi_typing import HTTPScope, Receive, Scope, Send
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from tournaments.core import actions

from .gateway import Gateway
from .hub import Hub
from .pages import UNCHANGING, PublicPages, public_address, static_address
from .streams import stream
from .versions import Versions
from .views import EVENT_STREAM
from .wire import header
from .writes import Writes

MAX_STREAMS = 5000
NEWS_PATH = re.compile(r"/live/([-\w]+)/", re.ASCII)


class Front:
    def __init__(self, django: WSGIHandler) -> None:
        self.max_streams = MAX_STREAMS
        writes = Writes()
        self._gateway = Gateway(django, writes)
        self._versions = Versions()
        self._pages = PublicPages(django, writes)
        self._renderers = ThreadPoolExecutor(2, "public")
        self.hub = Hub(self._versions, self._pages)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run(receive, send)
        elif scope["type"] == "http":
            is_answered = scope["method"] == "GET" and (
                await self._stream(scope, receive, send) or await self._public_page(scope, send)
            )
            if not is_answered:
                await self._gateway(scope, receive, send)

    async def _stream(self, scope: HTTPScope, receive: Receive, send: Send) -> bool:
        match = NEWS_PATH.fullmatch(scope["path"])
        if not match or header(scope, b"accept") != EVENT_STREAM:
            return False
        slug = match[1]
        if not await self._versions.of(slug) or self.hub.streams >= self.max_streams:
            return False
        asked = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        path, _, query = asked.get("page", "").partition("?")
        address = public_address(scope, unquote(path), quote(query, safe="%&=+").encode())
        if address and address.slug != slug:
            address = None
        with self.hub.listen(slug, address, asked.get("version", "")) as listener:
            await stream(listener, scope, receive, send)
        return True

    async def _public_page(self, scope: HTTPScope, send: Send) -> bool:
        version: str | None = UNCHANGING
        if address := public_address(scope, scope["path"], scope["query_string"]):
            version = await self._versions.of(address.slug)
        else:
            address = static_address(scope)
        if address is None or version is None:
            return False
        if page := await self._pages.get(address, version, self._renderers):
            await page.send_to(scope, send)
        return page is not None

    async def _run(self, receive: Receive, send: Send) -> None:
        """Listen for changes from start-up to shutdown."""
        loop = asyncio.get_running_loop()

        def pass_on(slug: str, version: str, **_: object) -> None:
            loop.call_soon_threadsafe(self.hub.changed, slug, version)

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
