"""The little of raw ASGI that the handlers beside Django share."""

import re
from collections.abc import Iterable

from a2wsgi.asgi_typing import HTTPScope, Send
from django.conf import settings
from django.http import parse_cookie

from tournaments.core.context import language_for

Headers = Iterable[tuple[bytes, bytes]]

GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))")


def header(scope: HTTPScope, name: bytes) -> str:
    return "; ".join(value.decode("latin-1") for key, value in scope["headers"] if key == name)


def accepts_gzip(scope: HTTPScope) -> bool:
    return bool(GZIP.search(header(scope, b"accept-encoding")))


def language_of(scope: HTTPScope) -> str:
    choice = parse_cookie(header(scope, b"cookie")).get(settings.LANGUAGE_COOKIE_NAME, "")
    return language_for(choice, header(scope, b"accept-language"))


async def respond(send: Send, status: int, headers: Headers, body: bytes) -> None:
    headers = [*headers, (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
