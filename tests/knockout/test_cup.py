"""The consolation cup's rules, through its services."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest

from tests.knockout.buttons import url
from tests.knockout.samples import (
    confirm,
    cup_table,
    finish_round,
    finish_stage,
    join_all,
    open_stage,
    play,
    played_cup,
    seated_cup,
    seated_event,
    seats,
    table,
)
from tests.people import ORGANISER, REFEREE, client_as, consenting, refused
from tests.registration.samples import add_players
from tournaments.core.actions import PUBLIC
from tournaments.core.consent import NO_CONSENT
from tournaments.knockout.models import Departure, Table
from tournaments.knockout.services import clock, cup, departures, seating, stages, tables
from tournaments.knockout.services.grid import ChangedRow, save_sheet
from tournaments.knockout.state import current_day, load_day, load_table, shown
from tournaments.registration.services import people
from tournaments.scoring.models import Deal


def out(event):
    return [entry.number for entry in load_day(event).cup.candidates]


def sizes(event):
    cup_round = load_day(event).cup.round
    return sorted(len(each.playing) for each in cup_round.tables) if cup_round else []


def scores(event):
    return {each.entry.pk: each.points for each in load_day(event).cup.standings}


def in_a_break(players=24):
    event = seated_event(players, has_cup=True)
    finish_stage(event)
    return event


def waiting_player(event):
    (entry,) = add_players(event, ["Gaidītājs"], checked_in=False)
    event.entries.filter(pk=entry.pk).update(state="waiting")
    return entry


def turn_round(event, state):
    """Corrects a table's first deal so that seats 3 and 4 change places."""
    order = seats(state, 1, 2, 4, 3, *range(5, len(state.players) + 1))
    return save_sheet, event, ORGANISER, state.pk, [ChangedRow(1, state.deals[0].pk, order)]


def test_a_round_takes_the_numbers_that_the_stage_leaves_free():
    day = load_day(seated_cup())
    assert [each.table.number for each in day.current.tables] == [1, 2]
    assert [each.table.number for each in day.cup.round.tables] == [3, 4]
    assert str(day.cup.round.stage) == "Consolation round 1"
    assert not day.cup.round.was_changed


def test_only_those_who_are_out_or_waiting_can_join():
    event = in_a_break()
    first = table(event)
    through, cheat = (first.players[p].number for p in seats(first, 1, 6))
    (absent,) = add_players(event, ["Nenāca"], checked_in=False)
    departures.disqualify(event, ORGANISER, cheat, "Marked cards")
    for number, code in [(through, "not-out"), (absent.number, "not-out"), (cheat, "disqualified")]:
        with refused(code):
            cup.join(event, REFEREE, number)
    waiting = waiting_player(event)
    cup.choose(event, PUBLIC, waiting.token, plays=True)
    assert load_day(event).cup.field == [waiting]


def test_nobody_joins_a_cup_that_is_off_or_has_begun_its_last_round():
    event = seated_event(12)
    finish_stage(event)
    first, *rest = out(event)
    with refused("no-round"):
        cup.join(event, REFEREE, first)
    open_stage(event)
    cup.switch_on(event, ORGANISER)
    cup.join(event, REFEREE, *rest)
    clock.start(event, ORGANISER, 2)
    with refused("no-round"):
        cup.join(event, REFEREE, first)
    assert sizes(event) == [5]


def test_seats_follow_who_joins_and_stops_until_the_clock_starts():
    event = in_a_break()
    numbers, seen = out(event), []
    open_stage(event)
    for number in numbers[:9]:
        cup.join(event, REFEREE, number)
        seen.append(sizes(event))
    assert seen == [[], [], [3], [4], [5], [6], [7], [4, 4], [4, 5]]
    for number in numbers[:2]:
        cup.stop(event, REFEREE, number)
    assert sizes(event) == [7]
    clock.start(event, ORGANISER, 2)
    cup.stop(event, REFEREE, numbers[2])
    cup.join(event, REFEREE, *numbers[9:11])
    assert sizes(event) == [7]
    finish_stage(event)
    open_stage(event)
    assert sizes(event) == [4, 4]


def test_those_left_without_a_table_are_named():
    event = in_a_break()
    a, b, c = out(event)[:3]
    open_stage(event)
    cup.join(event, REFEREE, a, b)
    names = [f"Player {number}" for number in (a, b, c)]
    assert cup.join(event, REFEREE, c) == [f"To cup table 3: {', '.join(names)}."]
    assert cup.stop(event, REFEREE, c) == [
        f"Too few are left for a cup table. Waiting for more: {names[0]}, {names[1]}."
    ]


