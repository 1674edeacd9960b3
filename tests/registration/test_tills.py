"""The door's and the desks' second steps."""

from datetime import timedelta
from decimal import Decimal

import pytest
import time_machine

from tests.people import ORGANISER, REFEREE, client_as, fields_of, refused, submit
from tests.registration.steps import at_desk, fresh, names, online, press, url
from tournaments.registration.models import Entry
from tournaments.registration.services import cash, door, events, people

pytestmark = pytest.mark.django_db


@pytest.fixture
def referee(event):
    return client_as(event, "referee")


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


def taken(event):
    return {str(till): till.taken for till in cash.tills(event).values() if till.taken}


@pytest.mark.parametrize("query", ["?q=anna", "?done={}"], ids=["row", "banner"])
def test_either_undo_at_the_door_gives_the_fee_back(event, referee, query):
    anna = online(event, "Anna")
    press(referee, url("door"), url("check-in", anna.pk))
    assert taken(event) == {"At the door": 2}
    said = press(referee, url("door") + query.format(anna.pk), url("check-out", anna.pk))
    assert "Give back 2.00\xa0Ls." in said
    assert (taken(event), fresh(anna).checked_in_at) == ({}, None)


def test_undo_spares_a_fee_that_has_been_handed_over(event, referee):
    anna = door.check_in(event, REFEREE, online(event, "Anna").pk, pays=True)
    cash.hand_over(event, ORGANISER, None, Decimal(2), Decimal(2))
    assert "The fee stays paid." in press(referee, url("door"), url("check-out", anna.pk))
    assert (fresh(anna).cash, fresh(anna).checked_in_at) == (2, None)


def test_the_door_sees_its_own_till_and_reverses_in_it(event, referee):
    at_desk(event, "Juris")
    anna = door.check_in(event, REFEREE, online(event, "Anna").pk, pays=True)
    page = referee.get(url("cash"))
    assert [(str(till), till.taken) for till in page.context["tills"]] == [("At the door", 2)]
    assert "Juris" not in page.text
    press(referee, url("cash"), url("reverse", anna.payments.get().pk))
    assert taken(event) == {"Upe": 2}


def test_a_waiter_is_offered_reverse_only_where_it_works(event):
    counted = at_desk(event, "Anna")
    cash.hand_over(event, ORGANISER, counted.desk_id, Decimal(2), Decimal(2))
    since = at_desk(event, "Juris")
    waiter = client_as(event, "desk", counted.desk)
    for entry, is_offered in ((counted, False), (since, True)):
        for page in (url("cash"), f"{url('desk')}?done={entry.pk}"):
            assert (url("reverse", entry.payments.get().pk) in waiter.get(page).text) == is_offered


def test_undo_on_a_walk_in_frees_the_place(event, referee):
    events.edit(event, ORGANISER, capacity=1)
    anna = door.register_at_door(event, REFEREE, Entry(name="Anna"))
    online(event, "Juris")
    press(referee, f"{url('door')}?done={anna.pk}", url("check-out", anna.pk))
    assert (names(event.entries.placed()), taken(event)) == (["Juris"], {})


def test_a_postponement_that_a_walk_in_stands_in_the_way_of_says_what_to_do(event):
    events.edit(event, ORGANISER, capacity=1)
    online(event, "Anna")
    door.release(event, ORGANISER)
    door.register_at_door(event, REFEREE, Entry(name="Juris"))
    with refused("full") as refusal:
        events.postpone(event, ORGANISER, event.day.replace(year=2099, day=1))
    assert refusal.value.message == (
        "On a new day, the released no-shows get their places back."
        " Others have taken the released places since. Add places first: 1."
    )


def test_the_code_of_a_merged_entry_finds_the_one_that_stayed(event, referee):
    first, second, third = (online(event, name) for name in ("Anna", "Ana", "Annna"))
    people.merge(event, ORGANISER, second.pk, third.pk)
    people.merge(event, ORGANISER, first.pk, second.pk)
    for number in "123":
        assert names(referee.get(url("door"), {"q": number}).context["page"]) == ["Anna"]
    assert fields_of(referee.get(url("walk-in"), {"q": "77"}))["name"] == [""]


def test_a_refund_is_offered_from_the_till_that_took_the_fee(event, organiser):
    address = url("refund", at_desk(event, "Anna", "Libava").pk)
    organiser.post(address, fields_of(organiser.get(address)))
    assert [str(line.desk) for line in event.payments.all()] == ["Libava", "Libava"]


