"""Listening to a server as a page does."""

import json
import time
from contextlib import contextmanager

import httpx


@contextmanager
def listening(site, slug, headers=None, patience=45, **query):
    """Yields an iterator over a stream's news, once the server has said hello."""
    headers = {"Accept": "text/event-stream", "Accept-Language": "en", **(headers or {})}
    url = f"{site.url}/live/{slug}/"
    with httpx.stream("GET", url, params=query, headers=headers, timeout=30) as response:
        events = (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
        assert "now" in next(events)
        yield _news(events, patience)


def _news(events, patience):
    """Passes over the time, and the notice that a busy server is behind."""
    asked_at = time.time()
    for event in events:
        if "version" in event:
            yield event
            asked_at = time.time()
        else:
            assert time.time() < asked_at + patience, "The stream carries no news"
