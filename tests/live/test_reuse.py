"""A change renders only what it alters. That must never show on any page.

A real server keeps its caches through a whole random day. After each action, what it streams and
serves is compared with what this process renders from nothing.
"""

import math
import os
import re
import threading
from contextlib import suppress

import httpx
import pytest

from tests.knockout.any_day import Hall
from tests.knockout.samples import confirm, play, seated_event, table
from tests.live.streams import listening
from tests.people import ORGANISER, client_as, visitor
from tests.seasons.any_night import Night
from tests.servers import wait_for
from tournaments.core import cache
from tournaments.core.actions import Refusal
from tournaments.knockout.services import clock
from tournaments.knockout.state import load_day

pytestmark = pytest.mark.servers

SEEDS = range(int(os.environ.get("CCCJ_TEST_DAYS", "1")))
PLAYERS, MISHAPS, NIGHT_STEPS = 13, 20, 45
MAIN = re.compile(r"<main.*</main>", re.DOTALL)
VERSION = re.compile(r'data-version="(\d+)"')
OF_ONE_REQUEST = re.compile(r'name="(csrfmiddlewaretoken|key)" value="[^"]*"')
HEADERS = {"Host": "hall", "Accept-Language": "en"}


class Watcher:
    def __init__(self, site, competition):
        self.site, self.slug = site, competition.slug
        self.browser = httpx.Client(base_url=site.url, headers=HEADERS)
        self.staff = client_as(competition, "organiser")
        self.streamed, self.pads = {}, {}

    def follow(self, path):
        stream = listening(self.site, self.slug, HEADERS, patience=math.inf, page=path)
        with suppress(httpx.HTTPError), stream as news:
            for event in news:
                self.streamed[path] = event.get("main")

    def check(self, paths, pads):
        for path in set(paths) - self.streamed.keys():
            self.streamed[path] = None
            threading.Thread(target=self.follow, args=[path], daemon=True).start()
        with listening(self.site, self.slug):  # A new stream makes the server look at once.
            fresh = {path: self.render(visitor(), path) for path in paths}
        for path, page in fresh.items():
            with suppress(AssertionError):
                wait_for(lambda: self.streamed[path] == MAIN.search(page)[0])  # noqa: B023
            assert self.streamed[path] == MAIN.search(page)[0], path
            assert self.browser.get(path).text == page, path
        for path in pads:  # A pad fetches itself only when its version changes.
            page = OF_ONE_REQUEST.sub("", self.render(self.staff, path))
            assert self.pads.setdefault((path, VERSION.search(page)[1]), page) == page, path

    def render(self, client, path):
        cache.clear()
        response = client.get(path, headers=HEADERS)
        assert response.status_code == 200, path
        return response.text


@pytest.mark.parametrize("seed", SEEDS)
def test_every_page_of_an_event_is_fresh_after_every_action(site, seed):
    hall, mishaps = Hall(seed, PLAYERS), MISHAPS
    watcher, rng = Watcher(site, hall.event), hall.rng
    while not (day := load_day(hall.event)).champion:
        tables = day.current.tables if day.current else []
        pages = ["", "projector/", *(f"players/{entry.number}/" for entry in day.players)]
        pages += [f"stages/{t.stage.number}/tables/{t.table.number}/" for t in tables]
        pads = [f"/events/cup/tables/{state.pk}/" for state in tables]
        watcher.check([f"/events/cup/{page}" for page in pages], pads)
        luck = rng.random()
        if luck < 0.15 and tables:
            service = rng.choice([clock.start, clock.pause, clock.resume, clock.extend])
            with suppress(Refusal):
                hall.do(
                    service, rng.choice(tables).pk if service is clock.extend else len(day.stages)
                )
        elif luck < 0.5 and mishaps:
            mishaps -= 1
            hall.mishap(day)
        else:
            hall.go_on(day)
    watcher.check([f"/events/cup/players/{entry.number}/" for entry in day.players], [])


@pytest.mark.parametrize("seed", SEEDS)
def test_every_page_of_a_season_is_fresh_after_every_action(site, seed):
    night = Night(seed)
    watcher, games = Watcher(site, night.season), night.games
    pages = ["", f"timbes/{games[0].timba_id}/", *(f"games/{game.pk}/" for game in games)]
    pages += [f"players/{game.seats.first().member_id}/" for game in games]
    has_finished = False
    for _ in range(NIGHT_STEPS):
        night.step()
        pads = [f"/seasons/club/tables/{game.pk}/" for game in games]
        watcher.check([f"/seasons/club/{page}" for page in pages], pads)
        has_finished |= night.season.sheets.filter(game__state="finished").exists()
    assert has_finished


def test_a_deal_and_a_confirmation_reach_their_own_tables_pages_alone(site):
    event = seated_event(8)
    clock.start(event, ORGANISER, 1)
    here, there = table(event, 1), table(event, 2)
    page = f"/events/cup/players/{next(iter(there.players.values())).number}/"
    with (
        listening(site, "cup", version=event.version, page=page) as player,
        listening(site, "cup", version=event.version, tables=there.sheet_id) as pad,
        listening(site, "cup", version=event.version) as control,
    ):
        confirm(event, play(event, here, [1, 2, 3, 4]))
        assert any(news["version"] == event.version for news in control)
        play(event, there, [1, 2, 3, 4])
        assert [next(player)["version"], next(pad)["version"]] == [event.version] * 2
