from datetime import UTC, datetime, timedelta

import pytest

from tests.knockout.buttons import press
from tests.knockout.samples import confirm, finish_stage, play, seated_event, table
from tests.people import ORGANISER, REFEREE, client_as, refused
from tournaments.knockout.services import clock, tables
from tournaments.knockout.state import load_day


def at(minutes):
    return datetime(2026, 12, 12, 12, tzinfo=UTC) + timedelta(minutes=minutes)


@pytest.fixture
def event(time_machine):
    time_machine.move_to(at(-5), tick=False)
    event = seated_event(8)
    time_machine.move_to(at(0), tick=False)
    return event


def test_the_clock_waits_until_it_is_started(event):
    assert table(event).clock.left(at(10)) == timedelta(minutes=30)
    clock.start(event, ORGANISER, 1)
    assert table(event).clock.ends_at == at(30)
    with refused("clock-started"):
        clock.start(event, ORGANISER, 1)


def test_a_pause_moves_the_end_by_its_length(event, time_machine):
    clock.start(event, ORGANISER, 1)
    time_machine.move_to(at(10), tick=False)
    clock.pause(event, ORGANISER, 1)
    assert (table(event).clock.ends_at, table(event).clock.left(at(99))) == (
        None,
        timedelta(minutes=20),
    )
    time_machine.move_to(at(17), tick=False)
    clock.resume(event, ORGANISER, 1)
    assert table(event).clock.ends_at == at(37)


@pytest.mark.parametrize(("asked_at", "ends_at"), [(20, 35), (33, 38)])
def test_extra_time_is_for_one_table(event, time_machine, asked_at, ends_at):
    clock.start(event, ORGANISER, 1)
    time_machine.move_to(at(asked_at), tick=False)
    clock.extend(event, REFEREE, table(event).table.pk)
    assert [table(event, n).clock.ends_at for n in (1, 2)] == [at(ends_at), at(30)]


def test_late_deals_are_taken_and_the_break_counts_from_the_last_table(event, time_machine):
    clock.start(event, ORGANISER, 1)
    for number, minute in [(1, 31), (2, 44)]:
        assert load_day(event).break_ends_at is None
        time_machine.move_to(at(minute), tick=False)
        confirm(event, play(event, table(event, number), [1, 2, 3, 4]))
    day = load_day(event)
    assert day.break_ends_at == day.outlook[0].starts_at == at(59)


def test_the_final_can_be_started_but_has_no_clock(client):
    event = seated_event(6)
    assert "find your seat" in client.get("/events/cup/projector/").text
    organiser = client_as(event, "organiser")
    press(organiser, "control", "start", 1)
    projector = client.get("/events/cup/projector/").text
    assert [each for each in ("find your seat", 'class="clock"') if each in projector] == []
    with refused("final-untimed"):
        clock.pause(event, ORGANISER, 1)


@pytest.mark.parametrize(("more_deals", "ends_at"), [(0, 45), (1, 55)])
def test_the_break_runs_on_unless_a_reopened_table_plays_on(
    event, time_machine, more_deals, ends_at
):
    time_machine.move_to(at(30), tick=False)
    finish_stage(event)
    time_machine.move_to(at(40), tick=False)
    tables.reopen(event, REFEREE, table(event).pk)
    assert load_day(event).break_ends_at == at(45)
    confirm(event, play(event, table(event), *[[1, 2, 3, 4]] * more_deals))
    assert load_day(event).break_ends_at == at(ends_at)
