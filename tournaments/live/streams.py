"""One stream of server-sent events. It takes no thread and no database connection."""

import asyncio

from a2wsgi.asgi_typing import HTTPScope, Receive, Send

from .channels import Listener
from .events import GZIP_HEADER, event
from .views import EVENT_STREAM, server_time
from .wire import accepts_gzip

HEADERS = [
    (b"content-type", EVENT_STREAM.encode()),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # Else nginx holds events back.
    (b"x-content-type-options", b"nosniff"),
]


async def stream(listener: Listener, scope: HTTPScope, receive: Receive, send: Send) -> None:
    is_gzipped = accepts_gzip(scope)
    await _begin(send, is_gzipped)
    watcher = asyncio.create_task(_close_on_leaving(listener, receive))
    try:
        while news := await listener.news():
            await _write(send, news.deflated if is_gzipped else news.plain)
            del news  # Or every waiting stream would keep its last page in memory.
    finally:
        watcher.cancel()
    await send({"type": "http.response.body", "body": b""})


async def _begin(send: Send, is_gzipped: bool) -> None:
    headers = [*HEADERS, (b"content-encoding", b"gzip")] if is_gzipped else HEADERS
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    hello = event(now=server_time())
    await _write(send, GZIP_HEADER + hello.deflated if is_gzipped else hello.plain)


async def _write(send: Send, chunk: bytes) -> None:
    await send({"type": "http.response.body", "body": chunk, "more_body": True})


async def _close_on_leaving(listener: Listener, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    listener.close()
