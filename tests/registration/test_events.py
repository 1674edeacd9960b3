from datetime import UTC, date, datetime
from decimal import Decimal
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from tests.people import ORGANISER, REFEREE, account_client, client_as, refused
from tests.registration.samples import add_players, make_event
from tests.registration.steps import at_desk, fresh, names, online, seat, url
from tournaments.registration.models import Event
from tournaments.registration.services import events

pytestmark = pytest.mark.django_db

NEW = {
    "name": "Ziemas cūkas",
    "day": "2031-12-12",
    "start": "14:00",
    "venue": "Upe",
    "capacity": "60",
    "fee": "2,50",
    "currency": "eur",
    "language": "lv",
}


def as_shown(client, address):
    """What a browser sends when the form is left as it is."""
    form = client.get(address).context["form"]
    with timezone.override("Europe/Riga"):
        values = {field: field.value() for field in form}
        return {
            field.name: value is True or field.field.widget.format_value(value)
            for field, value in values.items()
            if value is not None and value is not False
        }


def settings_as_shown(client):
    return as_shown(client, url("edit"))


def test_a_new_event_has_the_regulations_defaults():
    event = make_event(day=date(2026, 12, 12))
    assert event.starts_at == datetime(2026, 12, 12, 12, 0, tzinfo=UTC)
    assert event.door_closes_at == datetime(2026, 12, 12, 11, 45, tzinfo=UTC)
    assert event.online_closes_at == datetime(2026, 12, 11, 22, 0, tzinfo=UTC)
    assert f"{event.online_until:%d %H:%M}" == "11 23:59"
    assert (event.venue, event.fee, event.currency) == ("Pastnieka māja", 2, "LVL")
    assert names(event.desks.all()) == ["Pastnieka māja", "Libava", "Upe"]


def test_the_command_creates_an_event_and_prints_its_address():
    out = StringIO()
    call_command("create_event", "kauss", "--date", "2026-12-12", "--capacity", "48", stdout=out)
    assert out.getvalue() == "/events/kauss/\n"
    assert Event.objects.get(slug="kauss", first_day="2026-12-12").capacity == 48


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("cup --date 2026-12-12", "already has the address"),
        ("new --date 2026-12-12", "reserved"),
        ("a/b --date 2026-12-12", "slug"),
        ("other --date 2026-02-30", "valid date"),
        ("other --date 0001-01-01", "1900"),
        ("other --date 2026-12-12 --capacity 2001", "2000"),
        ("other --date 2026-12-12 --capacity 0", "capacity"),
        ("other --date 2026-12-12 --capacity -5", "capacity"),
    ],
)
def test_the_command_names_what_is_wrong(event, words, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("create_event", *words.split())
    assert Event.objects.count() == 1


def test_the_form_asks_for_the_places_and_offers_the_rest():
    client = account_client()
    shown = as_shown(client, "/events/new/")
    assert client.post("/events/new/", shown).context["form"].errors.keys() == {"capacity"}
    client.post("/events/new/", shown | {"capacity": 99})
    event = Event.objects.get()
    assert f"{event.starts_at:%d.%m. %H:%M}" == "12.12. 12:00"
    assert (event.venue, event.fee, event.currency) == ("Pastnieka māja", 2, "LVL")
    assert event.capacity == 99


def test_the_form_makes_its_sender_the_organiser_and_finds_a_free_address():
    client = account_client("inese", is_owner=False)
    client.post("/events/new/", NEW)
    client.post("/events/new/", NEW)
    first, second = Event.objects.order_by("pk")
    assert (first.slug, second.slug) == ("ziemas-cukas", "ziemas-cukas-2")
    assert (first.fee, first.currency, first.capacity) == (Decimal("2.50"), "EUR", 60)
    assert client.get("/events/ziemas-cukas/settings/").status_code == 200


@pytest.mark.parametrize(
    "wrong", [{"fee": "-1"}, {"fee": "NaN"}, {"currency": "Ls"}, {"slug": "cup"}, {"day": ""}]
)
def test_the_form_marks_the_wrong_field_and_keeps_the_rest(event, wrong):
    page = account_client().post("/events/new/", NEW | wrong)
    assert page.context["form"].errors.keys() == wrong.keys()
    assert "Ziemas cūkas" in page.text
    assert Event.objects.count() == 1


def test_saving_the_settings_as_shown_changes_nothing(event):
    client = client_as(event, "organiser")
    assert client.post(url("edit"), settings_as_shown(client)).status_code == 302
    assert event.audit_entries.count() == 1


def test_a_new_zone_keeps_the_times_that_were_typed():
    client = client_as(make_event(day=date(2031, 12, 12)), "organiser")
    client.post(url("edit"), settings_as_shown(client) | {"time_zone": "Europe/Madrid"})
    assert Event.objects.get().starts_at == datetime(2031, 12, 12, 13, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"capacity": "1"}, "More places than that are taken already: 2."),
        ({"capacity": "5", "held_places": "6"}, "More places are held back"),
        ({"door_closes_at": "2199-01-01T10:00"}, "must close by the start"),
        ({"starts_at": "9999-12-31T23:59"}, "2199"),
        ({"stage_minutes": "0"}, "greater than or equal to 1"),
        ({"currency": "EUR"}, "The currency cannot change"),
    ],
)
def test_settings_that_cannot_hold_are_refused(event, wrong, cause):
    at_desk(event, "Anna"), at_desk(event, "Juris")
    client = client_as(event, "organiser")
    before = Event.objects.values().get()
    assert cause in client.post(url("edit"), settings_as_shown(client) | wrong).text
    assert Event.objects.values().get() == before