def test_a_table_counts_once_it_is_confirmed_and_needs_no_tie_settled():
    event = seated_cup(12)
    state = play(event, cup_table(event), [1, 2, 3, 4, 5, 6], [1, 2, 4, 3, 5, 6])
    assert scores(event) == {}
    confirm(event, state)
    assert scores(event) == dict(zip(state.players, [10, 8, 6, 6, 4, 2], strict=True))


def test_a_table_that_never_played_earns_nothing():
    event = seated_cup(12)
    confirm(event, cup_table(event))
    assert scores(event) == {}


def test_confirming_places_that_have_changed_unseen_is_refused():
    event = seated_cup(12)
    state = play(event, cup_table(event), [1, 2, 3, 4, 5, 6])
    service, *arguments = turn_round(event, state)
    service(*arguments)
    with refused("changed-meanwhile"):
        tables.confirm(event, replace(REFEREE, shown=shown.places(state)), state.pk, 1, [])


def test_an_open_or_disputed_cup_table_holds_up_nothing_and_can_be_confirmed_later():
    event = seated_cup()
    first, second = (play(event, cup_table(event, n), [1, 2, 3, 4, 5, 6]) for n in (0, 1))
    dispute = Deal.objects.get(sheet=second.sheet_id)
    dispute.pk, dispute.state = None, Deal.State.DISPUTED
    dispute.save()
    finish_stage(event)
    open_stage(event)
    day = load_day(event)
    assert {day.cup.table_now(player).stage.number for player in first.players} == {2}
    confirm(event, first)
    assert scores(event).keys() == first.players.keys()
    final = table(event)
    confirm(event, play(event, final, *([seat] for seat in range(1, 6))))
    day = load_day(event)
    assert day.champion
    assert day.cup.winners == []


def test_the_last_round_has_a_stages_time_beside_the_final():
    event = seated_cup(12, stage_minutes=20)
    clock.start(event, ORGANISER, 2)
    state, started = cup_table(event), table(event).stage.started_at
    assert state.clock.ends_at == started + timedelta(minutes=20)
    clock.extend(event, REFEREE, state.pk)
    assert load_table(event, state.pk).clock.ends_at == started + timedelta(minutes=25)
    clock.pause(event, ORGANISER, 2)
    assert load_table(event, state.pk).clock.is_paused
    with refused("final-untimed"):
        clock.extend(event, REFEREE, table(event).pk)


def test_a_correction_that_brings_a_player_back_says_so_and_frees_the_seat():
    event = seated_cup()
    first = table(event, 1, stage=1)
    back = first.players[seats(first, 4)[0]]
    number = load_day(event).cup.table_now(back.pk).table.number
    asked = consenting(*turn_round(event, first))
    assert asked.consequences[-2:] == [
        f"{back} is back in the main tournament, and not in the consolation cup.",
        f"The seat at cup table {number} is freed: {back}.",
    ]
    day = load_day(event)
    assert back.pk in day.current.table_of
    assert back.pk not in day.cup.round.table_of
    finish_stage(event)
    assert back not in load_day(event).cup.field


def test_a_cup_table_that_has_begun_plays_on_without_whoever_is_brought_back():
    event = seated_cup()
    first = table(event, 1, stage=1)
    (back,) = seats(first, 4)
    clock.start(event, ORGANISER, 2)
    state = play(event, load_day(event).cup.table_now(back), [1, 2, 3, 4, 5, 6])
    asked = consenting(*turn_round(event, first), remedy="replay", reason="Misread")
    assert not any("consolation" in line for line in asked.outcomes["stand"])
    assert any("consolation" in line for line in asked.outcomes["replay"])
    with refused("not-out"):
        cup.return_to_table(event, REFEREE, state.pk, state.players[back].number)
    confirm(event, state)
    others = [player for player in state.players if player != back]
    assert scores(event) == dict(zip(others, [10, 8, 7, 5, 4], strict=True))


def test_reopening_a_table_and_confirming_it_again_loses_no_wish():
    event = in_a_break()
    join_all(event)
    tables.reopen(event, REFEREE, table(event).pk)
    assert len(load_day(event).cup.field) == 9
    confirm(event, table(event))
    assert len(load_day(event).cup.field) == 12


