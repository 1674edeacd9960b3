"""Listening to a server as a page does."""

import json
from contextlib import contextmanager

import httpx


@contextmanager
def listening(site, slug, headers=None, **query):
    """Yields an iterator over a stream's news, once the server has said hello."""
    headers = {"Accept": "text/event-stream", "Accept-Language": "en", **(headers or {})}
    url = f"{site.url}/live/{slug}/"
    with httpx.stream("GET", url, params=query, headers=headers, timeout=30) as response:
        events = (json.loads(line.removeprefix("data: ")) for line in response.iter_lines() if line)
        assert "now" in next(events)
        yield _news(events)


def _news(events):
    pings = 0
    for event in events:
        if "version" in event:
            yield event
        else:
            pings += 1
            assert pings < 4, "The stream carries nothing but the time"
