from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
import time_machine

from tests.people import ORGANISER, REFEREE, refused
from tests.registration.samples import add_players, make_event
from tests.registration.steps import at_desk, fresh, names, online, seat
from tournaments.core.actions import PUBLIC, Refusal
from tournaments.registration.models import Entry
from tournaments.registration.services import door, entries, events, people, places

pytestmark = pytest.mark.django_db


def walk_in(event, name, actor=REFEREE, **options):
    return door.register_at_door(event, actor, Entry(name=name), **options)


def at(day, hour, minute, second=0):
    """A time in Riga in December 2026, which is two hours ahead of UTC."""
    moment = datetime(2026, 12, day, hour, minute, second, tzinfo=UTC) - timedelta(hours=2)
    return time_machine.travel(moment, tick=False)


@pytest.mark.parametrize("register", [online, at_desk])
def test_registration_in_advance_lasts_to_the_end_of_the_day_before(register):
    event = make_event(day=date(2026, 12, 12))
    with at(11, 23, 59, 59):
        register(event, "Anna")
    with at(12, 0, 0), refused("closed") as caught:
        register(event, "Juris")
    assert "12/12/2026 13:45" in caught.value.message
    assert names(event.entries.all()) == ["Anna"]


def test_the_door_closes_at_a_quarter_to_two_and_only_the_organiser_admits_later():
    event = make_event(day=date(2026, 12, 12))
    [late] = add_players(event, ["Juris"], checked_in=False)
    with at(12, 13, 44, 59):
        walk_in(event, "Anna")
    with at(12, 13, 45):
        for actor, is_late in [(REFEREE, False), (REFEREE, True), (ORGANISER, False)]:
            with refused("closed"):
                walk_in(event, "Ilze", actor, is_late=is_late)
            with refused("closed"):
                door.check_in(event, actor, late.pk, is_late=is_late)
        door.check_in(event, ORGANISER, late.pk, is_late=True)
    assert sorted(names(event.entries.present())) == ["Anna", "Juris"]
    assert str(event.audit_entries.first()) == "Admitted after the deadline: Juris."


def test_all_ways_share_one_capacity_and_nobody_pays_to_wait():
    event = make_event(capacity=3)
    for name, register in zip("ABCDEF", [online, at_desk, walk_in] * 2, strict=True):
        register(event, name)
    assert names(event.entries.waiting()) == ["D", "E", "F"]
    assert [line.entry.name for line in event.payments.all()] == ["B", "C"]


def test_a_full_event_without_a_waiting_list_refuses():
    event = make_event(capacity=1, has_waiting_list=False)
    online(event, "Anna")
    with refused("full"):
        online(event, "Juris")
    assert event.entries.count() == 1


def test_the_waiting_list_has_a_limit(monkeypatch):
    monkeypatch.setattr(places, "MAX_WAITING", 1)
    event = make_event(capacity=1)
    online(event, "A"), online(event, "B")
    with refused("full"):
        online(event, "C")


def test_the_waiting_list_moves_up_in_order():
    event = make_event(capacity=1)
    first, *_, last = (online(event, name) for name in "ABCDE")
    assert places.position(last) == 4
    entries.cancel(event, PUBLIC, first.token)
    assert names(event.entries.placed()) == ["B"]
    events.edit(event, ORGANISER, capacity=3)
    assert names(event.entries.waiting()) == ["E"]


def test_one_who_takes_a_cancellation_back_joins_the_end_of_the_queue():
    event = make_event(capacity=1)
    first, *_ = (online(event, name) for name in "ABC")
    entries.cancel(event, PUBLIC, first.token)
    entries.restore(event, PUBLIC, first.token)
    assert names(event.entries.waiting()) == ["C", "A"]


def test_held_places_go_only_to_people_at_the_door():
    event = make_event(capacity=3, held_places=2)
    a, b, c = (online(event, name) for name in "ABC")
    assert names(event.entries.waiting()) == ["B", "C"]
    assert walk_in(event, "D").has_place
    assert door.check_in(event, REFEREE, c.pk).has_place
    assert walk_in(event, "E").is_waiting
    entries.cancel(event, PUBLIC, a.token)
    assert fresh(b).has_place


