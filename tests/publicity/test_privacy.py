"""What is kept, and for how long."""

import logging
from datetime import UTC, datetime

import pytest
import time_machine

from cccj import chores
from cccj.logs import DiscreetFormatter
from tests.people import ORGANISER, account_client, go_ahead, submit
from tests.registration.steps import fresh, join, names, online, url
from tournaments.core.actions import PUBLIC
from tournaments.registration.services import contacts, entries, events, people

NOTICE, EDIT = "/events/cup/privacy/", "/events/cup/page/privacy/"


def test_the_standard_notice_can_be_replaced_in_one_language_and_brought_back(
    event, organiser, client
):
    assert NOTICE in client.get(url("register")).text
    submit(organiser, EDIT, privacy_en="Ours.", keeps_contacts_days=30)
    text = client.get(NOTICE).text
    assert ("Ours." in text, "What is public" in text) == (True, False)
    assert "erased on this day: 12 January 2032" in text
    assert [text.language for text in event.texts.all()] == ["en"]
    submit(organiser, EDIT, privacy_en="")
    assert "What is public" in client.get(NOTICE).text


@pytest.mark.parametrize(("hour", "left"), [(21, ["anna@example.com", "20000001"]), (22, ["", ""])])
def test_contact_details_are_erased_at_the_venues_midnight(event, monkeypatch, hour, left):
    monkeypatch.setattr(chores.snapshots, "take_daily_if_due", lambda: None)
    events.edit(event, ORGANISER, keeps_contacts_days=7)
    anna, juris = join(event, "anna", invite=True), online(event, "Juris", phone="20000001")
    with time_machine.travel(datetime(2031, 12, 19, hour, 30, tzinfo=UTC)):
        chores.tidy()
    assert [fresh(anna).email, fresh(juris).phone] == left
    assert (fresh(anna).name, fresh(anna).invitee.email) == ("anna", "anna@example.com")


def test_a_setting_that_erases_at_once_asks_first(event):
    anna = join(event, "anna")
    with time_machine.travel(datetime(2032, 1, 1, tzinfo=UTC)):
        organiser = account_client()
        asked = submit(organiser, EDIT, keeps_contacts_days=7)
        assert "erased for good: 1" in asked.text
        contacts.erase_all_due()
        assert fresh(anna).email
        go_ahead(organiser, asked)
        contacts.erase_all_due()
    assert not fresh(anna).email


def test_an_erased_person_leaves_the_queue_and_the_page_speaks_of_backups(event, organiser):
    events.edit(event, ORGANISER, capacity=1)
    anna, erased, _ = (online(event, name) for name in ("Anna", "Dace", "Juris"))
    assert "backup" in organiser.get(url("erase", erased.pk)).text
    people.erase(event, ORGANISER, erased.pk)
    entries.cancel(event, PUBLIC, anna.token)
    assert names(event.entries.live()) == names(event.entries.placed()) == ["Juris"]


def test_the_console_holds_no_address():
    record = logging.makeLogRecord({"msg": "Refused: {'jānis.b+x@example.com': (550, 'No')}"})
    assert DiscreetFormatter().format(record) == "Refused: {'[address]': (550, 'No')}"
