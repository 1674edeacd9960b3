"""Another day, hour or venue: the deadlines follow, and the players are told."""

from datetime import date, datetime

import pytest

from tests.people import ORGANISER, REFEREE, client_as, fields_of, go_ahead
from tests.registration.samples import make_event
from tests.registration.steps import delivered, join, online, url
from tournaments.core.models import Competition
from tournaments.registration.services import door, events

pytestmark = pytest.mark.django_db


@pytest.fixture
def event():
    return make_event(day=date(2031, 3, 22), capacity=2)


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


def send(organiser, page="edit", **typed):
    return organiser.post(url(page), fields_of(organiser.get(url(page))) | typed)


def moments(event):
    event.refresh_from_db()
    return [f"{getattr(event, name).astimezone(event.zone):%m-%d %R}" for name in events.MOMENTS]


def consequences(preview):
    return fields_of(preview)["consent-shown"]


@pytest.mark.parametrize(
    ("page", "typed"),
    [("edit", {"starts_at": "2031-04-05T14:00"}), ("postpone", {"day": "2031-04-05"})],
)
def test_a_new_day_is_previewed_moves_the_deadlines_and_is_mailed_once(
    postbox, event, organiser, page, typed
):
    join(event, "Anna"), online(event, "Biruta"), join(event, "Cilda")
    delivered(postbox)
    preview = send(organiser, page, **typed)
    assert consequences(preview) == [
        "The tournament moves from 22/03/2031 14:00, Pastnieka māja"
        " to 05/04/2031 14:00, Pastnieka māja.",
        "Check-in closes: 05/04/2031 13:45. Online and desk registration closes: 04/04/2031 23:59.",
        "These are mailed (2): Anna, Cilda.",
        "These gave no email, so tell them yourself (1): Biruta.",
    ]
    assert (moments(event)[0], delivered(postbox)) == ("03-22 14:00", [])
    for _ in range(2):
        assert "Saved." in go_ahead(organiser, preview).text
    # Summer time begins in between.
    assert moments(event) == ["04-05 14:00", "04-05 00:00", "04-05 13:45"]
    assert delivered(postbox) == [(f"{n}@example.com", "A new date") for n in ("Anna", "Cilda")]
    placed, waiting = (letter.get_content() for letter in postbox.letters)
    assert "You have a place." in placed
    assert "on the waiting list" in waiting


@pytest.mark.parametrize(
    ("typed", "fact"),
    [
        ({"venue": "Osta"}, "Where: Osta"),
        ({"starts_at": "2031-03-22T12:00"}, "22 March 2031, 12:00"),
    ],
)
def test_a_new_venue_or_hour_is_mailed_and_keeps_the_check_ins(
    postbox, event, organiser, typed, fact
):
    door.check_in(event, REFEREE, join(event, "Anna").pk)
    delivered(postbox)
    go_ahead(organiser, send(organiser, **typed))
    assert delivered(postbox) == [("Anna@example.com", "A new time or place")]
    assert fact in postbox.letters[0].get_content()
    assert event.entries.present().count() == 1


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ({"starts_at": "2031-03-15T16:00"}, ["03-15 16:00", "03-15 00:00", "03-15 15:45"]),
        ({"starts_at": "2031-03-23T00:05"}, ["03-23 00:05", "03-23 00:00", "03-22 23:50"]),
        (
            {"starts_at": "2031-03-23T14:00", "door_closes_at": "2031-03-23T13:00"},
            ["03-23 14:00", "03-23 00:00", "03-23 13:00"],
        ),
        (
            {"starts_at": "2031-03-23T14:00", "time_zone": "Europe/Madrid"},
            ["03-23 14:00", "03-23 00:00", "03-23 13:45"],
        ),
        ({"door_closes_at": "2031-03-22T13:55"}, ["03-22 14:00", "03-22 00:00", "03-22 13:55"]),
    ],
)
def test_a_deadline_follows_the_start_unless_it_was_edited_too(event, organiser, typed, expected):
    assert send(organiser, **typed).status_code == 302  # With no players, nothing is asked.
    assert moments(event) == expected


def test_an_earlier_hour_takes_along_a_registration_that_would_close_after_it(event):
    events.edit(event, ORGANISER, online_closes_at=datetime(2031, 3, 22, 13, tzinfo=event.zone))
    events.edit(event, ORGANISER, starts_at=datetime(2031, 3, 22, 11, tzinfo=event.zone))
    assert moments(event) == ["03-22 11:00", "03-22 11:00", "03-22 10:45"]


def test_the_preview_names_those_whose_place_or_check_in_changes(event, organiser):
    anna, _, cilda = (online(event, name) for name in ("Anna", "Biruta", "Cilda"))
    for entry in (anna, cilda):
        door.check_in(event, REFEREE, entry.pk)
    door.release(event, ORGANISER)
    assert consequences(send(organiser, starts_at="2031-03-23T14:00"))[2:] == [
        "These must check in again (2): Anna, Cilda.",
        "These get a place (1): Biruta.",
        "These return to the waiting list (1): Cilda.",
        "This site sends no mail. Tell the players yourself (3): Anna, Biruta, Cilda.",
    ]


def test_nobody_is_mailed_of_other_settings_a_past_start_or_an_event_under_way(
    postbox, event, organiser
):
    join(event, "Anna")
    delivered(postbox)
    assert send(organiser, name="Kauss").status_code == 302
    preview = send(organiser, starts_at="2020-03-22T14:00")
    assert consequences(preview)[-1] == "That time has passed, so nobody is mailed."
    go_ahead(organiser, preview)
    Competition.objects.update(status="running")
    assert send(organiser, starts_at="2031-03-22T14:00").status_code == 302
    assert delivered(postbox) == []


def test_a_program_that_posts_the_bare_day_is_not_asked(postbox, event, organiser):
    join(event, "Anna")
    delivered(postbox)
    assert organiser.post(url("postpone"), {"day": "2031-03-23"}).status_code == 302
    assert delivered(postbox) == [("Anna@example.com", "A new date")]
