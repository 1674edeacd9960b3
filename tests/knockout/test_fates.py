"""Whoever's fate changes is named first, and every page then says the same."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.knockout.buttons import agree, button, press, told, url, words
from tests.knockout.samples import (
    confirm,
    finish_stage,
    open_stage,
    play,
    seated_event,
    seats,
    table,
)
from tests.people import ORGANISER, REFEREE, client_as, consenting, refused
from tournaments.knockout.services import clock, departures, seating, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.knockout.state import load_day
from tournaments.knockout.state.whereabouts import whereabouts


@pytest.fixture
def event():
    """In the break after two tables of five, at which seats 1 to 3 went through."""
    event = seated_event(10)
    finish_stage(event)
    return event


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


def players(event, number=1):
    return list(table(event, number, stage=1).players.values())


def corrected(event, order, deal=0):
    state = table(event, stage=1)
    row = ChangedRow(deal + 1, state.deals[deal].pk, seats(state, *order))
    return save_sheet, event, ORGANISER, state.pk, [row]


def test_answers_about_a_seat_in_the_final_are_shown_and_undone_until_its_first_deal(
    event, organiser
):
    leaver, _, _, fourth, _ = players(event)
    reserve = players(event, 2)[3]
    open_stage(event)
    departures.withdraw(event, ORGANISER, leaver.number)
    before = load_day(event).current.seating
    assert (
        told(press(organiser, "control", "decline", fourth.number))
        == f"{fourth} turns down a vacant place."
    )
    page = agree(organiser, press(organiser, "control", "accept", reserve.number))
    assert f"{reserve}: Playing (before: Out)." in told(page)
    assert (
        f"{fourth} turns down a vacant place. Undo {reserve} takes a vacant place. Undo"
        in words(page)
    )
    refusal, promotion = load_day(event).answers
    for answer in (promotion, refusal):
        agree(organiser, press(organiser, "control", "unanswer", answer.pk))
    assert (load_day(event).current.seating, load_day(event).offer.entry) == (before, fourth)
    departures.accept_offer(event, ORGANISER, fourth.number)
    (promotion,) = load_day(event).answers
    play(event, table(event), [1])
    with refused("answer-stands"):
        departures.undo_answer(event, ORGANISER, promotion.pk)


def test_a_disqualified_winner_of_a_confirmed_table_is_marked_everywhere(event, organiser):
    winner, second, third, fourth, _ = players(event)
    departures.disqualify(event, ORGANISER, winner.number, "Peeked")
    departures.accept_offer(event, ORGANISER, fourth.number)
    state = table(event)
    assert state.going_on == [second, third, fourth]
    assert [line.entry for line in state.lines if line.is_above_cut] == [third]
    assert (state.lines[-1].entry, state.lines[-1].place) == (winner, None)
    tables.reopen(event, REFEREE, state.pk)
    for page in (
        url("pad", state.pk),
        url("event"),
        url("projector"),
        url("player", winner.number),
    ):
        assert f"{winner} Disqualified" in words(organiser.get(page)), page
    assert winner.pk not in table(event).playing
    press(organiser, url("pad", state.pk), "confirm", state.pk)
    assert table(event).going_on == [second, third, fourth]


def test_the_message_says_what_the_ruling_came_to(event, organiser):
    leaver, _, _, fourth, _ = players(event)
    open_stage(event)
    departures.withdraw(event, ORGANISER, leaver.number)
    departures.accept_offer(event, ORGANISER, fourth.number)
    play(event, table(event), [1])
    page = agree(organiser, press(organiser, "control", "reinstate", leaver.number), "stand")
    assert told(page) == (
        f"You agreed to this: {leaver} stays out despite the result. {fourth} keeps the seat. "
        f"{leaver}: Out (before: Withdrew)."
    )
    assert str(event.audit_entries.first()) == f"{leaver}: Out."
    assert f"{leaver} Out Thank you" in words(organiser.get(url("player", leaver.number)))


def test_a_table_that_plays_again_loses_its_deals_and_gets_a_stages_time(time_machine):
    time_machine.move_to(timezone.now().replace(microsecond=0), tick=False)
    event = seated_event(13)
    finish_stage(event)
    open_stage(event)
    clock.start(event, ORGANISER, 2)
    _, _, third, fourth, _ = players(event)
    state = load_day(event).current.table_of[third.pk]
    play(event, state, range(1, len(state.players) + 1))
    time_machine.shift(timedelta(minutes=41))
    asked = consenting(*corrected(event, [1, 2, 4, 3, 5]), remedy="replay", reason="Our fault")
    number = state.table.number
    assert asked.outcomes["stand"] == [
        f"{fourth} stays out despite the result.",
        f"{third} keeps the seat.",
    ]
    assert asked.outcomes["replay"][1:3] == [
        f"Stage 2: Table {number} starts again. Deals struck out: 1.",
        f"Stage 2: Table {number} gets a whole stage's time: 30 min.",
    ]
    assert table(event, number).clock.left(timezone.now()) == timedelta(minutes=30)


def test_taking_a_stage_back_shows_what_goes_first():
    event = seated_event(8)
    clock.start(event, ORGANISER, 1)
    organiser = client_as(event, "organiser")
    preview = press(organiser, "control", "take-back", 1)
    assert "Its clock is set back to the start. Player 1, Player 2," in words(preview)
    assert table(event).stage.started_at
    agree(organiser, preview)
    assert load_day(event).stages == []


def test_lots_name_their_winner_beside_confirm_and_go_with_their_tie():
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4], [1, 2, 4, 3])
    referee, pad = client_as(event, "referee"), url("pad", state.pk)
    page = press(referee, pad, "tie-lot", state.pk)
    winner = table(event).through[2]
    assert page.redirect_chain == [(f"{pad}#closing", 302)]
    assert f"finished? The tie is settled by lot. Won by: {winner} Through" in words(page)
    service, *arguments = corrected(event, [1, 2, 3, 4], deal=1)
    service(*arguments)
    assert table(event).tie_break is None
    assert "by lot" not in words(referee.get(pad))


def test_a_swap_between_tables_hands_over_the_fate_of_the_seat():
    event = seated_event(8)
    state = play(event, table(event), [1, 2, 3, 4], [1, 2, 4, 3])
    tables.settle_in_order(event, REFEREE, state.pk, seats(state, 4, 3))
    winner, other = players(event)[3], players(event, 2)[0]
    asked = consenting(seating.swap, event, ORGANISER, winner.number, other.number)
    assert set(asked.consequences[2:]) == {
        f"{winner}: Playing (before: Through so far).",
        f"{other}: Through so far (before: Playing).",
    }


def test_a_refusal_stands_when_another_leaver_returns(event):
    one, other = players(event), players(event, 2)
    for leaver in (other[0], one[0]):
        departures.withdraw(event, ORGANISER, leaver.number)
    departures.decline_offer(event, ORGANISER, one[3].number)
    departures.reinstate(event, ORGANISER, other[0].number)
    day = load_day(event)
    assert ([each.entry for each in day.answers], day.offer.entry) == ([one[3]], other[3])


@pytest.mark.parametrize("is_next_stage_seated", [False, True])
def test_when_a_correction_leaves_a_tie_only_the_tied_are_called(client, is_next_stage_seated):
    event = seated_event(10)
    play(event, table(event), [1, 2, 3, 4, 5])
    finish_stage(event)
    if is_next_stage_seated:
        open_stage(event)
    consenting(*corrected(event, [1, 2, 4, 3, 5]))
    day = load_day(event)
    everybody = [whereabouts(day, entry) for entry in day.stages[0].tables[0].players.values()]
    assert [bool(me.tie_to_settle) for me in everybody] == [False, False, True, True, False]
    tied, out = (client.get(url("player", me.entry.number)) for me in everybody[3:])
    assert "tied for going through (Stage 1, Table 1). Go to the organiser" in words(tied)
    assert f"{everybody[4].entry} Out Nothing is certain" in words(out)
    assert 'class="clock"' not in tied.text + out.text
    asked = consenting(*corrected(event, [1, 2, 3, 4, 5]))
    assert any(str(everybody[3].entry) in each for each in asked.consequences)


def test_disqualifying_the_champion_names_the_next_one_first():
    event = seated_event(3)
    final = play(event, table(event), [1], [2])
    confirm(event, final)
    _, second, champion = final.players.values()
    organiser = client_as(event, "organiser")
    preview = organiser.post(
        url("leave", champion.number), {"kind": "disqualified", "reason": "Peeked"}
    )
    assert f"{second}: Champion (before: Out, place 2)." in words(preview)
    assert load_day(event).champion == champion
    assert f"{champion}: Disqualified (before: Champion)." in told(agree(organiser, preview))
    assert load_day(event).champion == second


def test_a_preview_that_no_longer_holds_is_shown_anew(event, organiser):
    winner, second, *_ = players(event)
    pad = url("pad", table(event).pk)
    reopen = button(organiser, pad, "reopen", table(event).pk)
    preview = reopen()
    departures.withdraw(event, ORGANISER, winner.number)
    again = agree(organiser, preview)
    assert table(event).is_confirmed
    assert (str(winner) in words(again), str(second) in words(again)) == (False, True)
    agree(organiser, again)
    assert told(reopen()) == "Table 1 is open already."
