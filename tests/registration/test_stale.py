"""A page that was left open does not act on what it did not show."""

from datetime import date
from decimal import Decimal

import pytest

from tests.people import ORGANISER, REFEREE, client_as, fields_of
from tests.registration.steps import at_desk, button, fresh, names, online, url
from tournaments.core.actions import PUBLIC
from tournaments.registration.services import door, entries, events

pytestmark = pytest.mark.django_db


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


@pytest.mark.parametrize("action", ["check-in", "pay", "pay-at-desk"])
def test_a_fee_is_not_booked_at_an_amount_that_the_button_did_not_show(event, organiser, action):
    anna = at_desk(event, "Anna", pays=False)
    page = {
        "check-in": url("door"),
        "pay": url("pay", anna.pk),
        "pay-at-desk": f"{url('desk')}?desk={anna.desk_id}",
    }[action]
    press = button(organiser, page, url(action, anna.pk))
    events.edit(event, ORGANISER, fee=Decimal(3))
    assert "has changed to 3.00" in press()
    assert (fresh(anna).cash, fresh(anna).checked_in_at) == (0, None)
    button(organiser, page, url(action, anna.pk))()
    assert fresh(anna).cash == 3


@pytest.mark.parametrize("page", ["desk", "walk-in", "add"])
def test_a_new_player_is_not_charged_a_fee_that_the_form_did_not_show(event, organiser, page):
    address = f"{url(page)}?desk={event.desks.first().pk}"
    stale = fields_of(organiser.get(address)) | {"name": "Anna", "pays": "on"}
    events.edit(event, ORGANISER, fee=Decimal(3))
    asked = organiser.post(address, stale)
    assert "has changed to 3.00" in asked.text
    assert not event.entries.exists()
    organiser.post(address, fields_of(asked))
    assert event.entries.get(name="Anna").cash == 3


def test_a_waiver_is_for_the_amount_shown(event, organiser):
    address = url("waive", online(event, "Anna").pk)
    stale = fields_of(organiser.get(address))
    events.edit(event, ORGANISER, fee=Decimal(5))
    asked = organiser.post(address, stale)
    assert not event.payments.exists()
    organiser.post(address, fields_of(asked))
    assert event.payments.get().waived == 5


def test_two_organisers_refund_an_overpayment_once(event, organiser):
    anna = at_desk(event, "Anna")
    events.edit(event, ORGANISER, fee=Decimal("1.50"))
    tabs = [fields_of(organiser.get(url("refund", anna.pk))) for _ in range(2)]
    answers = [organiser.post(url("refund", anna.pk), tab) for tab in tabs]
    assert "changed after you opened the page" in answers[1].text
    assert fresh(anna).cash == Decimal("1.50")


def test_an_old_undo_spares_a_later_check_in(event, organiser):
    anna = door.check_in(event, REFEREE, online(event, "Anna").pk)
    pages = url("door"), f"{url('door')}?done={anna.pk}"
    presses = [button(organiser, page, url("check-out", anna.pk)) for page in pages]
    door.check_out(event, REFEREE, anna.pk)
    door.check_in(event, REFEREE, anna.pk)
    for press in presses:
        assert "changed after you opened the page" in press()
    assert names(event.entries.present()) == ["Anna"]
    button(organiser, url("door"), url("check-out", anna.pk))()
    assert names(event.entries.present()) == []


def test_cancelling_spares_a_place_or_an_arrival_that_the_page_did_not_show(
    event, organiser, client
):
    events.edit(event, ORGANISER, capacity=1)
    anna, juris = online(event, "Anna"), online(event, "Juris")
    cancel = url("cancel", juris.token)
    leave_the_queue = button(client, cancel, cancel)
    entries.cancel(event, PUBLIC, anna.token)
    assert "changed after you opened the page" in leave_the_queue()
    strike_the_absent = button(organiser, cancel, cancel)
    door.check_in(event, REFEREE, juris.pk)
    assert "changed after you opened the page" in strike_the_absent()
    assert names(event.entries.present()) == ["Juris"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda event: online(event, "Juris"),
        lambda event: events.postpone(event, ORGANISER, date(2040, 1, 1)),
    ],
)
def test_only_the_no_shows_that_were_shown_are_released(event, organiser, meanwhile):
    online(event, "Anna")
    press = button(organiser, url("door"), url("release"))
    meanwhile(event)
    assert "changed after you opened the page" in press()
    assert not event.releases.exists()
    button(organiser, url("door"), url("release"))()
    assert not event.entries.placed().exists()
