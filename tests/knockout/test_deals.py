from dataclasses import replace
from random import Random

import pytest

import games
from tests.knockout.samples import confirm, play, seated_event, seating_of, seats, table
from tests.people import ORGANISER, REFEREE, consenting, refused
from tournaments.knockout.services import departures, seating, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.knockout.state import load_day
from tournaments.registration.services import people
from tournaments.scoring.models import Deal
from tournaments.scoring.services import deals


@pytest.fixture
def event():
    return seated_event(10)


def points(state):
    return [state.ranking.points[player] for player in state.players]


def enter(event, number, order, actor=REFEREE):
    state = table(event)
    return deals.enter_deal(event, actor, state.table.pk, number, seats(state, *order))


def test_a_deal_gives_points_and_its_loser_deals_next(event):
    state = play(event, table(event), [2, 5, 1, 3, 4])
    assert points(state) == [2, 0, 3, 4, 1]
    assert [state.dealer.pk] == seats(state, 4)


def test_a_custom_scale_is_applied():
    scale = {str(n): [0, 1, 3, 6, 10, 15, 21][:n] for n in range(2, 8)}
    event = seated_event(8, scoring="custom", custom_points=scale)
    assert points(play(event, table(event), [4, 3, 2, 1])) == [6, 3, 1, 0]


def test_where_only_the_loser_counts_one_name_is_enough():
    event = seated_event(8, scoring="loser")
    assert points(play(event, table(event), [3], [3], [1])) == [1, 0, 2, 0]


def test_a_deal_sent_twice_is_stored_once_even_if_removed_in_between(event):
    phone = replace(REFEREE, retry_key="abc")
    deal = enter(event, 1, [1, 2, 3, 4, 5], phone)
    assert enter(event, 1, [1, 2, 3, 4, 5], phone) == deal
    deals.remove_deal(event, REFEREE, deal.sheet.table.pk, deal.pk)
    enter(event, 1, [1, 2, 3, 4, 5], phone)
    assert (Deal.objects.count(), table(event).deals) == (1, [])


def test_two_phones_that_agree_store_one_deal(event):
    enter(event, 1, [1, 2, 3, 4, 5])
    with refused("entered-already"):
        enter(event, 1, [1, 2, 3, 4, 5])
    assert enter(event, 1, [5, 4, 3, 2, 1]) == enter(event, 1, [5, 4, 3, 2, 1])
    assert Deal.objects.count() == 2


def test_a_deal_out_of_turn_is_kept_once_and_counts_only_when_added(event):
    held = enter(event, 3, [1, 2, 3, 4, 5])
    assert enter(event, 3, [1, 2, 3, 4, 5]) == held
    assert (table(event).deals, table(event).disputes) == ([], [held])
    deals.resolve_dispute(event, REFEREE, held.sheet.table.pk, held.pk, "both")
    assert [deal.number for deal in table(event).deals] == [1]


def test_a_deal_with_two_results_cannot_be_removed(event):
    first = enter(event, 1, [1, 2, 3, 4, 5])
    enter(event, 1, [5, 4, 3, 2, 1])
    with refused("disputed"):
        deals.remove_deal(event, REFEREE, first.sheet.table.pk, first.pk)


@pytest.mark.parametrize(("number", "code"), [(1, "deal-changed"), (3, "deal-missing")])
def test_a_stale_sheet_slips_nothing_into_a_confirmed_table(event, number, code):
    state = play(event, table(event), [1, 2, 3, 4, 5])
    confirm(event, state)
    with refused(code):
        save_sheet(event, REFEREE, state.table.pk, [ChangedRow(number, None, state.playing[::-1])])


