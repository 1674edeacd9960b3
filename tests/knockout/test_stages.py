import pytest
from django.db import IntegrityError
from django.utils import timezone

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
from tests.registration.samples import add_players, make_event
from tournaments.knockout.models import Seat
from tournaments.knockout.services import departures, seating, stages
from tournaments.knockout.state import load_day


def drafted(players, **options):
    event = make_event()
    add_players(event, players)
    return event, stages.draw(event, ORGANISER, **options)


def sizes(stage):
    return [len(state.players) for state in stage.tables]


def numbers(state):
    return [entry.number for entry in state.players.values()]


def test_the_draw_takes_those_checked_in_and_stays_a_draft():
    event = make_event()
    add_players(event, 9)
    add_players(event, ["Absent"], checked_in=False)
    stages.draw(event, ORGANISER)
    day = load_day(event)
    assert (sizes(day.draft), day.stages, event.status) == ([5, 4], [], "coming")


def test_one_player_cannot_be_drawn():
    event = make_event()
    add_players(event, 1)
    with refused("too-few-players"):
        stages.draw(event, ORGANISER)


def test_tables_outside_four_to_six_are_refused():
    with refused("table-count"):
        drafted(13, tables=4)


def test_a_referee_cannot_draw():
    with refused("not-allowed"):
        stages.draw(make_event(), REFEREE)


def test_a_redraw_is_logged_and_the_old_draft_cannot_be_published():
    event, first = drafted(9, seed="one")
    first_id = first.pk
    stages.draw(event, ORGANISER, seed="two")
    assert str(event.audit_entries.first()) == "Drew stage 1 again, with the draw code two."
    with refused("draft-replaced"):
        stages.publish(event, ORGANISER, first_id)


def test_a_draw_that_fails_halfway_leaves_no_trace(monkeypatch):
    event, _ = drafted(9, seed="one")
    before = load_day(event).draft.seating, event.audit_entries.count()
    monkeypatch.setattr(stages.lots, "draw", lambda *_: [[1, 2, 3, 4, 5], [6, 7, 8, 1]])
    with pytest.raises(IntegrityError):
        stages.draw(event, ORGANISER)
    assert (load_day(event).draft.seating, event.audit_entries.count()) == before


def test_the_next_draw_is_refused_and_names_the_open_and_tied_tables():
    event = seated_event(15)
    confirm(event, play(event, table(event, 1), [1, 2, 3, 4, 5]))
    play(event, table(event, 3), [1, 2, 3, 4, 5], [1, 2, 4, 3, 5])
    with refused("tables-open") as caught:
        stages.draw(event, ORGANISER)
    assert "Table 2, Table 3 (tied)" in caught.value.message


def test_an_arrival_makes_the_draft_stale_and_the_repair_moves_nobody_else():
    event, draft = drafted(9)
    before = load_day(event).draft.seating
    (late,) = add_players(event, ["Late"])
    with refused("draft-stale"):
        stages.publish(event, ORGANISER, draft.pk)
    stages.repair_draft(event, ORGANISER)
    stages.publish(event, ORGANISER, draft.pk)
    assert load_day(event).current.seating == [before[0], [*before[1], late.number]]


def test_two_of_nine_leaving_turns_the_draft_into_a_table_of_seven():
    event, _ = drafted(9)
    for number in (1, 2):
        departures.withdraw(event, ORGANISER, number)
    stages.repair_draft(event, ORGANISER)
    draft = load_day(event).draft
    assert (sizes(draft), draft.stage.advance) == ([7], 6)


def test_a_sanction_survives_a_redraw():
    event, _ = drafted(10)
    departures.disqualify(event, ORGANISER, 4, "Marked cards")
    stages.draw(event, ORGANISER)
    assert not Seat.objects.filter(entry__number=4).exists()


def test_a_published_seed_gives_the_same_seating_until_seats_are_changed():
    event = seated_event(37)
    finish_stage(event)
    open_stage(event)
    stage = load_day(event).current
    assert (sizes(stage), stage.was_changed) == ([6, 5, 5, 5], False)
    seating.swap(event, ORGANISER, stage.seating[0][0], stage.seating[1][0])
    assert load_day(event).current.was_changed


def test_a_player_moves_only_to_a_smaller_table():
    event, _ = drafted(9)
    large, small = load_day(event).draft.tables
    with refused("uneven-tables"):
        seating.move(event, ORGANISER, numbers(small)[0], large.table.pk)
    seating.move(event, ORGANISER, numbers(large)[0], small.table.pk)
    assert load_day(event).draft.seating == [
        numbers(large)[1:],
        [*numbers(small), numbers(large)[0]],
    ]


def test_reseating_at_one_table_keeps_each_players_points():
    event = seated_event(8)
    before = play(event, table(event), [1, 2, 3, 4])
    seating.swap(event, ORGANISER, numbers(before)[0], numbers(before)[3])
    after = table(event)
    assert list(after.players) == seats(before, 4, 2, 3, 1)
    assert after.ranking.points == before.ranking.points


def test_players_found_at_each_others_tables_take_over_the_deals_of_those_seats():
    event = seated_event(8)
    one, two = play(event, table(event), [1, 2, 3, 4]), table(event, 2)
    consenting(seating.swap, event, ORGANISER, numbers(one)[3], numbers(two)[0])
    assert table(event).ranking.points[seats(two, 1)[0]] == 3


def test_a_latecomer_joins_the_smallest_table_that_has_not_begun():
    event = seated_event(13)
    play(event, table(event, 2), [1, 2, 3, 4])
    (late,) = add_players(event, ["Late"])
    seating.seat_latecomer(event, ORGANISER, late.number)
    assert sizes(load_day(event).current) == [5, 4, 5]


def test_a_latecomer_is_refused_when_the_tables_are_full():
    event = seated_event(12)
    (late,) = add_players(event, ["Late"])
    with refused("no-free-seat"):
        seating.seat_latecomer(event, ORGANISER, late.number)


def test_a_stage_is_taken_back_only_while_it_has_no_deals():
    event = seated_event(8)
    event.stages.update(started_at=timezone.now())
    stages.take_back(event, ORGANISER, 1)
    draft = load_day(event).draft.stage
    assert (event.status, draft.started_at) == ("coming", None)
    stages.publish(event, ORGANISER, draft.pk)
    play(event, table(event), [1, 2, 3, 4])
    with refused("has-deals"):
        stages.take_back(event, ORGANISER, 1)