def test_correcting_a_confirmed_cup_table_names_whose_points_change():
    event = played_cup()
    state = cup_table(event)
    third, fourth = state.names(seats(state, 3, 4))
    assert set(consenting(*turn_round(event, state)).consequences) == {
        f"{third}: cup points 5 (before: 7).",
        f"{fourth}: cup points 7 (before: 5).",
    }


def test_removing_a_cup_deal_leaves_a_departure_from_the_stage_of_that_number_alone():
    event = seated_event(24, has_cup=True)
    first = play(event, table(event), [1, 2, 3, 4, 5, 6])
    leaver = first.players[seats(first, 6)[0]]
    departures.withdraw(event, ORGANISER, leaver.number)
    finish_stage(event)
    join_all(event)
    open_stage(event)
    state = play(event, load_day(event).cup.table_now(leaver.pk), [1, 2, 3, 4, 5, 6])
    save_sheet(event, REFEREE, state.pk, [ChangedRow(1, state.deals[0].pk, [])])
    assert Departure.objects.get().after_deals == 1


def test_whoever_leaves_a_table_and_returns_has_lost_the_missed_deals():
    event = seated_cup(12)
    state = cup_table(event)
    leaver = state.players[seats(state, 1)[0]]
    clock.start(event, ORGANISER, 2)
    cup.leave_table(event, REFEREE, state.pk, leaver.number)
    assert leaver not in load_day(event).cup.field
    play(event, state, [2, 3, 4, 5, 6])
    back = partial(cup.return_to_table, consent=NO_CONSENT)
    asked = consenting(back, event, REFEREE, state.pk, leaver.number)
    assert asked.consequences[-1].endswith("each counts as lost. Missed: 1.")
    confirm(event, state)
    assert scores(event) == dict(zip(state.players, [3, 10, 8, 7, 5, 3], strict=True))


def test_a_referee_cannot_take_a_player_out_of_a_stage_by_the_cups_button():
    event = seated_cup()
    state = table(event)
    with refused("organiser-only"):
        cup.leave_table(event, REFEREE, state.pk, next(iter(state.players.values())).number)


def test_a_cheat_has_no_rank_and_the_others_keep_their_points():
    event = played_cup()
    state = cup_table(event)
    cheat, second = state.names(seats(state, 1, 2))
    departures.disqualify(event, ORGANISER, cheat.number, "Marked cards")
    best, *_, last = load_day(event).cup.standings
    assert (best.entry, best.rank, best.points) == (second, 1, 8)
    assert (last.entry, last.rank) == (cheat, None)


def test_equal_sums_go_by_first_places():
    event = seated_event(24, has_cup=True)
    finish_stage(event)
    cup.join(event, REFEREE, *out(event)[:3])
    open_stage(event)
    a, b, c = cup_table(event).players
    finish_round(event)
    finish_stage(event)
    open_stage(event)
    state = cup_table(event)
    confirm(event, play(event, state, [list(state.players).index(p) + 1 for p in (c, b, a)]))
    ranked = {each.entry.pk: (each.rank, each.points) for each in load_day(event).cup.standings}
    assert ranked == {a: (1, 12), c: (1, 12), b: (3, 12)}


def test_a_stage_taken_back_takes_its_round_along_and_brings_it_back():
    event = seated_cup()
    before = load_day(event).cup.round
    stages.take_back(event, ORGANISER, 2)
    assert load_day(event).rounds == []
    stages.publish(event, ORGANISER, load_day(event).draft.stage.pk)
    again = load_day(event).cup.round
    assert (again.seating, again.tables[0].pk) == (before.seating, before.tables[0].pk)
    play(event, again.tables[0], [1, 2, 3, 4, 5, 6])
    with refused("has-deals"):
        stages.take_back(event, ORGANISER, 2)


def test_a_stage_drawn_again_at_more_tables_shares_no_number_with_its_round():
    event = seated_cup()
    stages.take_back(event, ORGANISER, 2)
    stages.publish(event, ORGANISER, stages.draw(event, ORGANISER, tables=3).pk)
    day = load_day(event)
    assert [each.table.number for each in day.hall_tables(day.current)] == [1, 2, 3, 4, 5]
    assert event.sheets.count() == Table.objects.count() == 9


@pytest.mark.parametrize(("has_begun", "left"), [(False, []), (True, [6, 6])])
def test_switching_off_ends_only_a_round_that_has_not_begun(has_begun, left):
    event = seated_cup()
    if has_begun:
        clock.start(event, ORGANISER, 2)
    cup.switch_off(event, ORGANISER)
    assert sizes(event) == left
    finish_stage(event)
    open_stage(event)
    assert sizes(event) == []


