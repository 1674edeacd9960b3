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
from tournaments.knockout.services import departures, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.knockout.state import load_day, placings
from tournaments.scoring.services import deals


def player(state, seat):
    return list(state.players.values())[seat - 1]


def ranks(event):
    return {each.entry: each.rank for each in placings(load_day(event))}


@pytest.fixture
def after_stage_one():
    """Two tables of five. Fourth at table 2 has fewer points a deal than fourth at table 1."""
    event = seated_event(10)
    one = play(event, table(event, 1), [1, 2, 3, 4, 5])
    two = play(event, table(event, 2), [1, 2, 3, 4, 5], [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    confirm(event, one)
    confirm(event, two)
    return event, one, two


def test_everyone_ranks_by_stage_reached_and_then_by_place(after_stage_one):
    event, one, two = after_stage_one
    open_stage(event)
    final = play(event, table(event), [1], [2], [3], [4], [5])
    confirm(event, final)
    rank = ranks(event)
    assert [rank[player(final, seat)] for seat in range(1, 7)] == [6, 5, 4, 3, 2, 1]
    assert [rank[player(t, seat)] for seat in (4, 5) for t in (one, two)] == [7, 7, 9, 9]


def test_a_disqualified_players_deals_stand_and_the_table_plays_on():
    event = seated_event(10)
    state = play(event, table(event), [1, 2, 3, 4, 5])
    departures.disqualify(event, ORGANISER, player(state, 5).number, "Peeked")
    assert table(event).dealer == player(state, 1)
    with refused("player-left"):
        play(event, state, [1, 2, 3, 4, 5])
    after = play(event, state, [4, 3, 2, 1])
    assert [after.ranking.points[p] for p in seats(state, 1, 2, 3, 4)] == [3, 3, 3, 3]
    assert ranks(event)[player(state, 5)] is None


def test_a_deal_finished_before_someone_left_goes_in_by_the_sheet():
    event = seated_event(8)
    state = table(event)
    departures.withdraw(event, ORGANISER, player(state, 1).number)
    save_sheet(event, REFEREE, state.table.pk, [ChangedRow(1, None, seats(state, 1, 2, 3, 4))])
    assert table(event).ranking.points[seats(state, 4)[0]] == 3


@pytest.mark.parametrize("scoring", ["loser", "order"])
def test_a_deal_typed_in_after_everyone_has_left_was_played_by_all(scoring):
    event = seated_event(8, scoring=scoring)
    state = table(event)
    for entry in state.players.values():
        departures.withdraw(event, ORGANISER, entry.number)
    order = seats(state, 2) if scoring == "loser" else state.playing
    if scoring == "order":
        with refused("player-missing"):
            save_sheet(event, REFEREE, state.table.pk, [ChangedRow(1, None, order[:1])])
    save_sheet(event, REFEREE, state.table.pk, [ChangedRow(1, None, order)])
    assert table(event).deals[0].result["players"] == state.playing


def test_a_forgotten_deal_includes_someone_who_left_in_the_break(after_stage_one):
    event, one, _ = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 1).number)
    tables.reopen(event, REFEREE, one.table.pk)
    assert play(event, one, [2, 1, 3, 4, 5]).ranking.points[player(one, 1).pk] == 1


def test_a_promotion_lapses_aloud_when_the_leaver_was_not_through_after_all(after_stage_one):
    event, one, _ = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 3).number)
    departures.accept_offer(event, ORGANISER, player(one, 4).number)
    tables.reopen(event, REFEREE, one.table.pk)
    save_sheet(
        event, REFEREE, one.table.pk, [ChangedRow(1, one.deals[0].pk, seats(one, 1, 2, 5, 4, 3))]
    )
    asked = consenting(confirm, event, one)
    assert asked.consequences == [
        f"{player(one, 4)} had taken a vacant place, but none is vacant now.",
        f"{player(one, 4)}: Out (before: Through).",
    ]
    assert table(event).going_on == [player(one, seat) for seat in (1, 2, 5)]


