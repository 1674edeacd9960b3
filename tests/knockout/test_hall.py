"""Kept tables, rooms, referees' tables and notes."""

import re

import pytest
from django.utils import timezone

from tests.knockout.buttons import url, words
from tests.knockout.samples import (
    confirm,
    finish_stage,
    join_all,
    open_stage,
    play,
    seated_cup,
    seated_event,
    table,
)
from tests.people import (
    ORGANISER,
    REFEREE,
    account_client,
    client_as,
    client_of,
    consenting,
    hire,
    refused,
    submit,
    visitor,
)
from tests.registration.samples import add_players, make_event
from tournaments.core.actions import Actor
from tournaments.core.models import User
from tournaments.knockout.models import KeptTable
from tournaments.knockout.services import cup, departures, hall, notes, seating, stages
from tournaments.knockout.state import load_day
from tournaments.publicity.services import hold_again
from tournaments.registration.services import people


def drafted(players=24, **settings):
    event = make_event(**settings)
    add_players(event, players)
    stages.draw(event, ORGANISER, seed="seed")
    return event, load_day(event).draft.seating


def numbers_by_position(event):
    day = load_day(event)
    return [each.table.number for each in (day.draft or day.current).tables_as_drawn]


def publish(event):
    stages.publish(event, ORGANISER, load_day(event).draft.stage.pk)


def test_keeping_a_table_renumbers_the_draft_and_changes_no_seat():
    event, drawn = drafted()
    dealers = [each.dealer for each in load_day(event).draft.tables]
    hall.keep_table(event, ORGANISER, drawn[3][0], 1)
    assert numbers_by_position(event) == [4, 2, 3, 1]
    draft = load_day(event).draft
    assert (draft.seating, draft.was_changed) == (drawn, False)
    assert [each.dealer for each in draft.tables_as_drawn] == dealers
    hall.free_table(event, ORGANISER, drawn[3][0])
    assert numbers_by_position(event) == [1, 2, 3, 4]


@pytest.mark.parametrize("seat", [0, 5], ids=["through", "out"])
@pytest.mark.parametrize("kept", [1, 4])
def test_a_player_keeps_the_table_in_the_next_stage_or_in_the_cup(seat, kept):
    event, drawn = drafted(has_cup=True)
    player = event.entries.get(number=drawn[1][seat])
    hall.keep_table(event, ORGANISER, player.number, kept)
    publish(event)
    finish_stage(event)
    open_stage(event)
    join_all(event)
    day = load_day(event)
    tables = day.hall_tables(day.current)
    assert [each.table.number for each in tables if player.pk in each.players] == [kept]
    assert sorted(each.table.number for each in tables) == [1, 2, 3, 4]
    assert visitor().get(url("table", 2, kept)).context["state"].players[player.pk] == player


def test_two_who_cannot_move_and_are_drawn_together_are_named_until_swapped():
    event, drawn = drafted()
    one, other = drawn[0][:2]
    hall.keep_table(event, ORGANISER, one, 1)
    with refused("table-kept"):
        hall.keep_table(event, ORGANISER, other, 1)
    hall.keep_table(event, ORGANISER, other, 2)
    warning = f"Player {other} keeps table 2, but is seated at table 1. Player {one} keeps that"
    assert warning in words(client_as(event, "organiser").get(url("seating")))
    seating.swap(event, ORGANISER, other, drawn[3][0])
    assert (load_day(event).displaced, numbers_by_position(event)) == ([], [1, 4, 3, 2])


def test_a_published_stage_keeps_its_numbers_until_it_is_taken_back():
    event, drawn = drafted()
    publish(event)
    hall.keep_table(event, ORGANISER, drawn[3][0], 1)
    assert numbers_by_position(event) == [1, 2, 3, 4]
    stages.take_back(event, ORGANISER, 1)
    assert numbers_by_position(event) == [4, 2, 3, 1]


def test_a_table_has_its_room_and_its_name_wherever_players_look():
    event = seated_event(24)
    organiser = client_as(event, "organiser")
    submit(organiser, url("name-tables"), name="By the stove", first=2)
    submit(organiser, url("name-tables"), name="Terrace", first=2, last=3)
    locations = [each.location for each in load_day(event).current.tables]
    assert locations == ["", "Terrace, By the stove", "Terrace", ""]
    player = next(iter(table(event, 2).players.values()))
    for address in (url("player", player.number), url("projector"), f"{url('event')}?q={player}"):
        assert "Terrace, By the stove" in words(visitor().get(address))
    refusal = submit(organiser, url("name-tables"), name="Yard", first=3, last=2)
    assert "The last table cannot come before the first." in words(refusal)


def test_a_referees_own_tables_come_first_and_none_is_listed_twice():
    event = seated_cup()
    staff = hire(event, "referee")
    submit(client_as(event, "organiser"), url("assign-tables"), staff_id=staff.pk, first=2, last=3)
    for client, order in [(client_of(staff), "2314"), (client_as(event, "referee"), "1234")]:
        listed = re.findall(r"<strong>Table (\d)</strong>", client.get(url("tables")).text)
        assert "".join(listed) == order