def test_custom_points_need_a_number_for_each_place(event):
    client = client_as(event, "organiser")
    lists = {"2": "0/5", "3": "0, 1, 5", "4": "0 1 2 5", "5": "0 0 0 1 5", "6": "0 0 0 0 1 5"}
    page = client.post(url("points"), {"scoring": "custom", **lists, "7": "0 1 2"})
    assert list(page.context["form"].errors) == ["7"]
    client.post(url("points"), {"scoring": "custom", **lists, "7": "0 0 0 0 0 1 5"})
    client.post(url("points"), {"scoring": "loser", "3": "rubbish"})
    event.refresh_from_db()
    assert (event.scoring, event.custom_points["3"]) == ("loser", [0, 1, 5])


def test_the_points_are_fixed_once_play_has_begun_but_the_minutes_are_not():
    event = make_event(status="running")
    with refused("points-fixed"):
        events.edit(event, ORGANISER, scoring="loser")
    with refused("played"):
        events.edit(event, ORGANISER, is_rehearsal=True)
    events.edit(event, ORGANISER, scoring="order", stage_minutes=20)
    assert Event.objects.get().stage_minutes == 20


def test_postponing_into_summer_time_keeps_the_times_of_day():
    event = make_event(day=date(2031, 3, 1))
    [anna] = add_players(event, ["Anna"])
    events.postpone(event, ORGANISER, date(2031, 4, 5))
    event = Event.objects.get()
    assert event.first_day == date(2031, 4, 5)
    assert event.starts_at == datetime(2031, 4, 5, 11, 0, tzinfo=UTC)
    assert event.online_closes_at == datetime(2031, 4, 4, 21, 0, tzinfo=UTC)
    assert (fresh(anna).state, fresh(anna).checked_in_at) == ("registered", None)


def test_postponing_needs_another_day_that_has_not_passed(event):
    with refused("same-day"):
        events.postpone(event, ORGANISER, event.first_day)
    with refused("past-day"):
        events.postpone(event, ORGANISER, date(2004, 12, 12))


def test_a_cancelled_event_takes_no_entries_until_it_is_reopened(event):
    events.call_off(event, ORGANISER)
    with refused("closed"):
        online(event, "Anna")
    events.reopen(event, ORGANISER)
    assert online(event, "Anna").has_place


def test_an_event_that_was_cancelled_in_play_reopens_in_play():
    event = make_event(status="running")
    seat(*add_players(event, 2))
    events.call_off(event, ORGANISER)
    events.reopen(event, ORGANISER)
    assert Event.objects.get().status == "running"


def test_a_rehearsal_is_deleted_with_its_entries_and_cash():
    event = make_event(is_rehearsal=True)
    at_desk(event, "Anna")
    client_as(event, "organiser").post("/competitions/cup/delete/")
    assert not Event.objects.exists()


def test_desks_can_be_added_renamed_and_removed_until_they_are_used(event):
    at_desk(event, "Anna", "Upe")
    house, libava, upe = event.desks.all()
    events.name_desk(event, ORGANISER, "Osta")
    events.name_desk(event, ORGANISER, "LIBAVA", libava.pk)
    events.remove_desk(event, ORGANISER, house.pk)
    with refused("desk-exists"):
        events.name_desk(event, ORGANISER, "upe")
    with refused("desk-in-use"):
        events.remove_desk(event, ORGANISER, upe.pk)
    assert names(event.desks.all()) == ["LIBAVA", "Upe", "Osta"]


def test_only_an_organiser_announces(event):
    with refused("not-allowed"):
        events.announce(event, REFEREE, "Soup")
    client_as(event, "organiser").post(url("announce"), {"text": " Soup  is served "})
    assert Event.objects.get().announcement == "Soup is served"
