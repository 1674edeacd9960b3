"""A deal renders only what it changes. That must never show on any page."""

import re

import httpx
import pytest

from tests.knockout.samples import finish_stage, open_stage, play, seated_event, seats, table
from tests.people import REFEREE
from tournaments.core.actions import touch
from tournaments.knockout.services import tables
from tournaments.scoring.services import deals

pytestmark = pytest.mark.servers


def test_pages_after_a_deal_are_those_that_a_fresh_rendering_gives(site):
    event = seated_event(8)
    paths = ["", "projector/", "stages/1/", *(f"players/{n}/" for n in range(1, 9))]

    def pages():
        texts = [visitor.get(path).raise_for_status().text for path in paths]
        assert all(f'data-version="{event.version}"' in text for text in texts)
        return [re.sub(r'data-version="\S+"', "", text) for text in texts]

    def check(change):
        before, era = pages(), event.era
        change()
        assert event.era == era
        reused = pages()
        touch(event)
        assert reused == pages() != before

    with httpx.Client(base_url=f"{site.url}/events/cup/") as visitor:
        check(lambda: play(event, table(event, 1), [1, 2, 3, 4]))  # Play begins for all.
        check(lambda: play(event, table(event, 2), [1, 2, 3, 4]))
        first = table(event, 1)
        deals.enter_deal(event, REFEREE, first.table.pk, 1, seats(first, 4, 3, 2, 1))  # Disputed.
        check(lambda: play(event, first, [1, 2, 4, 3]))
        play(event, table(event, 2), [2, 1, 4, 3], [4, 3, 2, 1], [3, 4, 1, 2])
        tables.settle_by_lot(event, REFEREE, table(event, 2).table.pk)
        check(lambda: play(event, table(event, 2), [2, 4, 1, 3]))  # Undoes the lot.


def test_a_deal_in_the_final_reaches_the_losers_page(site):
    event = seated_event(8)
    finish_stage(event)
    open_stage(event)
    final = table(event)
    loser = final.players[seats(final, 2)[0]]
    url = f"{site.url}/events/cup/players/{loser.number}/"
    play(event, final, [1])
    assert "<h2>Out</h2>" not in httpx.get(url, headers={"Accept-Language": "en"}).text
    play(event, final, [2])
    assert "<h2>Out</h2>" in httpx.get(url, headers={"Accept-Language": "en"}).text