def test_a_correction_that_lowers_a_promoted_player_says_so(after_stage_one):
    event, one, _ = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 3).number)
    departures.accept_offer(event, ORGANISER, player(one, 4).number)
    rows = [ChangedRow(1, one.deals[0].pk, seats(one, 1, 2, 3, 5, 4))]
    asked = consenting(save_sheet, event, ORGANISER, one.table.pk, rows)
    assert asked.consequences[0].startswith(f"{player(one, 4)} keeps the vacant place")


def test_putting_back_a_deal_of_the_final_restores_its_places():
    event = seated_event(4)
    final = play(event, table(event), [1])
    departures.withdraw(event, ORGANISER, player(final, 2).number)
    for service in (deals.remove_deal, deals.restore_deal):
        consenting(service, event, REFEREE, final.table.pk, final.deals[0].pk)
    assert [ranks(event)[player(final, seat)] for seat in (1, 2)] == [4, 3]


def test_a_disqualification_needs_a_reason():
    with refused("no-reason"):
        departures.disqualify(seated_event(8), ORGANISER, 1, "")


def test_play_stops_when_no_more_remain_than_advance():
    event = seated_event(8)
    state = table(event)
    departures.withdraw(event, ORGANISER, player(state, 2).number)
    with refused("play-stopped"):
        play(event, state, [1, 3, 4])
    finish_stage(event)
    assert table(event).ranking.through == seats(state, 1, 3, 4)
    assert ranks(event)[player(state, 2)] == 8


def test_a_vacancy_is_offered_to_the_same_table_and_then_to_the_best_of_the_others(after_stage_one):
    event, one, two = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 1).number)
    offered = []
    for _ in range(2):
        offered.append(load_day(event).offer.entry)
        departures.decline_offer(event, ORGANISER, offered[-1].number)
    assert offered == [player(one, 4), player(two, 4)]


def test_someone_who_withdraws_ranks_last_in_the_stage_qualified_for(after_stage_one):
    event, one, _ = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 1).number)
    departures.accept_offer(event, ORGANISER, player(one, 4).number)
    open_stage(event)
    assert player(one, 4).pk in table(event).players
    assert ranks(event)[player(one, 1)] == 7


def test_the_organiser_may_plan_anew_instead_of_filling_the_place(after_stage_one):
    event, one, _ = after_stage_one
    departures.withdraw(event, ORGANISER, player(one, 1).number)
    open_stage(event)
    assert (len(table(event).players), load_day(event).offer) == (5, None)


def test_undoing_a_disqualification_restores_the_seats_and_the_ranks(after_stage_one):
    event, one, two = after_stage_one
    open_stage(event)
    before = load_day(event).current.seating, ranks(event)
    departures.disqualify(event, ORGANISER, player(one, 2).number, "A mistake")
    departures.decline_offer(event, ORGANISER, player(one, 4).number)
    departures.accept_offer(event, ORGANISER, player(two, 4).number)
    assert player(two, 4).pk in table(event).players
    consenting(departures.reinstate, event, ORGANISER, player(one, 2).number)
    assert (load_day(event).current.seating, ranks(event)) == before
    assert load_day(event).stages[0].rulings == []


def test_nobody_is_replaced_once_the_final_has_a_deal(after_stage_one):
    event, *_ = after_stage_one
    open_stage(event)
    final = play(event, table(event), [1])
    departures.withdraw(event, ORGANISER, player(final, 2).number)
    assert (load_day(event).offer, ranks(event)[player(final, 2)]) == (None, 5)


def test_disqualifying_the_champion_crowns_the_runner_up():
    event = seated_event(3)
    final = play(event, table(event), [1], [2])
    confirm(event, final)
    departures.disqualify(event, ORGANISER, player(final, 3).number, "A card up the sleeve")
    assert [ranks(event)[player(final, seat)] for seat in (1, 2, 3)] == [2, 1, None]
    assert load_day(event).champion == player(final, 2)


def test_the_last_player_cannot_leave_and_one_who_is_out_cannot_withdraw():
    event = seated_event(3)
    final = play(event, table(event), [1])
    with refused("not-in-the-running"):
        departures.withdraw(event, ORGANISER, player(final, 1).number)
    departures.disqualify(event, ORGANISER, player(final, 1).number, "Cheating")
    departures.withdraw(event, ORGANISER, player(final, 2).number)
    with refused("last-player"):
        departures.withdraw(event, ORGANISER, player(final, 3).number)
