"""The server is killed without warning, again and again, while a whole hall writes."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

import httpx
import pytest

from tests.knockout.samples import seated_event
from tests.live.phones import Phone
from tests.people import ORGANISER, hire
from tests.servers import wait_for
from tournaments.knockout.services import clock
from tournaments.knockout.state import load_day
from tournaments.scoring.models import Deal

pytestmark = pytest.mark.servers

WRITERS = 40
KILLS = 5


def test_every_acknowledged_deal_is_there_exactly_once_and_the_clock_is_right(site):
    event = seated_event(6 * WRITERS, capacity=6 * WRITERS)
    clock.start(event, ORGANISER, 1)
    tables = load_day(event).current.tables
    with Phone(site) as first:
        first.submit(hire(event, "referee").get_absolute_url())
    acknowledged, cut_off, is_over = [], [], threading.Event()

    def send(phone, deal):
        """As the queue does: the same key, until there is an answer."""
        try:
            return phone.send_deal(*deal)
        except httpx.ConnectError:
            is_over.wait(0.2)
        except httpx.TransportError:
            cut_off.append(deal)

    def referee(state):
        rng, number = Random(state.table.number), 0
        with Phone(site, first.cookies) as phone:
            while not is_over.is_set():
                number += 1
                deal = (state.table.pk, number, rng.sample(list(state.players), 6))
                assert wait_for(lambda deal=deal: send(phone, deal)) == "saved"
                acknowledged.append(deal)

    with ThreadPoolExecutor(WRITERS) as hall:
        referees = [hall.submit(referee, state) for state in tables]
        try:
            for _ in range(KILLS):
                goal = len(acknowledged) + 15
                wait_for(
                    lambda goal=goal: len(acknowledged) >= goal or any(r.done() for r in referees)
                )
                site.kill()
                site.start()
        finally:
            is_over.set()
        for each in referees:
            each.result()

    assert len(tables) == WRITERS
    assert len(cut_off) >= KILLS
    assert sorted(Deal.objects.values_list("sheet__table", "number", "result__order")) == sorted(
        acknowledged
    )
    assert event.audit_entries.filter(code="table.entered").count() == len(acknowledged)
    shown = re.search(r'data-countdown="([\d.]+)"', httpx.get(f"{site.url}/events/cup/").text)[1]
    assert float(shown) - tables[0].stage.started_at.timestamp() == pytest.approx(30 * 60)
