"""The consolation cup as players, staff and scripts see it."""

from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from tests.knockout.buttons import agree, press, told, url, words
from tests.knockout.samples import (
    confirm,
    cup_table,
    finish_round,
    finish_stage,
    open_stage,
    play,
    played_cup,
    seated_cup,
    seated_event,
    seats,
    table,
)
from tests.people import ORGANISER, REFEREE, client_as, standings, visitor
from tests.registration.samples import add_players
from tournaments.knockout.services import clock, cup, stages
from tournaments.knockout.state import load_day
from tournaments.knockout.views.cup import MAX_CHOICES_IN_AN_HOUR
from tournaments.printing import pdf
from tournaments.registration.models import Event


@pytest.fixture
def in_a_break():
    event = seated_event(24, has_cup=True)
    finish_stage(event)
    return event, event.entries.get(pk=load_day(event).cup.candidates[0].pk)


def test_one_tap_on_the_private_link_joins_however_often_it_is_sent(in_a_break):
    event, player = in_a_break
    phone = Client(enforce_csrf_checks=True, headers={"Accept-Language": "en"})
    assert url("cup-join-own", player.token) in phone.get(player.get_absolute_url()).text
    assert player.token not in phone.get(url("player", player.number)).text
    for _ in range(2):
        page = phone.post(url("cup-join-own", player.token), follow=True)
        assert "You are in the cup. You play from the next round." in words(page)
    assert event.audit_entries.filter(code="cup.joined").count() == 1
    page = phone.post(url("cup-stop-own", player.token), follow=True)
    assert "Join the cup" in words(page)
    assert load_day(event).cup.field == []


def test_a_stale_tab_and_a_restless_finger_are_told_why_nothing_was_done(in_a_break):
    event, player = in_a_break
    cup.switch_off(event, ORGANISER)
    tries = range(MAX_CHOICES_IN_AN_HOUR + 1)
    first, *_, last = (visitor().post(url("cup-join-own", player.token)) for _ in tries)
    assert "No more rounds of the consolation cup are to come." in words(first)
    assert "You have changed your mind too often." in words(last)


def test_a_referee_is_told_the_newcomers_table(in_a_break):
    event, player = in_a_break
    cup.join(event, REFEREE, *(each.number for each in load_day(event).cup.candidates[1:5]))
    open_stage(event)
    page = press(client_as(event, "referee"), "cup-players", "cup-join", player.number)
    assert told(page) == f"Joined the consolation cup: {player}. To cup table 3: {player}."


def test_somebody_who_waits_is_public_only_once_seated_and_has_no_main_place(in_a_break):
    event, _ = in_a_break
    (guest,) = add_players(event, ["Gaidītājs"], checked_in=False)
    event.entries.filter(pk=guest.pk).update(state="waiting")
    cup.join(event, REFEREE, *(each.number for each in load_day(event).cup.candidates))
    assert visitor().get(url("player", guest.number)).status_code == 404
    open_stage(event)
    state = load_day(event).cup.table_now(guest.pk)
    where = f"Table {state.table.number} Seat {list(state.players).index(guest.pk) + 1}"
    for address in (url("player", guest.number), guest.get_absolute_url()):
        assert f"Consolation round 1 {where}" in words(visitor().get(address))
    assert f"Gaidītājs Cup Table {state.table.number}" in words(visitor().get(url("projector")))
    assert len(standings(event)) == 24


def test_a_players_page_follows_their_cup_table():
    event = seated_cup()
    clock.start(event, ORGANISER, 2)
    state = cup_table(event)
    address = url("player", state.players[seats(state, 2)[0]].number)
    assert "Seat 2 Points 0" in words(visitor().get(address))
    play(event, state, [1, 2, 3, 4, 5, 6])
    assert "Seat 2 Points 1" in words(visitor().get(address))
    confirm(event, state)
    assert "Cup points 8 ✓" in words(visitor().get(address))
    finish_round(event)
    assert "Cup points 8 Place 3" in words(visitor().get(address))


