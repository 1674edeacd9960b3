"""Public pages and static files as ready bytes. Only the first request for one enters Django."""

import asyncio
import gzip
from collections import OrderedDict
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import Body, build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.db import Error as DatabaseError
from django.http import HttpRequest, parse_cookie
from django.urls import Resolver404, resolve
from django.utils.cache import patch_vary_headers

from tournaments.core.pages import CONTEXT, chosen_language
from tournaments.core.public import Gist, is_current, is_public

from .wire import accepts_gzip, header, respond
from .writes import Writes

MAX_CACHE_BYTES = 16 * 1024 * 1024
UNCHANGING = ""  # The version of a static file.


class Address(NamedTuple):
    """A public page as anybody might ask for it: no cookie, and nothing else of one visitor's."""

    slug: str
    path: str
    query: bytes
    language: str
    scheme: str
    host: str


@dataclass(frozen=True)
class Page:
    version: str
    stale_at: datetime | None
    gist: Gist | None
    headers: list[tuple[bytes, bytes]]
    body: bytes
    gzipped: bytes

    @property
    def size(self) -> int:
        return len(self.body) + len(self.gzipped)

    def carried_to(self, version: str) -> "Page | None":
        """This page under a new version, if what has changed does not show on it."""
        if not (self.gist and self.gist.holds_at(version)) or self.stale_at:
            return None
        body = self.body.replace(self.version.encode(), version.encode())
        return replace(self, version=version, body=body, gzipped=_gzip(body))

    async def send_to(self, scope: HTTPScope, send: Send) -> None:
        if accepts_gzip(scope):
            await respond(send, 200, [*self.headers, (b"content-encoding", b"gzip")], self.gzipped)
        else:
            await respond(send, 200, self.headers, self.body)


def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, compresslevel=5)


def public_address(scope: HTTPScope, path: str, query: bytes) -> Address | None:
    """None unless the path leads to a `public_page`."""
    if not (slug := _public_slug(path)):
        return None
    return Address(slug, path, query, language_of(scope), scope["scheme"], header(scope, b"host"))


def static_address(scope: HTTPScope) -> Address | None:
    """None unless the request is for a whole static file, by its fingerprint."""
    path, query = scope["path"], scope["query_string"]
    if (
        path.startswith(settings.STATIC_URL)
        and query.startswith(b"v=")
        and not header(scope, b"range")
    ):
        return Address("", path, query, "", scope["scheme"], header(scope, b"host"))
    return None


def language_of(scope: HTTPScope) -> str:
    request = HttpRequest()
    request.COOKIES = parse_cookie(header(scope, b"cookie"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language")
    return chosen_language(request) or ""


@lru_cache(maxsize=256)
def _public_slug(path: str) -> str | None:
    try:
        match = resolve(path)
    except Resolver404:
        return None
    return match.kwargs["slug"] if is_public(match.func) else None


class PublicPages:
    def __init__(self, django: WSGIHandler, writes: Writes) -> None:
        self._django = django
        self._writes = writes
        self._cache: OrderedDict[Address, Page] = OrderedDict()
        self._bytes = 0
        self._rendering: dict[tuple[Address, str], asyncio.Task[Page | None]] = {}

    async def get(self, address: Address, version: str, threads: Executor) -> Page | None:
        """The page at this version or a later one. None if Django answers with anything else."""
        page = self._cache.get(address)
        if page and is_current(page.version, page.stale_at, version):
            self._cache.move_to_end(address)
            return page
        key = (address, version)
        if key not in self._rendering:
            self._rendering[key] = asyncio.create_task(self._renew(address, version, threads))
            self._rendering[key].add_done_callback(lambda _: self._rendering.pop(key))
        return await asyncio.shield(self._rendering[key])

    async def _renew(self, address: Address, version: str, threads: Executor) -> Page | None:
        known = self._cache.get(address)

        def work() -> Page | None:
            self._writes.give_way()
            with suppress(DatabaseError):  # Django's request cycle mends a lost connection.
                if known and (carried := known.carried_to(version)):
                    return carried
            return self._render(address)

        page = await asyncio.wrap_future(threads.submit(work))
        if old := self._cache.pop(address, None):
            self._bytes -= old.size
        if page:
            self._cache[address] = page
            self._bytes += page.size
        while self._bytes > MAX_CACHE_BYTES:
            self._bytes -= self._cache.popitem(last=False)[1].size
        return page

    def _render(self, address: Address) -> Page | None:
        """Through all of Django's middleware, so the headers are those that it would send."""
        scope = {
            "method": "GET",
            "http_version": "1.1",
            "path": address.path,
            "query_string": address.query,
            "scheme": address.scheme,
            "headers": [
                (b"host", address.host.encode("latin-1")),
                (b"accept-language", address.language.encode()),
            ],
        }
        environ: dict[str, Any] = {**build_environ(cast(HTTPScope, scope), cast(Body, BytesIO()))}
        response = self._django(environ, lambda *_: BytesIO().write)
        try:
            if response.status_code != 200 or response.cookies:
                return None
            body = b"".join(response)
        finally:
            response.close()
        patch_vary_headers(response, ["Accept-Encoding"])
        del response["Content-Length"]
        context = environ.get(CONTEXT, {})
        return Page(
            version=context["competition"].version if context else UNCHANGING,
            stale_at=context.get("stale_at"),
            gist=context.get("gist"),
            headers=[(k.lower().encode(), v.encode("latin-1")) for k, v in response.items()],
            body=body,
            gzipped=_gzip(body),
        )