def test_an_organiser_chooses_the_till_for_a_fee(event, organiser):
    address = url("pay", online(event, "Anna").pk)
    page = organiser.get(address)
    shown = fields_of(page)
    assert ("desk_id" in shown, page.context["form"].fields["desk_id"].required) == (False, True)
    organiser.post(address, shown | {"desk_id": event.desks.get(name="Libava").pk})
    assert taken(event) == {"Libava": 2}


def test_a_desk_takes_the_fee_of_an_online_entrant_and_sees_no_details(event):
    anna = online(event, "Anna Liepa", email="anna@example.com", phone="20000001")
    waiter = client_as(event, "desk", event.desks.get(name="Upe"))
    again = waiter.post(url("desk"), {"name": "anna liepa", "pays": "on"})
    assert url("pay-at-desk", anna.pk) in again.text
    found = waiter.get(url("desk"), {"q": "liepa"})
    receipt = press(waiter, f"{url('desk')}?q=liepa", url("pay-at-desk", anna.pk))
    assert (taken(event), event.entries.count()) == ({"Upe": 2}, 1)
    assert "Receipt 1" in receipt
    for secret in (anna.email, anna.phone, anna.token):
        assert secret not in again.text + found.text + receipt
    assert "Anna" not in waiter.get(url("desk"), {"q": "anna@example.com"}).text


def test_the_note_of_a_hand_over_can_be_changed_and_the_log_keeps_none_of_it(event, organiser):
    handover = cash.hand_over(event, ORGANISER, None, Decimal(0), Decimal(0), "Owed by Zigmārs")
    address = url("handover-note", handover.pk)
    assert address in organiser.get(url("cash")).text
    organiser.post(address, fields_of(organiser.get(address)) | {"note": ""})
    for page in (url("cash"), "/competitions/cup/log/"):
        assert "Zigmārs" not in organiser.get(page).text


def test_undo_at_the_door_spares_a_place_that_is_the_players_by_other_means(event):
    anna = online(event, "Anna")
    release = door.release(event, ORGANISER)
    door.check_in(event, REFEREE, anna.pk)
    door.undo_release(event, ORGANISER, release.pk)
    juris = door.register_at_door(event, REFEREE, Entry(name="Juris"))
    people.merge(event, ORGANISER, juris.pk, online(event, "Juris").pk)
    for entry in (anna, juris):
        door.check_out(event, REFEREE, entry.pk)
    assert names(event.entries.placed().order_by("pk")) == ["Anna", "Juris"]


@pytest.mark.parametrize("number", ["2", "9" * 3000], ids=["unused", "huge"])
def test_only_an_entry_has_a_code_for_the_door(event, client, number):
    online(event, "Anna")
    assert client.get(url("door-code", number)).status_code == 404


def test_undo_at_the_door_and_a_release_name_the_people_before_they_act(event, organiser):
    anna = door.check_in(event, REFEREE, online(event, "Anna").pk, pays=True)
    online(event, "Juris")
    undo = {"shown": anna.mark, "receipt": anna.payments.get().pk}
    assert fields_of(organiser.post(url("check-out", anna.pk), undo))["consent-shown"] == [
        "Anna is not here, and is left out of the draw.",
        "Give back 2.00\xa0Ls.",
    ]
    asked = organiser.post(url("release"), {"shown": door.absence_mark(event)})
    early, named = fields_of(asked)["consent-shown"]
    assert ("may still come" in early, named) == (True, "These lose their places (1): Juris.")
    assert (names(event.entries.present()), event.entries.placed().count()) == (["Anna"], 2)
    assert taken(event) == {"At the door": 2}


def test_a_fee_taken_after_the_check_in_is_not_announced_as_an_arrival(event, referee):
    anna = door.check_in(event, REFEREE, online(event, "Anna").pk)
    said = press(referee, url("door"), url("check-in", anna.pk))
    assert ("Paid: 2.00\xa0Ls" in said, "Checked in: Anna" in said) == (True, False)
    assert "Give back 2.00" in press(referee, url("cash"), url("reverse", anna.payments.get().pk))
    assert names(event.entries.present()) == ["Anna"]


def test_a_desk_shows_the_private_link_only_just_after_registering(event):
    anna = at_desk(event, "Anna")
    waiter, page = client_as(event, "desk", anna.desk), f"{url('desk')}?done={anna.pk}"
    assert anna.token in waiter.get(page).text
    with time_machine.travel(timedelta(minutes=11)):
        assert anna.token not in waiter.get(page).text


@pytest.mark.parametrize("language", ["lv", "ca"])
def test_a_fee_with_a_decimal_comma_is_changed_at_the_first_try(event, organiser, language):
    organiser.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert fields_of(organiser.get(url("edit")))["fee"] == ["2,00"]
    submit(organiser, url("edit"), fee="3,5")
    event.refresh_from_db()
    assert event.fee == Decimal("3.50")