@pytest.mark.parametrize(
    ("keep", "totals"),
    [("first", [0, 1, 2, 3, 4]), ("second", [4, 3, 2, 1, 0]), ("both", [4, 4, 4, 4, 4])],
)
def test_two_phones_that_disagree_keep_the_first_until_someone_chooses(event, keep, totals):
    enter(event, 1, [1, 2, 3, 4, 5])
    second = enter(event, 1, [5, 4, 3, 2, 1])
    assert (points(table(event)), table(event).disputes) == ([0, 1, 2, 3, 4], [second])
    with refused("disputed"):
        confirm(event, table(event))
    deals.resolve_dispute(event, REFEREE, second.sheet.table.pk, second.pk, keep)
    assert (points(table(event)), table(event).disputes) == (totals, [])


@pytest.mark.parametrize(
    ("order", "code"), [([1, 2, 3, 4, 4], "listed-twice"), ([1, 2, 3, 4], "player-missing")]
)
def test_a_deal_must_list_each_player_once(event, order, code):
    with refused(code):
        enter(event, 1, order)


def test_a_player_of_another_table_is_refused(event):
    order = [*seats(table(event), 1, 2, 3, 4), *seats(table(event, 2), 1)]
    with refused("not-at-table"):
        deals.enter_deal(event, REFEREE, table(event).table.pk, 1, order)


def test_a_closed_table_takes_no_deal_until_it_is_reopened(event):
    confirm(event, play(event, table(event), [1, 2, 3, 4, 5]))
    with refused("table-closed"):
        enter(event, 2, [1, 2, 3, 4, 5])
    tables.reopen(event, REFEREE, table(event).table.pk)
    assert enter(event, 2, [1, 2, 3, 4, 5]).number == 2


def test_confirming_cannot_overtake_a_deal_or_a_correction(event):
    state = play(event, table(event), [1, 2, 3, 4, 5])
    with refused("deal-count"):
        tables.confirm(event, REFEREE, state.table.pk, 2, state.ranking.through)
    with refused("standings-changed"):
        tables.confirm(event, REFEREE, state.table.pk, 1, seats(state, 1, 2, 4))


def test_a_table_with_no_deals_cannot_be_confirmed(event):
    with refused("undecided"):
        confirm(event, table(event))


