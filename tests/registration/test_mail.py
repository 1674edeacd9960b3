import re
from datetime import date, timedelta

import pytest
import time_machine
from django.utils import timezone, translation

from tests.people import ORGANISER, client_as
from tests.registration.samples import make_event
from tests.registration.steps import delivered, join, url
from tournaments.core import outbox
from tournaments.core.actions import PUBLIC
from tournaments.registration.models import Entry
from tournaments.registration.services import door, entries, events

pytestmark = pytest.mark.django_db


def test_the_confirmation_has_the_facts_and_the_private_link(postbox, client):
    make_event(day=date(2031, 12, 12), name="Cūkas & <co>")
    page = client.post(url("register"), {"name": "Ģirts O'Ķēde", "email": "g@example.com"})
    assert not postbox.letters
    assert delivered(postbox) == [("g@example.com", "You have a place")]
    assert postbox.letters[0]["Subject"].startswith("Cūkas & <co>")
    text = postbox.letters[0].get_content()
    for fact in (
        "Ģirts O'Ķēde",
        "12 December 2031, 14:00",
        "13:45",
        "2.00\xa0Ls",
        "Pastnieka māja",
    ):
        assert fact in text
    assert f"http://testserver{page.url}" in text


def test_mail_is_in_the_language_in_which_the_player_registered(postbox, client):
    make_event(day=date(2031, 12, 12))
    for code in ("ca", "lv"):
        details = {"name": code, "email": f"{code}@example.com"}
        client.post(url("register"), details, headers={"Accept-Language": code})
    with translation.override("en"):
        outbox.run_due()
    catalan, latvian = (letter.get_content() for letter in postbox.letters)
    assert "desembre" in catalan
    assert "decembris" in latvian


def test_one_who_moves_up_is_told(postbox):
    event = make_event(capacity=1)
    anna, _ = join(event, "anna"), join(event, "juris")
    assert delivered(postbox)[1] == ("juris@example.com", "You are on the waiting list")
    entries.cancel(event, PUBLIC, anna.token)
    assert delivered(postbox) == [
        ("anna@example.com", "Your entry is cancelled"),
        ("juris@example.com", "A place has come free"),
    ]


def test_those_with_a_place_are_reminded_once_on_the_day_before(postbox):
    event = make_event(capacity=1)
    join(event, "anna"), join(event, "juris")
    delivered(postbox)
    with time_machine.travel(event.starts_at - timedelta(hours=25)):
        assert delivered(postbox) == []
    with time_machine.travel(event.starts_at - timedelta(hours=23)):
        assert delivered(postbox) == [("anna@example.com", "We play tomorrow")]
        events.edit(event, ORGANISER, stage_minutes=20)
        assert delivered(postbox) == []


def test_a_postponement_is_announced_and_moves_the_reminder(postbox, event):
    join(event, "anna")
    delivered(postbox)
    old_start = event.starts_at
    events.postpone(event, ORGANISER, event.first_day + timedelta(days=7))
    assert delivered(postbox) == [("anna@example.com", "A new date")]
    with time_machine.travel(old_start):
        assert delivered(postbox) == []
    with time_machine.travel(old_start + timedelta(days=6, hours=2)):
        assert delivered(postbox) == [("anna@example.com", "We play tomorrow")]


def test_a_postponement_gives_released_no_shows_their_places_back_and_tells_them(postbox, event):
    anna = join(event, "anna")
    door.release(event, ORGANISER)
    delivered(postbox)
    events.postpone(event, ORGANISER, event.first_day + timedelta(days=7))
    assert event.entries.get(pk=anna.pk).has_place
    assert delivered(postbox) == [("anna@example.com", "A new date")]


def test_a_cancelled_event_sends_that_news_and_no_other(postbox, event):
    join(event, "anna")
    events.call_off(event, ORGANISER)
    with time_machine.travel(event.starts_at - timedelta(hours=23)):
        assert delivered(postbox) == [("anna@example.com", "The tournament is cancelled")]


def test_a_corrected_address_gets_the_confirmation(postbox, event):
    anna = join(event, "ana")
    delivered(postbox)
    details = Entry(name="Anna", email="anna@example.com", language="en")
    entries.correct(event, PUBLIC, anna.token, details)
    assert delivered(postbox) == [("anna@example.com", "You have a place")]


def test_a_dead_mail_server_fails_no_registration_and_the_mail_follows_later(postbox, event):
    postbox.stop()
    assert join(event, "anna").has_place
    assert delivered(postbox) == []
    assert "ConnectionRefusedError" in outbox.troubled(event).get().error
    postbox.start()
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert delivered(postbox) == [("anna@example.com", "You have a place")]
    assert not outbox.troubled(event)


def test_a_bad_address_holds_up_nobody_elses_mail(postbox, event):
    join(event, "nobody"), join(event, "anna")
    assert delivered(postbox) == [("anna@example.com", "You have a place")]
    error = outbox.troubled(event).get().error
    assert re.search(r"Pieteikums Nr\. 1\..*550 No such mailbox", error)
    assert "nobody@" not in error


def test_without_a_mail_server_nothing_is_queued_and_the_organiser_is_told(event, settings):
    client = client_as(event, "organiser")
    settings.EMAIL_HOST = ""
    join(event, "anna")
    assert not outbox.due()
    assert "No mail server is set" in client.get(url("entries")).text
    settings.EMAIL_HOST = "127.0.0.1"
    assert "No mail server is set" not in client.get(url("entries")).text
