"""Absence never gains: those who return, and those who come late."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from tests.knockout.buttons import agree, press, told, url, words
from tests.knockout.samples import confirm, finish_stage, open_stage, play, seated_event, table
from tests.people import ORGANISER, client_as, consenting, refused
from tests.registration.samples import add_players
from tournaments.knockout.models import Departure
from tournaments.knockout.services import departures, seating
from tournaments.knockout.state import load_day, placings
from tournaments.printing.papers.cukas import score_sheets


def line(event, entry, number=1):
    return next(each for each in table(event, number).lines if each.entry == entry)


def rank(event, entry):
    return next(each.rank for each in placings(load_day(event)) if each.entry == entry)


@pytest.fixture
def missed_two():
    """At a table of five, seat 5 loses a deal and is disqualified. The others play two more."""
    event = seated_event(10)
    state = play(event, table(event), [1, 2, 3, 4, 5])
    cheat = list(state.players.values())[4]
    departures.disqualify(event, ORGANISER, cheat.number, "Peeked")
    play(event, state, [1, 2, 3, 4], [1, 2, 3, 4])
    return event, cheat


def test_whoever_returns_has_lost_each_missed_deal(missed_two, client):
    event, cheat = missed_two
    organiser = client_as(event, "organiser")
    preview = press(organiser, "control", "reinstate", cheat.number)
    assert f"{cheat}: Playing (before: Disqualified)." in words(preview)
    assert f"{cheat}: Out (before: Disqualified)." in words(preview)
    assert told(agree(organiser, preview, "return")) == (
        f"You agreed to this: {cheat} has missed deals, and each counts as lost. Missed: 2. "
        f"{cheat}: Playing (before: Disqualified)."
    )
    last = client.get("/api/v1/events/cup/stages/1/tables/1").json()["players"][-1]
    assert [last[key] for key in ("place", "points", "losses", "missed")] == [5, 4 + 3 + 3, 3, 2]
    assert f"{cheat} Missed, and counted as lost: 2" in words(client.get(url("table", 1, 1)))
    rows = score_sheets(event, ORGANISER, 1)[0].facts["rows"]
    assert [cells[4] for _, cells in rows[:3]] == [5, "○", "○"]


def test_a_lifted_mark_leaves_the_place_and_can_be_ruled_on_again(missed_two):
    event, cheat = missed_two
    consenting(departures.reinstate, event, ORGANISER, cheat.number, remedy="lift", reason="Wrong")
    assert (line(event, cheat).fate, rank(event, cheat)) == ("out", 10)
    assert cheat.pk not in table(event).playing
    assert not cheat.is_disqualified
    departures.disqualify(event, ORGANISER, cheat.number, "He did peek")
    assert (line(event, cheat).fate, rank(event, cheat)) == ("disqualified", None)


def test_the_preview_names_whoever_falls_below_the_cut():
    event = seated_event(10)
    state = play(event, table(event), *[[1, 2, 3, 4, 5]] * 2)
    leader, _, _, fourth, _ = state.players.values()
    departures.withdraw(event, ORGANISER, leader.number)
    confirm(event, play(event, state, [2, 3, 4, 5]))
    asked = consenting(
        departures.reinstate, event, ORGANISER, leader.number, remedy="return", reason="Back"
    )
    assert set(asked.outcomes["return"][1:]) == {
        f"{leader}: Through (before: Withdrew).",
        f"{fourth}: Out (before: Through).",
    }
    assert asked.outcomes["lift"][1:] == [f"{leader}: Out (before: Withdrew)."]
    assert {f"{leader}: Through.", f"{fourth}: Out."} <= set(map(str, event.audit_entries.all()))


def test_a_finalist_who_has_missed_a_deal_keeps_the_place_of_leaving():
    event = seated_event(6)
    final = play(event, table(event), [1])
    first_out, leaver, *_ = final.players.values()
    departures.disqualify(event, ORGANISER, leaver.number, "Peeked")
    play(event, final, [3], [4], [5])
    asked = consenting(departures.reinstate, event, ORGANISER, leaver.number)
    assert set(asked.consequences[2:]) == {
        f"{leaver}: Out, place 5 (before: Disqualified).",
        f"{first_out}: Out, place 6 (before: Out, place 5).",
    }
    assert (len(table(event).playing), rank(event, leaver)) == (1, 5)
    with refused("missed-the-final"):
        departures.reinstate(event, ORGANISER, leaver.number)


def test_whoever_left_in_the_break_may_join_a_table_that_has_begun():
    event = seated_event(16)
    finish_stage(event)
    leaver = table(event).through[0]
    departures.withdraw(event, ORGANISER, leaver.number)
    open_stage(event)
    for number in (1, 2):
        play(event, table(event, number), [1, 2, 3, 4])
    consenting(
        departures.reinstate, event, ORGANISER, leaver.number, remedy="return", reason="Back"
    )
    assert (line(event, leaver).points, line(event, leaver).missed) == (3, 1)


def test_a_latecomer_joins_the_table_with_the_fewest_deals_and_has_lost_them():
    event = seated_event(8)
    play(event, table(event, 1), *[[1, 2, 3, 4]] * 2)
    play(event, table(event, 2), [1, 2, 3, 4])
    (late,) = add_players(event, ["Late"])
    organiser = client_as(event, "organiser")
    preview = press(organiser, "control", "seat-late", late.number)
    assert "Late joins table 2. Late has missed deals, and each counts as lost" in words(preview)
    agree(organiser, preview)
    play(event, table(event, 2), [5, 1, 2, 3, 4])
    assert (line(event, late, 2).points, line(event, late, 2).losses) == (3, 1)


def test_nobody_joins_a_final_that_has_a_deal():
    event = seated_event(4)
    play(event, table(event), [1])
    with refused("no-free-seat"):
        seating.seat_latecomer(event, ORGANISER, add_players(event, ["Late"])[0].number)


def test_a_table_that_the_first_release_confirmed_keeps_its_result(missed_two):
    event, cheat = missed_two
    confirm(event, table(event))
    Departure.objects.all().delete()
    migration = import_module("tournaments.knockout.migrations.0004_absence_and_reopening")
    migration.keep_confirmed_results(apps, SimpleNamespace(connection=connection))
    assert (line(event, cheat).points, line(event, cheat).fate) == (4, "through")
