from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.template.loader import render_to_string
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from tests.people import ORGANISER, client_as, go_ahead
from tests.registration.samples import add_players, make_event
from tests.registration.steps import at_desk, fresh, names, online, url
from tournaments.registration import bots
from tournaments.registration.models import Entry, Event
from tournaments.registration.services import door

pytestmark = pytest.mark.django_db

ANNA = {"name": "Anna Liepa", "email": "anna@example.com", "phone": "+371 20000001"}


def test_the_form_says_that_the_name_is_public_and_leads_to_the_private_page(event, client):
    assert "The name will be public" in client.get(url("register")).text
    page = client.post(url("register"), ANNA, follow=True)
    assert page.request["PATH_INFO"] == event.entries.get().get_absolute_url()
    assert "You have a place" in page.text
    assert page["Cache-Control"] == "private, no-cache"


def test_a_form_that_is_sent_twice_registers_once(event, client):
    first, second = (client.post(url("register"), {**ANNA, "key": "k"}) for _ in range(2))
    assert first.url == second.url
    assert event.entries.count() == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": " \u200b "},
        {"name": "123"},
        {"name": "x" * 101},
        {"name": "Buy at https://example.com"},
        {"email": "anna@"},
        {"email": "a@example.com\nBcc: b@example.com"},
        {"phone": "ask me"},
    ],
)
def test_wrong_details_are_marked_and_the_rest_is_kept(event, client, wrong):
    page = client.post(url("register"), ANNA | wrong)
    assert page.context["form"].errors.keys() == wrong.keys()
    assert all(value in page.text for name, value in ANNA.items() if name not in wrong)
    assert not event.entries.exists()


def test_a_form_sent_after_the_deadline_says_why_and_keeps_what_was_typed(event, client):
    with time_machine.travel(event.online_closes_at):
        page = client.post(url("register"), ANNA)
    assert "You can still register at the venue" in page.text
    assert 'value="Anna Liepa"' in page.text


def test_a_namesake_is_asked_and_learns_nothing_of_the_other(event, client):
    client.post(url("register"), ANNA)
    page = client.post(url("register"), {"name": "anna liepa"})
    assert "This is a different person" in page.text
    assert "anna@example.com" not in page.text
    client.post(url("register"), {"name": "anna liepa", "is_namesake": "on"})
    assert event.entries.count() == 2


def test_a_bot_that_fills_the_hidden_field_is_turned_away(event, client):
    page = client.post(url("register"), {**ANNA, "homepage": "pills"})
    assert "could not be accepted" in page.text
    assert not event.entries.exists()


def test_a_busy_address_must_take_a_persons_time_and_has_a_limit(event, client, monkeypatch):
    monkeypatch.setattr(bots, "BUSY", 1)
    monkeypatch.setattr(bots, "MAX_IN_AN_HOUR", 4)

    def send(name, seconds=0, **options):
        served = client.get(url("register")).context["form"].served_now
        clock.shift(seconds)
        client.post(url("register"), {"name": name, "served": served}, **options)

    # An address's hour ends at a fixed second, which must not fall among the first forms.
    with time_machine.travel(timezone.now().replace(minute=0, second=0), tick=False) as clock:
        send("First")
        send("Hasty")
        client.post(url("register"), {"name": "Forged", "served": "0"})
        send("Patient", 5)
        send("One too many", 5)
        send("Elsewhere", REMOTE_ADDR="127.0.0.2")
        send("Next hour", 3600)
    assert names(event.entries.order_by("pk")) == ["First", "Patient", "Elsewhere", "Next hour"]


def test_a_whole_restaurant_registers_from_one_address_and_some_send_twice(event, client):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        served = client.get(url("register")).context["form"].served_now
        clock.shift(20)
        for n in [*range(300), *range(0, 300, 10)]:
            form = {"name": f"Guest {n}", "key": f"key {n}", "served": served}
            assert client.post(url("register"), form).status_code == 302
    assert event.entries.count() == 300


def test_a_full_hall_and_its_waiting_list_stay_under_the_limit(rf):
    with time_machine.travel(timezone.now(), tick=False):
        counts = [bots.throttle(rf.post("/")) for _ in range(4000)]
    assert counts[-1] == 4000


def test_ipv4_visitors_of_a_dual_stack_server_are_counted_apart(rf):
    forms = [rf.post("/", REMOTE_ADDR=f"::ffff:127.0.0.{n}") for n in (1, 2)]
    assert [bots.throttle(form) for form in forms] == [1, 1]


def test_a_player_corrects_cancels_and_returns_by_the_private_link(event, client):
    entry = online(event, "Ana")
    client.post(url("correct", entry.token), {**ANNA, "language": "ca"})
    assert (fresh(entry).name, fresh(entry).language) == ("Anna Liepa", "ca")
    asked = client.get(url("cancel", entry.token))
    assert fresh(entry).has_place
    go_ahead(client, asked)
    assert "Your entry is cancelled" in client.get(entry.get_absolute_url()).text
    client.post(url("restore", entry.token))
    assert fresh(entry).has_place


