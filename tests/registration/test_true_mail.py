"""Whoever's status changes is told, by a mail that is true when it is sent."""

from datetime import date, timedelta
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.utils import timezone

from tests.knockout.samples import open_stage
from tests.people import ORGANISER, REFEREE, client_as, go_ahead, submit
from tests.registration.samples import add_players, make_event
from tests.registration.steps import delivered, fresh, join, text_to, url
from tournaments.core import outbox
from tournaments.core.actions import PUBLIC
from tournaments.knockout.services import departures
from tournaments.registration import jobs
from tournaments.registration.models import LastMail
from tournaments.registration.services import door, entries, events, ledger, mail, people

pytestmark = pytest.mark.django_db

GIVEN_UP = "Your place was given up, as you had not checked in"


@pytest.fixture
def event():
    return make_event(day=date(2031, 3, 22), capacity=1)


@pytest.fixture
def pair(event, postbox):
    """Anna has the only place and Dace waits. Both have been told so."""
    both = join(event, "anna"), join(event, "dace")
    delivered(postbox)
    return both


def news(postbox):
    return {to.partition("@")[0]: subject for to, subject in delivered(postbox)}


def test_the_released_and_the_admitted_are_told_and_so_is_the_undo(postbox, event, pair):
    release = door.release(event, ORGANISER)
    assert news(postbox) == {"anna": GIVEN_UP, "dace": "A place has come free"}
    door.undo_release(event, ORGANISER, release.pk)
    assert news(postbox) == {"anna": "You have a place", "dace": "You are on the waiting list"}
    assert "no longer free" in text_to(postbox, "dace")


def test_a_change_that_is_undone_before_the_mail_goes_sends_none(postbox, event, pair):
    door.undo_release(event, ORGANISER, door.release(event, ORGANISER).pk)
    events.call_off(event, ORGANISER)
    events.reopen(event, ORGANISER)
    assert delivered(postbox) == []


def test_the_released_hear_that_it_is_called_off_and_all_that_it_is_on_again(postbox, event, pair):
    door.release(event, ORGANISER)
    ledger.take_fee(event, ORGANISER, pair[1].pk)
    delivered(postbox)
    events.call_off(event, ORGANISER)
    assert news(postbox) == dict.fromkeys(["anna", "dace"], "The tournament is cancelled")
    assert "Paid: 2.00\xa0Ls. Ask the organiser about a refund." in text_to(postbox, "dace")
    assert "refund" not in text_to(postbox, "anna")
    events.reopen(event, ORGANISER)
    assert news(postbox) == dict.fromkeys(["anna", "dace"], "It is on again")
    assert GIVEN_UP in text_to(postbox, "anna")
    assert "You have a place" in text_to(postbox, "dace")


def test_a_postponement_says_who_waits_again_and_warns_the_organiser(postbox, event, pair):
    door.release(event, ORGANISER)
    door.check_in(event, REFEREE, pair[1].pk, pays=True)
    delivered(postbox)
    organiser = client_as(event, "organiser")
    asked = submit(organiser, url("postpone"), day="2031-04-05")
    assert "These return to the waiting list (1): dace." in asked.text
    assert "These have paid, and may want their money back (1): dace." in asked.text
    go_ahead(organiser, asked)
    assert delivered(postbox) == [(f"{n}@example.com", "A new date") for n in ("anna", "dace")]
    anna, dace = text_to(postbox, "anna"), text_to(postbox, "dace")
    assert ("You have a place" in anna, "You have a place" in dace) == (True, False)
    assert "number 1 on the waiting list" in dace
    assert "Paid: 2.00\xa0Ls" in dace


def test_a_mail_that_was_held_up_states_the_present(postbox, event):
    anna = join(event, "anna")
    entries.cancel(event, PUBLIC, anna.token)
    assert delivered(postbox) == [("anna@example.com", "Your entry is cancelled")]
    entries.restore(event, PUBLIC, anna.token)
    events.edit(event, ORGANISER, fee=Decimal(3))
    delivered(postbox)
    assert "To pay: 3.00\xa0Ls" in text_to(postbox, "anna")


@pytest.mark.parametrize(
    ("hours_before", "subjects"),
    [(15, ["We play tomorrow"]), (13, ["We play today"]), (0.2, []), (-48, [])],
)
def test_a_late_reminder_is_worded_anew_or_dropped(postbox, event, pair, hours_before, subjects):
    with time_machine.travel(event.starts_at - timedelta(hours=hours_before)):
        assert [subject for _, subject in delivered(postbox)] == subjects


def test_cancelling_a_place_that_others_wait_for_asks_first_and_is_mailed(
    postbox, event, pair, client
):
    asked = client.get(url("cancel", pair[0].token))
    assert "cannot be had back" in asked.text
    assert (fresh(pair[0]).has_place, delivered(postbox)) == (True, [])
    for _ in range(2):
        assert "Your entry is cancelled" in go_ahead(client, asked).text
    assert news(postbox) == {"anna": "Your entry is cancelled", "dace": "A place has come free"}


def test_a_place_won_at_the_door_or_by_a_merge_is_told(postbox, event, pair):
    people.merge(event, ORGANISER, pair[1].pk, pair[0].pk)
    assert news(postbox) == {"dace": "A place has come free"}
    door.release(event, ORGANISER)
    delivered(postbox)
    door.check_in(event, REFEREE, pair[1].pk)
    assert news(postbox) == {"dace": "You have a place"}


