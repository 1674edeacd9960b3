"""Real requests to a threaded server, all let go in the same instant."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Barrier
from types import SimpleNamespace

import httpx
import pytest
from django.db.models import QuerySet

from tests.people import hire
from tests.registration.samples import add_players, make_event
from tests.registration.steps import url
from tournaments.core import actions
from tournaments.registration.services import places

pytestmark = pytest.mark.servers


@pytest.fixture
def race(live_server):
    def run(posts):
        """Each of `posts` is a staff member or None, an address, and what is typed."""
        start = Barrier(len(posts))

        def send(staff, address, typed):
            with httpx.Client(base_url=live_server.url, trust_env=False) as browser:
                browser.get(url("register"))
                form = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], **typed}
                if staff:
                    browser.post(staff.get_absolute_url(), data=form)
                start.wait(60)
                return browser.post(address, data=form, timeout=60).status_code

        with ThreadPoolExecutor(len(posts)) as pool:
            return list(pool.map(send, *zip(*posts, strict=True)))

    return run


def test_without_the_lock_two_people_are_both_given_the_last_seat(race, monkeypatch):
    """Shows that the requests of these tests really overlap."""
    make_event(capacity=1)
    both_have_looked, give, given = Barrier(2), places.Places.give, []

    def give_and_wait(self, entry):
        given.append(give(self, entry))
        both_have_looked.wait(30)
        raise actions.Refusal("seen", "That is enough to know.")

    monkeypatch.setattr(actions, "transaction", SimpleNamespace(atomic=nullcontext))
    monkeypatch.setattr(QuerySet, "select_for_update", lambda rows: rows)
    monkeypatch.setattr(places.Places, "give", give_and_wait)
    race([(None, url("register"), {"name": name}) for name in ("Anna", "Juris")])
    assert given == [True, True]


def test_of_many_who_want_the_last_seat_one_gets_it_and_the_others_wait(race):
    event = make_event(capacity=4)
    add_players(event, 3)
    ways = [
        (None, url("register")),
        (hire(event, "desk"), url("desk")),
        (hire(event, "referee"), url("walk-in")),
    ]
    posts = [(*way, {"name": f"Guest {n}", "pays": "on"}) for n, way in enumerate(ways * 4)]
    assert race(posts) == [302] * 12
    assert (event.entries.placed().count(), event.entries.waiting().count()) == (4, 11)
    assert sorted(event.entries.values_list("number", flat=True)) == list(range(1, 16))
    assert all(line.entry.has_place for line in event.payments.all())


def test_two_doors_take_each_fee_once_and_number_the_receipts_without_a_gap(race):
    event = make_event()
    doors = [hire(event, "referee"), hire(event, "organiser")]
    players = add_players(event, 4, checked_in=False)
    race([(staff, url("check-in", p.pk), {"pays": "True"}) for p in players for staff in doors])
    assert event.entries.present().count() == 4
    assert [line.number for line in event.payments.all()] == [1, 2, 3, 4]
    assert {line.entry for line in event.payments.all()} == set(players)
