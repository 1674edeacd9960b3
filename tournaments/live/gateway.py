"""Hands requests to Django's threads, once they have arrived in full."""

import asyncio
from typing import cast
from urllib.parse import quote

from a2wsgi import WSGIMiddleware
from a2wsgi.asgi_typing import HTTPScope, Receive, ReceiveEvent, Send
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.http import escape_leading_slashes

from .wire import language_of, respond
from .writes import Writes

STALL_SECONDS = 60
THREADS = 4


class TooLarge(Exception):
    """A request's body is over the limit."""


class Gateway:
    def __init__(self, django: WSGIHandler, writes: Writes) -> None:
        self._writes = writes
        # Writes have threads of their own, so a deal never queues behind a hall's page loads.
        self._readers = WSGIMiddleware(cast(WSGIApp, django), workers=THREADS)
        self._writers = WSGIMiddleware(cast(WSGIApp, django), workers=THREADS)

    async def __call__(self, scope: HTTPScope, receive: Receive, send: Send) -> None:
        try:
            body = await _read_body(receive)
        except TooLarge:
            await _refuse_as_too_large(scope, send)
        except (TimeoutError, ConnectionError):
            await respond(send, 408, [(b"connection", b"close")], b"")
        else:
            await self._hand_over(scope, body, send)

    async def _hand_over(self, scope: HTTPScope, body: bytes, send: Send) -> None:
        async def replay() -> ReceiveEvent:
            return {"type": "http.request", "body": body, "more_body": False}

        # Django reads as much as Content-Length says, which a chunked request leaves out.
        framing = (b"content-length", b"transfer-encoding")
        headers = [pair for pair in scope["headers"] if pair[0] not in framing]
        scope["headers"] = [*headers, (b"content-length", b"%d" % len(body))]
        if scope["method"] in ("GET", "HEAD"):
            await self._readers(scope, replay, send)
        else:
            with self._writes.under_way():
                await self._writers(scope, replay, send)


async def _read_body(receive: Receive) -> bytes:
    """Read here, a stalled phone holds up nobody. In Django it would hold a thread."""
    body = bytearray()
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            event = await receive()
        if event["type"] != "http.request":
            raise ConnectionError
        body += event.get("body", b"")
        if len(body) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise TooLarge
        if not event.get("more_body"):
            return bytes(body)


async def _refuse_as_too_large(scope: HTTPScope, send: Send) -> None:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
    back = escape_leading_slashes(quote(scope["path"]))  # A form with a file posts to its own page.
    with translation.override(language_of(scope) or "en"):
        body = render_to_string("413.html", {"limit": limit, "back": back}).encode()
    await respond(send, 413, [(b"content-type", b"text/html; charset=utf-8")], body)