@pytest.mark.parametrize(
    ("leave", "subject"),
    [(departures.withdraw, "You have withdrawn"), (departures.disqualify, "You are disqualified")],
)
def test_leaving_the_play_and_coming_back_are_told(postbox, leave, subject):
    event = make_event()
    anna = door.check_in(event, REFEREE, join(event, "anna").pk)
    add_players(event, 9)
    open_stage(event)
    delivered(postbox)
    leave(event, ORGANISER, anna.number, "A private reason")
    assert news(postbox) == {"anna": subject}
    assert "A private reason" not in text_to(postbox, "anna")
    departures.reinstate(event, ORGANISER, anna.number)
    assert news(postbox) == {"anna": "You have a place"}


@pytest.mark.parametrize("letter", ["promotion", "cancellation", "postponement", "reminder"])
def test_a_letter_that_the_first_release_queued_is_sent_and_true(postbox, event, pair, letter):
    LastMail.objects.all().delete()
    outbox.enqueue("registration.send", event, number=1, letter=letter)
    event.jobs.filter(task="registration.remind").delete()
    with time_machine.travel(event.starts_at - timedelta(hours=23)):
        delivered(postbox)
    assert "You have a place" in text_to(postbox, "anna")


def test_mail_comes_in_the_events_name_and_answers_go_to_its_contact(postbox, event):
    events.edit(event, ORGANISER, name='Cūkas, "2031"', contact_email="inese@example.com")
    join(event, "anna", "ca")
    delivered(postbox)
    [letter] = postbox.letters
    assert letter["From"].addresses[0].display_name == 'Cūkas, "2031"'
    assert (letter["Reply-To"], letter["Content-Language"]) == ("inese@example.com", "ca")


def test_an_upgrade_knows_who_was_waiting_and_takes_the_erased_off_the_list(postbox, event, pair):
    erased = join(event, "erased")
    delivered(postbox)
    LastMail.objects.all().delete()
    event.entries.filter(pk=erased.pk).update(erased_at=timezone.now())
    upgrade = import_module("tournaments.registration.migrations.0004_what_players_know")
    upgrade.bring_entries_up_to_date(apps, SimpleNamespace(connection=connection))
    assert fresh(erased).state == "cancelled"
    entries.cancel(event, PUBLIC, pair[0].token)
    assert news(postbox) == {"anna": "Your entry is cancelled", "dace": "A place has come free"}


def test_a_move_that_is_taken_back_before_its_mail_sends_none(postbox, event, pair):
    for day in (date(2031, 4, 5), date(2031, 3, 22)):
        events.postpone(event, ORGANISER, day)
    assert delivered(postbox) == []


@pytest.mark.parametrize(
    ("is_held_up", "subject"), [(True, "A new date"), (False, "It is on again")]
)
def test_a_move_while_it_was_cancelled_is_told(postbox, event, pair, is_held_up, subject):
    events.call_off(event, ORGANISER)
    if not is_held_up:
        delivered(postbox)
    events.edit(event, ORGANISER, starts_at=event.starts_at + timedelta(days=1))
    events.reopen(event, ORGANISER)
    assert news(postbox) == dict.fromkeys(["anna", "dace"], subject)
    assert "moved to another day" in text_to(postbox, "anna")
    assert "23 March 2031" in text_to(postbox, "anna")


def test_two_workers_with_the_same_news_send_it_once(postbox, event, pair, monkeypatch):
    entries.cancel(event, PUBLIC, pair[1].token)
    mail.tell(event, [pair[1].pk])
    deliver = jobs._deliver

    def while_the_other_works(*arguments):
        monkeypatch.setattr(jobs, "_deliver", deliver)
        outbox.run_due()
        deliver(*arguments)

    monkeypatch.setattr(jobs, "_deliver", while_the_other_works)
    assert delivered(postbox) == [("dace@example.com", "Your entry is cancelled")]
    with time_machine.travel(timedelta(minutes=1)):
        assert (outbox.due().count(), delivered(postbox)) == (1, [])


def test_a_sender_may_have_accents_in_its_domain(postbox, event, settings):
    settings.DEFAULT_FROM_EMAIL = "turnirs@cūkas.lv"
    join(event, "anna")
    delivered(postbox)
    assert postbox.letters[0]["From"].addresses[0].domain == "cūkas.lv".encode("idna").decode()


def test_a_new_address_is_mailed_but_not_a_first_one(postbox, event, pair):
    organiser, texts = client_as(event, "organiser"), "/events/cup/page/texts/"
    submit(organiser, texts, address="Kuldīgas iela 18")
    mail.tell(event, [pair[0].pk])
    assert delivered(postbox) == []
    assert "The address stays as it is" in submit(organiser, url("edit"), venue="Osta").text
    go_ahead(organiser, submit(organiser, texts, venue="Osta", address="Ostas iela 1"))
    assert news(postbox) == dict.fromkeys(["anna", "dace"], "A new time or place")
    assert "Where: Osta, Ostas iela 1" in text_to(postbox, "anna")


def test_a_cancelled_event_takes_a_new_day_and_one_mail_tells_both(postbox, event, pair):
    events.call_off(event, ORGANISER)
    delivered(postbox)
    events.postpone(event, ORGANISER, date(2031, 4, 5))
    events.reopen(event, ORGANISER)
    assert len(delivered(postbox)) == 2
    assert "5 April 2031" in text_to(postbox, "anna")


def test_a_mail_names_the_desks_only_while_they_are_open(postbox, event, pair):
    assert "Libava" in text_to(postbox, "anna")
    with time_machine.travel(event.starts_at - timedelta(hours=1)):
        event.jobs.all().delete()
        door.release(event, ORGANISER)
        delivered(postbox)
    assert ("Pay at the door." in (text := text_to(postbox, "dace")), "Libava" in text) == (
        True,
        False,
    )