def test_a_round_can_be_drawn_again_and_its_players_swapped_but_not_with_the_stages():
    event = seated_cup()
    seed = load_day(event).cup.round.stage.seed
    cup.draw_again(event, ORGANISER)
    day = load_day(event)
    assert (day.cup.round.stage.seed != seed, sizes(event)) == (True, [6, 6])
    (one, *_), (other, *_) = day.cup.round.seating
    consenting(seating.swap, event, ORGANISER, one, other)
    assert [each[0] for each in load_day(event).cup.round.seating] == [other, one]
    with refused("not-seated"):
        seating.swap(event, ORGANISER, one, day.current.seating[0][0])
    clock.start(event, ORGANISER, 2)
    with refused("round-begun"):
        cup.draw_again(event, ORGANISER)


def test_the_shared_day_follows_a_cup_tables_deals():
    event = seated_cup()
    clock.start(event, ORGANISER, 2)
    current_day(event)
    state = play(event, cup_table(event), [1, 2, 3, 4, 5, 6])
    confirm(event, state)
    assert event.table_revisions
    assert len(current_day(event).cup.standings) == 6


def test_a_merged_doubles_wish_goes_to_the_entry_that_stays():
    event = in_a_break()
    kept, double = load_day(event).cup.candidates[0], waiting_player(event)
    cup.join(event, REFEREE, double.number)
    people.merge(event, ORGANISER, kept.pk, double.pk)
    assert load_day(event).cup.field == [kept]


def test_at_a_table_still_playing_the_others_move_up_past_a_cheat_until_that_is_undone():
    event = seated_cup(12)
    state = play(event, cup_table(event), [1, 2, 3, 4, 5, 6])
    cheat, *others = state.players.values()
    departures.disqualify(event, ORGANISER, cheat.number, "Marked cards")
    earned = dict(zip([each.pk for each in others], [10, 8, 7, 5, 4], strict=True))
    assert load_table(event, state.pk).earnings == earned
    departures.reinstate(event, ORGANISER, cheat.number)
    assert load_table(event, state.pk).earnings[cheat.pk] == 10


def test_an_offer_taken_back_gives_the_cup_seat_back():
    event = seated_cup()
    clock.start(event, ORGANISER, 2)
    departures.withdraw(event, ORGANISER, table(event).names(seats(table(event), 1))[0].number)
    reserve = load_day(event).offer.entry
    departures.accept_offer(event, ORGANISER, reserve.number)
    assert load_day(event).cup.table_now(reserve.pk) is None
    departures.undo_answer(event, ORGANISER, load_day(event).answers[0].pk)
    assert load_day(event).cup.table_now(reserve.pk)


def test_whoever_takes_a_vacant_place_and_then_goes_home_is_not_seated_in_the_cup():
    event = in_a_break()
    join_all(event)
    departures.withdraw(event, ORGANISER, load_day(event).field[0].number)
    reserve = load_day(event).offer.entry
    departures.accept_offer(event, ORGANISER, reserve.number)
    departures.withdraw(event, ORGANISER, reserve.number)
    assert reserve not in load_day(event).cup.field


def test_reopening_a_finished_table_costs_nobody_their_points():
    event = in_a_break()
    guest = waiting_player(event)
    join_all(event)
    open_stage(event)
    finish_round(event)
    before = scores(event)
    consenting(*turn_round(event, table(event, 1, stage=1)))
    people.erase(event, ORGANISER, guest.pk)
    for state in load_day(event).cup.round.tables:
        tables.reopen(event, REFEREE, state.pk)
        confirm(event, state)
    assert scores(event) == before


def test_a_deal_sent_to_a_cup_table_that_has_gone_holds_up_no_draw():
    event = seated_cup()
    gone = cup_table(event)
    cup.draw_again(event, ORGANISER)
    fields = {"number": 1, "order": ",".join(map(str, gone.players))}
    client_as(event, "referee").post(url("pad", gone.pk), fields, headers={"X-Queue-Key": "k"})
    assert event.unplaced_deals.count() == 1
    finish_stage(event)
    open_stage(event)
    assert len(load_day(event).stages) == 3


def test_a_wish_in_a_break_leaves_the_other_tables_pages_alone():
    event = in_a_break()
    player, general = current_day(event).cup.candidates[0], event.revision
    cup.join(event, REFEREE, player.number)
    assert (current_day(event).cup.field, event.revision) == ([player], general)
