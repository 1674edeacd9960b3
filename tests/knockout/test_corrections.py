"""A wrong result found after the table was confirmed."""

from functools import partial

import pytest

from tests.knockout.samples import (
    confirm,
    finish_stage,
    open_stage,
    play,
    seated_event,
    seats,
    table,
)
from tests.people import ORGANISER, REFEREE, consenting, refused
from tournaments.core.consent import Consent, ConsentNeeded
from tournaments.knockout.services import clock, departures, stages, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.knockout.state import load_day, placings
from tournaments.scoring.services import deals


@pytest.fixture
def event():
    event = seated_event(16)
    finish_stage(event)
    return event


def correction(event, order, actor=ORGANISER):
    """The service and arguments that correct the first deal of the first table."""
    state = table(event, stage=1)
    rows = [ChangedRow(1, state.deals[0].pk, seats(state, *order))]
    return save_sheet, event, actor, state.table.pk, rows


def third_and_fourth(event):
    return list(table(event, stage=1).players.values())[2:4]


def test_a_correction_that_moves_nobody_asks_nothing(event):
    open_stage(event)
    service, *arguments = correction(event, [2, 1, 3, 4, 5, 6])
    service(*arguments)
    state = table(event, stage=1)
    assert (state.is_confirmed, state.ranking.through) == (True, seats(state, 2, 1, 3))


def test_before_the_next_draw_it_says_who_is_through_instead(event):
    third, fourth = third_and_fourth(event)
    stages.draw(event, ORGANISER)
    asked = consenting(*correction(event, [1, 2, 4, 3, 5, 6], REFEREE))
    assert asked.consequences == [
        f"{third}: Out (before: Through).",
        f"{fourth}: Through (before: Out).",
    ]
    assert (load_day(event).draft_lacks, load_day(event).draft_surplus) == ([fourth], [third])


def test_after_the_next_draw_nothing_changes_until_the_consequences_are_seen(event):
    open_stage(event)
    before = table(event, stage=1).deals, load_day(event).current.seating
    service, *arguments = correction(event, [1, 2, 4, 3, 5, 6])
    with pytest.raises(ConsentNeeded):
        service(*arguments, consent=Consent("of other consequences"))
    assert (table(event, stage=1).deals, load_day(event).current.seating) == before


def test_only_the_two_players_concerned_move(event):
    open_stage(event)
    third, fourth = third_and_fourth(event)
    stage = load_day(event).current
    number = stage.table_of[third.pk].table.number
    asked = consenting(*correction(event, [1, 2, 4, 3, 5, 6]))
    assert asked.consequences == [
        f"Stage 2: {fourth} takes the seat at table {number}, and {third} gives it up.",
        f"{third}: Out (before: Playing).",
        f"{fourth}: Playing (before: Out).",
    ]
    assert load_day(event).current.seating == [
        [fourth.number if n == third.number else n for n in players] for players in stage.seating
    ]


def test_a_referee_cannot_change_a_stage_that_the_next_one_rests_on(event):
    open_stage(event)
    service, *arguments = correction(event, [1, 2, 4, 3, 5, 6], REFEREE)
    with refused("organiser-only"):
        service(*arguments)


def test_nor_once_the_organiser_has_reopened_it(event):
    open_stage(event)
    state = table(event, stage=1)
    tables.reopen(event, ORGANISER, state.table.pk)
    with refused("organiser-only"):
        deals.enter_deal(event, REFEREE, state.table.pk, 2, state.playing)


def test_once_the_clock_runs_a_table_may_have_played_on_paper(event):
    open_stage(event)
    clock.start(event, ORGANISER, 2)
    asked = consenting(*correction(event, [1, 2, 4, 3, 5, 6]), remedy="stand", reason="Playing")
    assert asked.remedies == ("stand", "replay")


@pytest.fixture
def played_on(event):
    open_stage(event)
    finish_stage(event)
    return event