def test_removing_a_deal_closes_the_gap_and_keeps_the_fact(event):
    state = play(event, table(event), [1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [2, 1, 3, 4, 5])
    deals.remove_deal(event, REFEREE, state.table.pk, state.deals[1].pk)
    assert [deal.number for deal in table(event).deals] == [1, 2]
    assert (points(table(event)), Deal.objects.count()) == ([1, 1, 4, 6, 8], 3)


def test_a_removed_deal_goes_back_where_it_was(event):
    state = play(event, table(event), [1, 2, 3, 4, 5], [5, 4, 3, 2, 1], [2, 1, 3, 4, 5])
    for service in (deals.remove_deal, deals.restore_deal):
        service(event, REFEREE, state.table.pk, state.deals[0].pk)
    assert (table(event).deals, table(event).removed) == (state.deals, [])


def test_a_sheet_is_saved_whole_or_not_at_all(event):
    state = table(event)
    rows = [
        ChangedRow(1, None, seats(state, 1, 2, 3, 4, 5)),
        ChangedRow(2, None, seats(state, 1, 2)),
    ]
    with refused("player-missing"):
        save_sheet(event, REFEREE, state.table.pk, rows)
    assert not Deal.objects.exists()


def test_a_tie_at_the_cut_holds_the_table_until_a_deciding_deal(event):
    state = play(event, table(event), [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    with refused("tied"):
        confirm(event, state)
    with refused("not-the-tied"):
        tables.settle_in_order(event, REFEREE, state.table.pk, seats(state, 4, 5))
    tables.settle_in_order(event, REFEREE, state.table.pk, seats(state, 4, 3))
    confirm(event, state)
    assert table(event).ranking.through == seats(state, 1, 2, 4)


def test_a_lot_can_fall_either_way_and_further_play_voids_it(event):
    state = play(event, table(event), [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    thirds = set()
    for seed in "abcdefgh":
        tables.undo_tie_break(event, REFEREE, state.table.pk)
        tables.settle_by_lot(event, REFEREE, state.table.pk, seed)
        thirds.add(table(event).ranking.through[2])
    assert thirds == set(seats(state, 3, 4))
    assert len(play(event, state, [1, 2, 3, 4, 5], [1, 2, 4, 3, 5]).tied) == 2


def test_the_final_loses_one_player_a_deal_and_ends_with_a_champion():
    event = seated_event(3)
    state = play(event, table(event), [2])
    with refused("already-out"):
        enter(event, 2, [2])
    enter(event, 2, [1])
    with refused("play-stopped"):
        enter(event, 3, [3])
    confirm(event, state)
    assert (event.status, [load_day(event).champion.pk]) == ("finished", seats(state, 3))
    assert event.jobs.filter(task="snapshot").count() == 1


def test_a_correction_cannot_make_a_finalist_lose_twice():
    event = seated_event(4)
    state = play(event, table(event), [1], [2])
    first, second = state.deals
    with refused("already-out"):
        save_sheet(event, REFEREE, state.table.pk, [ChangedRow(1, first.pk, seats(state, 2))])
    rows = [ChangedRow(1, first.pk, seats(state, 2)), ChangedRow(2, second.pk, seats(state, 1))]
    consenting(save_sheet, event, REFEREE, state.table.pk, rows)
    assert list(table(event).ranking.places)[2:] == seats(state, 1, 2)


def bots_play(state, number):
    expected = seating_of(state, number)
    text = expected.play(Random(5))
    return text, list(expected.check(text).outcome)


def test_a_record_supplies_the_result(event):
    state = table(event)
    text, order = bots_play(state, 1)
    deal = deals.enter_record(event, REFEREE, state.table.pk, 1, text)
    assert (table(event).deals, deal.result["order"], deal.record.text) == (
        [deal],
        seats(state, *order),
        text,
    )


def test_a_record_that_disagrees_replaces_the_result_only_with_consent(event):
    text, order = bots_play(table(event), 1)
    state = play(event, table(event), order[::-1])
    asked = consenting(deals.enter_record, event, REFEREE, state.table.pk, 1, text)
    assert "That would replace what was entered" in asked.consequences[0]
    assert table(event).deals[0].result["order"] == seats(state, *order)


def test_an_illegal_record_scores_nothing_and_can_be_cited(event):
    state = table(event)
    expected = seating_of(state, 1)
    text = f"{expected.header}\ntrump: 9S\n{expected.number} attack 7H\n"
    deal = deals.enter_record(event, REFEREE, state.table.pk, 1, text)
    departures.disqualify(event, ORGANISER, state.dealer.number, "Out of turn", deal.record)
    assert table(event).deals == []
    assert load_day(event).departures[state.dealer.pk].record.text == text


def test_a_record_follows_its_seat_when_players_turn_out_to_sit_at_other_tables(event):
    listed, actual = table(event).dealer, table(event, 2).dealer
    deals.enter_record(event, REFEREE, table(event).table.pk, 1, bots_play(table(event), 1)[0])
    consenting(seating.swap, event, ORGANISER, listed.number, actual.number)
    names = games.read(table(event).deals[0].record.text).players
    assert (actual.name in names, listed.name in names) == (True, False)


def test_an_erased_player_leaves_the_records_too():
    event = seated_event(["Anna", "Baiba", "Zelma"])
    deal = deals.enter_record(
        event, REFEREE, table(event).table.pk, 1, bots_play(table(event), 1)[0]
    )
    people.erase(event, ORGANISER, event.entries.get(name="Zelma").pk)
    deal.record.refresh_from_db()
    assert "Zelma" not in deal.record.text
    assert "Baiba" in deal.record.text


def test_a_result_with_one_more_player_out_first_is_another_result(event):
    departures.withdraw(event, ORGANISER, table(event).names(seats(table(event), 1))[0].number)
    enter(event, 1, [2, 3, 4, 5])
    assert enter(event, 1, [1, 2, 3, 4, 5]).state == "disputed"