def test_the_api_lists_the_cup_and_keeps_it_out_of_the_stages(client):
    state = cup_table(played_cup())
    assert client.get("/api/v1/events/cup/consolation").json() == [
        {"rank": rank, "player": str(entry), "points": points}
        for rank, entry, points in zip(
            range(1, 7), state.players.values(), [10, 8, 7, 5, 4, 2], strict=True
        )
    ]
    assert client.get("/api/v1/events/cup/stages").json()["count"] == 2
    assert client.get("/api/v1/events/cup/stages/2/tables").json()["count"] == 1


def test_an_event_with_no_cup_has_an_empty_list(client):
    seated_event()
    assert client.get("/api/v1/events/cup/consolation").json() == []


def test_the_papers_have_the_cups_tables_results_and_diplomas(monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: False)
    event = seated_cup(12)
    organiser, winner = client_as(event, "organiser"), next(iter(cup_table(event).players.values()))
    sheets = words(organiser.get("/events/cup/papers/sheets/2/"))
    assert "Table 2 Consolation round 1" in sheets
    assert "cup points: 10/8/7/5/4/2" in sheets
    assert f"{winner} 2 1" in words(organiser.get("/events/cup/papers/seating/2/"))
    assert organiser.get("/competitions/cup/papers/cup-diplomas/").status_code == 302
    finish_round(event)
    assert f"1 {winner} 10 10" in words(organiser.get("/competitions/cup/papers/cup-results/"))
    diplomas = words(organiser.get("/competitions/cup/papers/cup-diplomas/"))
    assert diplomas.count("among 6 players") == 3
    own = words(visitor().get(f"/events/cup/players/{winner.number}/diploma/"))
    assert f"Consolation cup {winner} First place" in own
    confirm(event, play(event, table(event), *([seat] for seat in range(1, 6))))
    assert f"The consolation cup goes to: {winner}." in words(visitor().get(url("report")))


def test_a_simulated_cup_leaves_the_main_tournament_as_it_is_and_can_be_drawn_again():
    def run(*arguments):
        call_command(*arguments, stdout=(out := StringIO()), stderr=StringIO())
        return out.getvalue()

    plain = run("simulate", "plain", "--players=14", "--seed=1")
    assert run("simulate", "cup", "--players=14", "--seed=1", "--consolation") == plain
    event = Event.objects.get(slug="cup")
    assert standings(event) == standings(Event.objects.get(slug="plain"))
    day = load_day(event)
    assert ([len(each.table_of) for each in day.rounds], day.cup.is_over) == ([5, 8], True)
    replayed = run("replay_draw", "cup", "2", "--consolation")
    assert replayed.endswith("The seating is exactly as drawn.\n")
    assert "\nTable 2: " in replayed


def test_a_cup_pad_lets_a_player_leave_and_return_and_says_when_its_round_is_over():
    event = seated_cup()
    clock.start(event, ORGANISER, 2)
    state, referee = play(event, cup_table(event), [1, 2, 3, 4, 5, 6]), client_as(event, "referee")
    pad, (first, second, *_) = url("pad", state.pk), state.players.values()
    agree(referee, press(referee, pad, "cup-leave", state.pk, first.number))
    assert f"Cup points: {second} 10" in words(referee.get(pad))
    assert f"{first} Left the table" in words(visitor().get(url("table", 2, state.table.number)))
    agree(referee, press(referee, pad, "cup-return", state.pk, first.number))
    assert f"Cup points: {first} 10" in words(referee.get(pad))
    finish_stage(event)
    stages.draw(event, ORGANISER)
    organiser = client_as(event, "organiser")
    assert "Cup tables not confirmed yet: 2." in words(organiser.get(url("seating")))
    open_stage(event)
    assert "This round is over." in words(referee.get(pad))
    assert f"Confirmed Cup points {first} 10" in words(press(referee, pad, "confirm", state.pk))
    confirm(event, play(event, table(event), *([seat] for seat in range(1, 6))))
    assert "has no winner until its tables below" in words(organiser.get(url("control")))
