"""A stream whose page is slow to render is told that it is behind."""

import asyncio
import json
import threading

import pytest

from tests.seasons.samples import a_season
from tournaments.core.public import Address
from tournaments.live.hub import Hub
from tournaments.live.revisions import RevisionReader
from tournaments.live.writes import Writes


class LongWrite(Writes):
    def __init__(self):
        super().__init__()
        self.is_over = threading.Event()

    def wait_for_them(self):
        assert self.is_over.wait(30)


@pytest.mark.django_db(transaction=True)
def test_word_to_wait_comes_first_and_then_the_page():
    season, writes = a_season(), LongWrite()

    async def next_news(listener):
        news = await asyncio.wait_for(listener.news(), 30)
        return json.loads(news.plain.removeprefix(b"data: "))

    async def listen():
        hub = Hub(RevisionReader(), writes)
        polling = asyncio.create_task(hub.poll())
        phone = hub.join("club", Address("/seasons/club/", "", "en", "http", "hall"), None, 0)
        assert await next_news(phone) == {"behind": True}
        writes.is_over.set()
        while "behind" in (news := await next_news(phone)):
            pass
        polling.cancel()
        return news

    assert asyncio.run(listen())["version"] == season.version