def test_the_next_tournament_has_the_rooms_and_the_cup_but_no_player():
    event, drawn = drafted(has_cup=True)
    hall.name_tables(event, ORGANISER, 1, 3, "Terrace")
    hall.keep_table(event, ORGANISER, drawn[0][0], 1)
    account_client()
    owner = Actor("owner", ORGANISER.roles, user=User.objects.get())
    again = hold_again(event, owner, "Again", event.day.replace(2099), timezone.now().time())
    assert (again.has_cup, [each.name for each in again.table_names.all()]) == (True, ["Terrace"])
    assert not KeptTable.objects.filter(entry__event=again).exists()


def test_notes_show_to_staff_at_the_table_and_before_a_disqualification_and_nowhere_else():
    event = seated_event(24)
    state = table(event)
    warned, neighbour = list(state.players.values())[:2]
    stranger = next(iter(table(event, 2).players.values()))
    referee, organiser = client_as(event, "referee"), client_as(event, "organiser")
    for fields in [
        {"kind": "warning", "text": "Peeked", "number": warned.number},
        {"kind": "ruling", "text": "No transfer"},
    ]:
        referee.post(url("add-note", state.pk), fields)

    def shows(client, address):
        page = client.get(address).text
        return "Peeked" in page, "No transfer" in page

    assert shows(referee, url("pad", state.pk)) == (True, True)
    assert shows(organiser, url("leave", warned.number)) == (True, True)
    assert shows(organiser, url("leave", neighbour.number)) == (False, True)
    assert shows(organiser, url("leave", stranger.number)) == (False, False)
    for public in (state.table.pass_url(), url("table", 1, 1), warned.get_absolute_url()):
        assert shows(visitor(), public) == (False, False)
    finish_stage(event)
    open_stage(event)
    assert shows(referee, url("pad", load_day(event).last_table(warned.pk).pk)) == (True, False)
    assert f"Warned today: {warned}" in words(referee.get(url("pad", state.pk)))
    assert "Warned" not in visitor().get(state.table.pass_url()).text


@pytest.mark.parametrize(
    ("sent", "standing"),
    [("note note", 1), ("note back", 0), ("back note", 0), ("note back note", 0)],
)
def test_a_queued_note_counts_once_unless_it_is_taken_back(sent, standing):
    event = seated_event()
    referee, fields = client_as(event, "referee"), {"kind": "ruling", "text": "Stands"}
    for step in sent.split():
        more = {"changes": "note", "taken_back": 1} if step == "back" else {}
        address = url("add-note", table(event).pk)
        answer = referee.post(address, fields | more, headers={"X-Queue-Key": step})
        assert answer.json()["outcome"] == "saved"
    assert event.notes.filter(removed_at=None).count() == standing


def test_a_warning_outlives_its_table_and_is_removed_only_after_a_question():
    event = seated_event()
    state = table(event)
    stages.take_back(event, ORGANISER, 1)
    stages.draw(event, ORGANISER)
    notes.add_note(event, REFEREE, state.pk, "warning", "Peeked", 1)
    organiser = client_as(event, "organiser")
    assert "Peeked" in organiser.get(url("leave", 1)).text
    consenting(notes.remove_note, event, REFEREE, event.notes.get().pk)
    assert "Peeked" not in organiser.get(url("leave", 1)).text


def test_erasing_a_player_erases_their_notes_and_that_they_cannot_move():
    event = seated_event()
    state = table(event)
    erased, other = list(state.players.values())[:2]
    hall.keep_table(event, ORGANISER, erased.number, 2)
    for number, text in [
        (erased.number, "Peeked"),
        (None, "Jānis shouted"),
        (other.number, "Late"),
    ]:
        notes.add_note(event, REFEREE, state.pk, "warning", text, number)
    people.erase(event, ORGANISER, erased.pk)
    assert {each.note for each in event.notes.all()} == {"", "Late"}
    assert not KeptTable.objects.exists()


def test_a_ruling_for_a_stage_taken_back_breaks_no_page_and_is_erased_after_a_new_draw():
    event = seated_event()
    state = table(event)
    stages.take_back(event, ORGANISER, 1)
    assert visitor().get(url("event")).status_code == 200
    notes.add_note(event, REFEREE, state.pk, "ruling", "Jānis shouted")
    assert visitor().get(url("event")).status_code == 200
    stages.draw(event, ORGANISER)
    people.erase(event, ORGANISER, next(iter(state.players)))
    assert event.notes.get().note == ""


def test_numbers_decide_neither_a_latecomers_table_nor_an_offer():
    def decisions(slug, kept):
        event, drawn = drafted(20, slug=slug)
        for number, position in kept:
            hall.keep_table(event, ORGANISER, drawn[position][0], number)
        publish(event)
        for state in load_day(event).current.tables:
            play(event, state, [1, 2, 3, 4, 5])
        add_players(event, 1)
        late = load_day(event).late_seat[0].table.position
        for state in load_day(event).current.tables:
            confirm(event, state)
        open_stage(event)
        for players in load_day(event).current.seating:
            departures.withdraw(event, ORGANISER, players[0])
        return late, load_day(event).offer.entry.number

    plain = decisions("plain", [])
    assert [decisions(f"kept-{n}", [(1, n)]) for n in (1, 2, 3)] == [plain] * 3


def test_switching_the_cup_on_keeps_a_table_free_in_the_draft():
    event, drawn = drafted()
    hall.keep_table(event, ORGANISER, drawn[0][5], 1)
    publish(event)
    finish_stage(event)
    stages.draw(event, ORGANISER)
    cup.switch_on(event, ORGANISER)
    assert numbers_by_position(event) == [3, 2]