def test_a_seated_player_cannot_cancel_or_be_checked_out(event):
    anna, juris = add_players(event, 2)
    seat(anna, juris)
    with refused("seated"):
        entries.cancel(event, PUBLIC, anna.token)
    with refused("seated"):
        door.check_out(event, ORGANISER, anna.pk)


def test_a_draft_draw_stops_nobody_from_cancelling(event):
    anna, juris = add_players(event, 2)
    seat(anna, juris, published=False)
    entries.cancel(event, PUBLIC, anna.token)
    assert list(event.entries.present()) == [juris]


def test_a_list_is_enrolled_in_a_few_queries_and_keeps_to_the_capacity(
    event, django_assert_max_num_queries
):
    with django_assert_max_num_queries(60):  # SQLite takes about 50 rows in one statement.
        added = add_players(event, 2000)
    assert [entry.number for entry in added] == list(range(1, 2001))
    with refused("full"):
        add_players(event, 1)


def test_releasing_admits_those_at_the_door_first_and_can_be_undone():
    event = make_event(capacity=3)
    here, _, _, _, _, sixth = (online(event, name) for name in "ABCDEF")
    door.check_in(event, REFEREE, here.pk)
    door.check_in(event, REFEREE, sixth.pk)
    before = list(event.entries.order_by("pk").values())
    release = door.release(event, ORGANISER)
    states = dict(event.entries.values_list("name", "state"))
    assert states == {
        **dict.fromkeys("ADF", "registered"),
        **dict.fromkeys("BC", "released"),
        "E": "waiting",
    }
    assert sorted(names(event.entries.present())) == ["A", "F"]
    door.undo_release(event, ORGANISER, release.pk)
    assert list(event.entries.order_by("pk").values()) == before


def test_a_release_is_not_undone_over_the_heads_of_those_who_came_since():
    event = make_event(capacity=1)
    absent = online(event, "A")
    release = door.release(event, ORGANISER)
    walk_in(event, "B")
    with refused("full"):
        door.undo_release(event, ORGANISER, release.pk)
    assert fresh(absent).state == "released"


def test_a_release_is_not_undone_once_somebody_admitted_is_seated():
    event = make_event(capacity=1)
    online(event, "A")
    admitted = walk_in(event, "B")
    release = door.release(event, ORGANISER)
    seat(admitted)
    with refused("seated"):
        door.undo_release(event, ORGANISER, release.pk)


def test_a_released_player_who_turns_up_gets_a_free_place(event):
    anna = online(event, "Anna")
    door.release(event, ORGANISER)
    assert door.check_in(event, REFEREE, anna.pk).has_place


@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_steps_overfills_the_event_or_leaves_a_place_unused(seed):
    rng, event = Random(seed), make_event(capacity=5, held_places=seed)
    field = [online(event, "First")]
    steps = [
        lambda _: field.append(online(event, f"Player {len(field)}")),
        lambda _: field.append(walk_in(event, f"Player {len(field)}")),
        lambda entry: entries.cancel(event, PUBLIC, entry.token),
        lambda entry: entries.restore(event, PUBLIC, entry.token),
        lambda entry: door.check_in(event, REFEREE, entry.pk),
        lambda entry: door.check_out(event, REFEREE, entry.pk),
        lambda entry: people.merge(event, ORGANISER, entry.pk, event.entries.listed().last().pk),
        lambda _: door.undo_release(event, ORGANISER, door.release(event, ORGANISER).pk),
    ]
    for _ in range(50):
        with suppress(Refusal):
            rng.choice(steps)(rng.choice(event.entries.listed().order_by("pk")))
        placed, waiting = event.entries.placed().count(), event.entries.waiting()
        assert placed <= 5
        assert not waiting or placed >= 5 - seed
        assert not waiting.exclude(checked_in_at=None) or placed == 5