def test_each_entry_has_its_own_limit_of_corrections(event, client, monkeypatch):
    monkeypatch.setattr(bots, "MAX_IN_AN_HOUR", 1)
    anna, juris = online(event, "Anna"), online(event, "Juris")

    def correct(entry, email, by=client, **options):
        details = {"name": entry.name, "email": email, "language": "en"}
        return by.post(url("correct", entry.token), details, **options)

    with time_machine.travel(timezone.now(), tick=False) as clock:
        for n in range(20):
            assert correct(anna, f"anna{n}@example.com").status_code == 302
        page = correct(anna, "more@example.com", REMOTE_ADDR="127.0.0.2")
        assert "corrected too many times" in page.text
        assert "more@example.com" in page.text
        assert fresh(anna).email == "anna19@example.com"
        assert correct(juris, "juris@example.com").status_code == 302
        assert client.post(url("register"), {"name": "Līga"}).status_code == 302
        assert correct(anna, "a@example.com", client_as(event, "organiser")).status_code == 302
        clock.shift(3601)
        assert correct(anna, "later@example.com").status_code == 302


def test_once_play_has_begun_a_player_cannot_rename(event, client):
    entry = online(event, "Anna")
    Event.objects.update(status="running")
    page = client.post(url("correct", entry.token), {"name": "Champion", "language": "en"})
    assert "Only the organiser can change a name now." in page.text


def test_a_private_link_works_in_its_own_event_only(event, client):
    stranger = online(make_event("other"), "Anna")
    assert client.get(f"/events/cup/me/{stranger.token}/").status_code == 404
    assert client.post(url("cancel", stranger.token)).status_code == 404


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("ber", ["Jānis Bērziņš", "Anna Alberta"]),
        ("berzins", ["Jānis Bērziņš"]),
        ("BĒRZ jan", ["Jānis Bērziņš"]),
        ("marcelli", ["Marcel·lí Puig-Roca"]),
        ("puig-ro", ["Marcel·lí Puig-Roca"]),
        ("#2", ["Jānis Bērziņš"]),
        ("%", []),
        ("\x00zz", []),
    ],
)
def test_the_door_finds_a_name_however_it_is_typed(event, query, found):
    add_players(event, ["Anna Alberta", "Jānis Bērziņš", "Marcel·lí Puig-Roca"])
    assert (
        names(client_as(event, "referee").get(url("door"), {"q": query}).context["page"]) == found
    )


def test_undo_at_the_door_spares_a_fee_that_was_paid_earlier(event):
    anna, client = at_desk(event, "Anna"), client_as(event, "organiser")
    page = client.post(url("check-in", anna.pk), {"pays": "True"}, follow=True)
    assert "Checked in: Anna." in page.text
    assert not page.context["receipt"]


def test_the_list_sorts_by_the_alphabet_and_can_be_narrowed(event):
    add_players(event, ["Dace", "Čaks", "Cvetkovs"])
    at_desk(event, "Ābols")
    online(event, "Zane", email="zz@example.com")
    client = client_as(event, "organiser")

    def listed(**query):
        return names(row.record for row in client.get(url("entries"), query).context["table"].rows)

    assert listed() == ["Ābols", "Cvetkovs", "Čaks", "Dace", "Zane"]
    assert listed(sort="-name") == ["Zane", "Dace", "Čaks", "Cvetkovs", "Ābols"]
    assert listed(sort="state", show="absent") == ["Ābols", "Zane"]
    assert listed(show="owing", q="a") == ["Čaks", "Dace", "Zane"]
    assert listed(q="zz@ex") == ["Zane"]
    assert len(listed(sort="-state")) == len(listed(sort="source")) == 5


def test_a_name_stays_text_on_every_page(event):
    entry = at_desk(event, "<b>Anna</b>")
    client = client_as(event, "organiser")
    pages = [url(name) for name in ("entries", "cash")] + [
        *(url(name, entry.pk) for name in ("entry", "erase", "refund", "waive")),
        f"{url('desk')}?desk={entry.desk_id}&done={entry.pk}",
        client.post(url("check-in", entry.pk)).url,
        entry.get_absolute_url(),
    ]
    for address in pages:
        text = client.get(address).text
        assert "&lt;b&gt;Anna" in text
        assert "<b>Anna" not in text


def test_query_counts_do_not_grow_with_the_field(event):
    entry, client = at_desk(event, "Anna"), client_as(event, "organiser")
    pages = [*map(url, ("entries", "door", "cash", "register")), url("entry", entry.pk)]
    pages += [f"{url('desk')}?desk={entry.desk_id}", entry.get_absolute_url()]

    def counts():
        for address in pages:
            with CaptureQueriesContext(connection) as queries:
                client.get(address)
            yield len(queries)

    door.register_at_door(event, ORGANISER, Entry(name="Juris"))
    small = list(counts())
    for _ in range(5):
        at_desk(event, "Anna", is_namesake=True)
        door.register_at_door(event, ORGANISER, Entry(name="Juris"), is_namesake=True)
    add_players(event, 200)
    assert list(counts()) == small


def test_the_offer_follows_the_places_and_the_clock():
    event = make_event(capacity=3, held_places=2)

    def offer():
        return render_to_string("registration/offer.html", {"competition": event})

    assert "Register" in offer().split()
    online(event, "Anna")
    assert "Join the waiting list" in offer()
    with time_machine.travel(event.door_closes_at - timedelta(hours=1)):
        assert "2 <small>/ 3</small>" in offer()
        assert url("register") not in offer()
