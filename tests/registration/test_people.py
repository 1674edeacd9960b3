import json
from random import Random

import pytest
from django.apps import apps
from django.core.serializers import serialize

import games
from tests.people import ORGANISER, REFEREE, refused
from tests.registration.samples import add_players, make_event
from tests.registration.steps import (
    at_desk,
    disqualify,
    fresh,
    log_of,
    names,
    online,
    seat,
    waiter,
)
from tournaments.core.actions import PUBLIC
from tournaments.records.seating import Seating
from tournaments.registration.models import Entry
from tournaments.registration.services import door, entries, ledger, people

pytestmark = pytest.mark.django_db


def everything_stored():
    models = [m for m in apps.get_models() if m.__module__.startswith("tournaments.")]
    rows = [row for model in models for row in model._default_manager.all()]
    return str(json.loads(serialize("json", rows)))


@pytest.mark.parametrize(
    "details",
    [
        {"name": "berzins  JANIS"},
        {"name": "J. B.", "email": "JANIS@example.com"},
        {"name": "J. B.", "phone": "20-00-00-01"},
    ],
)
def test_a_desk_is_warned_of_one_who_registered_online(event, details):
    online(event, "Jānis Bērziņš", email="janis@example.com", phone="+371 2000 0001")
    with refused("likely-duplicate") as caught:
        entries.register_at_desk(event, waiter(event), Entry(**details))
    assert not any(secret in caught.value.message for secret in ("Jānis", "example", "2000"))
    assert entries.register_at_desk(event, waiter(event), Entry(**details), is_namesake=True).pk


def test_the_public_form_does_not_tell_whose_email_is_registered(event):
    online(event, "Anna", email="anna@example.com")
    with refused("likely-duplicate"):
        entries.register_online(event, PUBLIC, Entry(name="anna"))
    assert entries.register_online(event, PUBLIC, Entry(name="X", email="anna@example.com")).pk


def test_namesakes_carry_their_numbers_for_as_long_as_they_share_the_name(event):
    first, other, second = (online(event, name) for name in ("Jānis Ozols", "Anna", "Janis Ozols"))
    assert [str(fresh(e)) for e in (first, other, second)] == [
        "Jānis Ozols #1",
        "Anna",
        "Janis Ozols #3",
    ]
    entries.correct(event, PUBLIC, second.token, Entry(name="Jānis P. Ozols"))
    assert str(fresh(first)) == "Jānis Ozols"


def test_merging_keeps_both_histories_and_frees_a_place():
    event = make_event(capacity=2)
    kept = online(event, "Anna", email="anna@example.com")
    double = at_desk(event, "Anna", is_namesake=True)
    online(event, "Juris")
    door.check_in(event, REFEREE, double.pk)
    people.merge(event, ORGANISER, kept.pk, double.pk)
    kept = fresh(kept)
    assert (str(kept), kept.email, kept.source) == ("Anna", "anna@example.com", "Upe")
    assert (kept.cash, list(event.entries.present())) == (2, [kept])
    assert sorted(names(event.entries.placed())) == ["Anna", "Juris"]


def test_the_entry_that_stays_gets_the_better_place():
    event = make_event(capacity=1)
    double, _, kept = (online(event, name) for name in ("Anna", "Juris", "Anna"))
    people.merge(event, ORGANISER, kept.pk, double.pk)
    assert list(event.entries.placed()) == [kept]


def test_a_fee_paid_twice_shows_and_may_be_refunded_even_after_a_disqualification(event):
    kept, double = at_desk(event, "Anna"), at_desk(event, "Anna", is_namesake=True)
    people.merge(event, ORGANISER, kept.pk, double.pk)
    disqualify(kept)
    assert (fresh(kept).cash, fresh(kept).overpaid, ledger.refundable(fresh(kept))) == (4, 2, 2)


def test_the_link_of_a_merged_entry_leads_to_the_one_that_stayed(event, client):
    first, second, third = (online(event, "Anna") for _ in range(3))
    people.merge(event, ORGANISER, second.pk, third.pk)
    people.merge(event, ORGANISER, first.pk, second.pk)
    assert client.get(third.get_absolute_url()).url == first.get_absolute_url()


def test_an_entry_that_is_seated_or_disqualified_cannot_be_merged_away(event):
    seated, barred, other = add_players(event, 3)
    seat(seated)
    disqualify(barred)
    for double in (seated, barred):
        with refused("seated"):
            people.merge(event, ORGANISER, other.pk, double.pk)
    with refused("same-entry"):
        people.merge(event, ORGANISER, other.pk, other.pk)
    people.merge(event, ORGANISER, seated.pk, other.pk)
    assert fresh(other).merged_into == seated


def test_erasing_leaves_no_trace_of_the_person_while_seat_and_money_stand(client, settings):
    settings.EMAIL_HOST = "127.0.0.1"
    event = make_event(language="en")
    entry = online(event, "Zanete Liepa", email="zl@example.com", phone="29999999")
    double = online(event, "Z. Liepa", email="liepa@example.com")
    juris = online(event, "Juris")
    event.jobs.filter(arguments__number=entry.number).update(error="550 zl@example.com")
    entries.correct(event, PUBLIC, entry.token, Entry(name="Žanete Liepa", email=entry.email))
    people.merge(event, ORGANISER, entry.pk, double.pk)
    ledger.waive(event, ORGANISER, entry.pk, "Liepa is our neighbour")
    table = seat(juris, entry)
    text = Seating("cukas", ["Juris", "Liepa"], 1).play(Random(1))
    event.records.create(text=text, people=[juris.pk, entry.pk])
    disqualify(entry, reason="Liepa hid an ace")
    entry.rulings.create(table=table, kind="kept", reason="Liepa had played")

    people.erase(event, ORGANISER, entry.pk)

    stored = everything_stored().casefold()
    assert [word for word in ("liepa", "anete", "zl@", "29999999") if word in stored] == []
    assert "Registered: Player 1." in log_of(event)
    assert names(each.entry for each in table.seats.all()) == ["Juris", "Player 1"]
    assert games.read(event.records.get().text).players == ("Juris", "Player 1")
    assert fresh(entry).is_paid
    assert client.get(entry.get_absolute_url()).status_code == 404


def test_erasing_spares_a_namesake_and_other_events(event):
    gone, namesake = online(event, "Anna"), online(event, "Anna")
    elsewhere = online(make_event("other"), "Anna")
    people.erase(event, ORGANISER, gone.pk)
    assert [str(fresh(each)) for each in (namesake, elsewhere)] == ["Anna", "Anna"]
    assert "Registered: Anna #2." in log_of(event)
