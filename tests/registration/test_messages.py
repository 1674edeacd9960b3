"""The organiser writes to players."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.knockout.samples import finish_stage, open_stage, seated_event, table
from tests.people import ORGANISER, client_as, fields_of, refused
from tests.registration.samples import add_players, make_event
from tests.registration.steps import delivered, join, names, online, press, text_to, url
from tournaments.core import outbox
from tournaments.core.actions import PUBLIC
from tournaments.registration.models import Message
from tournaments.registration.services import entries, events, ledger, messages

pytestmark = pytest.mark.django_db

TYPED = {"subject": "Parking & <more>", "body": "In the yard.\r\n{{ link }} <b>"}


@pytest.fixture
def event(postbox):
    event = make_event(capacity=3)
    ledger.take_fee(event, ORGANISER, join(event, "paid").pk)
    join(event, "owing", "ca"), online(event, "Silent", phone="20000001")
    join(event, "waits", "lv")
    entries.cancel(event, PUBLIC, join(event, "gone").token)
    delivered(postbox)
    return event


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


def preview(organiser, **typed):
    return organiser.post(url("write"), fields_of(organiser.get(url("write"))) | TYPED | typed)


def step(organiser, page, name, **typed):
    return organiser.post(url("write"), fields_of(page) | {"step": name} | typed, follow=True)


def write(event, group="everybody", subject="Parking"):
    message = Message(group=group, subject=subject, body="In the yard.")
    return messages.send(event, ORGANISER, message, "http://testserver")


def recipients(postbox):
    return [to.partition("@")[0] for to, _ in delivered(postbox)]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"group": "everybody"}, ["paid", "owing", "waits"]),
        ({"group": "placed"}, ["paid", "owing"]),
        ({"group": "unpaid"}, ["owing"]),
        ({"group": "waiting"}, ["waits"]),
        ({"language": "ca"}, ["owing"]),
    ],
)
def test_a_group_is_previewed_and_then_mailed_once(postbox, organiser, typed, expected):
    shown = preview(organiser, **typed)
    assert (sorted(names(shown.context["mailed"])), recipients(postbox)) == (sorted(expected), [])
    for _ in range(2):
        step(organiser, shown, "send")
    assert recipients(postbox) == expected


def test_the_finalists_are_those_at_the_last_table():
    event = seated_event(10)
    finalists = Message(event=event, group="finalists")
    assert not messages.readers(finalists)
    finish_stage(event)
    open_stage(event)
    assert {entry.pk for entry in messages.readers(finalists)} == set(table(event).players)
    assert messages.readers(finalists).count() == 6


def test_each_reader_gets_the_text_as_typed_with_their_own_status_and_link(
    postbox, event, organiser
):
    shown = preview(organiser)
    assert names(shown.context["unreached"]) == ["Silent"]
    assert event.entries.get(name="paid").token not in shown.text
    step(organiser, shown, "send")
    assert {subject for _, subject in delivered(postbox)} == {"Parking & <more>"}
    assert [letter["Content-Language"] for letter in postbox.letters] == ["en", "ca", "lv"]
    text = text_to(postbox, "paid")
    for part in ("In the yard.\r\n{{ link }} <b>", "You have a place"):
        assert part in text
    assert event.entries.get(name="paid").get_absolute_url() in text
    assert "Sent: 3 of 3" in organiser.get(url("write")).text


def test_a_test_mail_goes_to_one_address_and_holds_no_private_link(postbox, event, organiser):
    postbox.letters.clear()
    page = step(organiser, preview(organiser), "test", test_to="olga@example.com")
    assert "A test mail has gone to olga@example.com" in page.text
    [letter] = postbox.letters
    assert (letter["To"], letter["Subject"].split()[0]) == ("olga@example.com", "[Test]")
    assert "/me/" not in letter.get_content()
    assert (recipients(postbox), event.messages.count()) == ([], 0)
    refusal = step(organiser, page, "test", test_to="nobody@example.com")
    assert "No such mailbox" in refusal.text
    assert fields_of(refusal)["body"] == [TYPED["body"]]


def test_a_text_changed_after_its_preview_is_shown_again_first(postbox, organiser):
    again = step(organiser, preview(organiser), "send", group="waiting")
    assert ("Check it once more" in again.text, recipients(postbox)) == (True, [])
    step(organiser, again, "send")
    assert recipients(postbox) == ["waits"]


def test_a_second_tab_does_not_send_the_same_message_again(postbox, organiser):
    tabs = preview(organiser), preview(organiser)
    answers = [step(organiser, tab, "send") for tab in tabs]
    assert "was sent within the last hour" in answers[1].text
    assert len(recipients(postbox)) == 3


def test_whoever_has_left_the_group_meanwhile_is_spared(postbox, event):
    write(event, "unpaid")
    ledger.take_fee(event, ORGANISER, event.entries.get(name="owing").pk)
    assert recipients(postbox) == []
    with refused("nobody"):
        write(event, "finalists")


def test_sending_can_be_stopped_and_a_message_removed(postbox, event, organiser):
    message = write(event)
    press(organiser, url("write"), url("stop-mail", message.pk))
    assert recipients(postbox) == []
    assert "Parking" not in press(organiser, url("write"), url("remove-mail", message.pk))


def test_a_refused_address_or_a_dead_server_costs_nobody_else_a_mail_or_doubles_one(postbox, event):
    event.entries.filter(name="owing").update(email="nobody@example.com")
    write(event)
    postbox.stop()
    assert recipients(postbox) == []
    postbox.start()
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        assert recipients(postbox) == ["paid", "waits"]
    assert "Nr. 2" in outbox.troubled(event).get().error


def test_a_ticket_mail_overtakes_a_mailing(postbox):
    event = make_event()
    add_players(event, 10)
    event.entries.update(email="crowd@example.com")
    write(event)
    join(event, "anna")
    order = recipients(postbox)
    assert (len(order), order.index("anna")) == (11, 1)


def test_without_mail_the_page_says_so_and_offers_the_text_and_the_list(organiser, settings):
    settings.EMAIL_HOST = ""
    page = preview(organiser)
    assert "This site sends no mail" in page.text
    assert "owing@example.com, paid@example.com, waits@example.com" in page.text
    assert "Silent 20000001" in page.text
    assert 'value="send"' not in page.text
    assert not step(organiser, page, "send").context["competition"].messages.exists()


def test_news_is_not_left_to_the_foot_of_a_message(postbox, event):
    write(event)
    events.call_off(event, ORGANISER)
    assert [subject for to, subject in delivered(postbox) if to == "paid@example.com"] == [
        "Parking",
        "The tournament is cancelled",
    ]


def test_a_server_that_takes_one_mail_at_a_time_gets_them_all_in_one_job(postbox):
    event = make_event()
    add_players(event, 12)
    event.entries.update(email="crowd@example.com")
    write(event)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(12):
            postbox.allowance = 1
            assert (recipients(postbox), event.jobs.count()) == (["crowd"], 1)
            clock.shift(20)
    assert (event.messages.get().sent, outbox.troubled(event).count()) == (12, 0)