def test_once_they_have_played_the_organiser_must_rule_with_a_reason(played_on):
    with pytest.raises(ConsentNeeded) as caught:
        consenting(*correction(played_on, [1, 2, 4, 3, 5, 6]), remedy="stand")
    assert caught.value.remedies == ("stand", "replay")


def test_nobody_moves_under_a_later_stage_even_if_their_deals_were_removed(played_on):
    open_stage(played_on)
    for state in load_day(played_on).stages[1].tables:
        consenting(deals.remove_deal, played_on, ORGANISER, state.table.pk, state.deals[0].pk)
    asked = consenting(*correction(played_on, [1, 2, 4, 3, 5, 6]), remedy="stand", reason="Late")
    assert asked.remedies == ("stand",)


def test_a_ruling_may_let_the_seats_stand(played_on):
    third, fourth = third_and_fourth(played_on)
    before = load_day(played_on).current.seating
    consenting(*correction(played_on, [1, 2, 4, 3, 5, 6]), remedy="stand", reason="Too late")
    day = load_day(played_on)
    fates = {line.entry: line.fate for line in table(played_on, stage=1).lines}
    assert (day.current.seating, fates[third], fates[fourth]) == (before, "through", "out")
    assert next(each.rank for each in placings(day) if each.entry == fourth) == 10
    assert list(map(str, played_on.audit_entries.all()[:2])) == [
        f"{third} keeps the seat.",
        f"Ruled that {fourth} stays out despite the result: Too late",
    ]


def test_a_ruling_may_have_the_table_play_again(played_on):
    third, fourth = third_and_fourth(played_on)
    consenting(*correction(played_on, [1, 2, 4, 3, 5, 6]), remedy="replay", reason="Our fault")
    stage = load_day(played_on).current
    assert third.pk not in stage.table_of
    assert (stage.open_tables, stage.table_of[fourth.pk].deals) == ([stage.table_of[fourth.pk]], [])


def test_a_correction_that_makes_a_tie_reopens_the_table_until_it_is_settled():
    event = seated_event(10)
    state = play(event, table(event), [1, 2, 3, 4, 5])
    finish_stage(event)
    open_stage(event)
    consenting(*correction(event, [1, 2, 4, 3, 5]))
    assert not table(event, stage=1).is_confirmed
    tables.settle_in_order(event, ORGANISER, state.table.pk, seats(state, 4, 3))
    consenting(partial(confirm, actor=ORGANISER), event, state)
    assert seats(state, 4)[0] in table(event).players


def test_a_leaver_passed_over_by_a_correction_returns_to_the_same_seat(event):
    open_stage(event)
    third, fourth = third_and_fourth(event)
    departures.disqualify(event, ORGANISER, fourth.number, "Rude")
    departures.withdraw(event, ORGANISER, third.number)
    service, *arguments = correction(event, [1, 2, 4, 3, 5, 6])
    service(*arguments)
    departures.reinstate(event, ORGANISER, third.number)
    day = load_day(event)
    assert day.stages[0].holders.keys() - {fourth.pk} == day.current.table_of.keys()


def test_so_does_one_who_had_played_on_before_leaving(played_on):
    third, fourth = third_and_fourth(played_on)
    for entry in (third, fourth):
        departures.disqualify(played_on, ORGANISER, entry.number, "Rude")
    service, *arguments = correction(played_on, [1, 2, 4, 3, 5, 6])
    service(*arguments)
    departures.reinstate(played_on, ORGANISER, third.number)
    assert third.pk in load_day(played_on).stages[0].holders


def test_removing_the_last_deal_of_the_final_takes_back_the_title():
    event = seated_event(2)
    final = play(event, table(event), [1])
    confirm(event, final)
    consenting(deals.remove_deal, event, ORGANISER, final.table.pk, final.deals[0].pk)
    assert (event.status, load_day(event).champion) == ("running", None)
