"""Public pages and static files as ready bytes. Only the first request for one enters Django."""

import asyncio
import gzip
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any, NamedTuple, cast

from a2wsgi.asgi_typing import HTTPScope, Send
from a2wsgi.wsgi import Body, build_environ
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.urls import Resolver404, resolve
from django.utils.cache import patch_vary_headers

from tournaments.core import cache
from tournaments.core.context import CONTEXT
from tournaments.core.models import Revisions
from tournaments.core.public import PUBLIC_VIEWS, Address, Page, PublicView

from .revisions import RevisionReader
from .wire import accepts_gzip, header, language_of, respond
from .writes import Writes

UNCHANGING = Revisions(0, {})  # Those of a static file.


def address_in(scope: HTTPScope, path: str, query: str) -> Address:
    return Address(path, query, language_of(scope), scope["scheme"], header(scope, b"host"))


class Route(NamedTuple):
    public: PublicView
    slug: str
    arguments: dict[str, object]


def public_route(path: str) -> Route | None:
    """None unless the path leads to a `public_page`."""
    try:
        view, _, arguments = resolve(path)
    except Resolver404:
        return None
    return (
        Route(PUBLIC_VIEWS[view], arguments.pop("slug"), arguments)
        if view in PUBLIC_VIEWS
        else None
    )


class ReadyPages:
    def __init__(self, django: WSGIHandler, revisions: RevisionReader, writes: Writes) -> None:
        self._django, self._revisions, self._writes = django, revisions, writes
        self._threads = ThreadPoolExecutor(2, "public")
        self._preparing: dict[tuple[Address, int], asyncio.Future[Page | None]] = {}

    async def send(self, scope: HTTPScope, send: Send) -> bool:
        """Answer a GET, unless it is for something else, or Django would not answer with 200."""
        page = await self._page(scope)
        if page is None or page.ready is None:
            return False
        headers, gzipped = page.ready
        if accepts_gzip(scope):
            await respond(send, 200, [*headers, (b"content-encoding", b"gzip")], gzipped)
        else:
            await respond(send, 200, headers, page.body)
        return True

    async def _page(self, scope: HTTPScope) -> Page | None:
        address = address_in(scope, scope["path"], scope["query_string"].decode("latin-1"))
        revisions: Revisions | None = None
        if address.path.startswith(settings.STATIC_URL):
            address = address._replace(language="")
            if address.query.startswith("v=") and not header(scope, b"range"):
                revisions = UNCHANGING
        elif known := cache.get(address):
            revisions = await self._revisions.of(known.slug)
        elif route := public_route(address.path):
            revisions = await self._revisions.of(route.slug)
        if revisions is None:
            return None
        page: Page | None = cache.get(address)
        if page and page.ready and page.is_current(revisions):
            return page
        key = address, revisions.of(None)
        if key not in self._preparing:
            self._preparing[key] = asyncio.wrap_future(self._threads.submit(self._prepare, address))
            self._preparing[key].add_done_callback(lambda _: self._preparing.pop(key))
        return await asyncio.shield(self._preparing[key])

    def _prepare(self, address: Address) -> Page | None:
        """Through all of Django's middleware, so the headers are those that it would send."""
        self._writes.wait_for_them()
        scope = {
            "method": "GET",
            "http_version": "1.1",
            "path": address.path,
            "query_string": address.query.encode("latin-1"),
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
        headers = [(k.lower().encode(), v.encode("latin-1")) for k, v in response.items()]
        page: Page = environ.get(CONTEXT, {}).get("page") or Page("", None, 0, None, [], body)
        page = page._replace(ready=(headers, gzip.compress(body, compresslevel=5)))
        page.keep(address)
        return page
