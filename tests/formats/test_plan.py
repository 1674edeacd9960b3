from datetime import UTC, datetime, timedelta

import pytest

from tournaments.formats.plan import plan, plan_stage, table_counts, timetable


@pytest.mark.parametrize(
    ("players", "tables"),
    [
        (2, [(2,)]),
        (6, [(6,)]),
        (7, [(7,), (6,)]),
        (8, [(4, 4), (6,)]),
        (13, [(5, 4, 4), (5, 4), (6,)]),
        (37, [(6, 6, 5, 5, 5, 5, 5), (6, 5, 5, 5), (6, 6), (6,)]),
    ],
)
def test_a_field_narrows_to_the_final(players, tables):
    assert [stage.tables for stage in plan(players)] == tables


def test_only_a_table_of_seven_departs_from_the_regulation():
    assert [n for n in range(2, 30) if plan_stage(n).departs_from_regulation] == [7]


def test_the_organiser_may_choose_more_tables_while_they_seat_four():
    assert list(table_counts(37)) == [7, 8, 9]
    assert [stage.players for stage in plan(37, tables=9)] == [37, 27, 15, 9, 6]
    with pytest.raises(ValueError, match="37 players cannot sit at 10 tables"):
        plan(37, tables=10)


def test_every_field_up_to_2000_has_a_legal_plan():
    for players in [*range(2, 7), *range(8, 2001)]:
        *stages, final = plan(players)
        remaining = players
        for stage in stages:
            assert sum(stage.tables) == remaining
            assert 4 <= min(stage.tables) <= max(stage.tables) <= min(6, min(stage.tables) + 1)
            remaining = 3 * len(stage.tables)
        assert final.tables == (min(players, 6),) == (remaining,)


def test_stages_last_half_an_hour_with_a_quarter_between():
    start = datetime(2026, 12, 12, 14, tzinfo=UTC)
    slots = timetable(plan(13), start, timedelta(minutes=30), timedelta(minutes=15))
    assert [f"{slot.starts_at:%H:%M}-{slot.ends_at:%H:%M}" for slot in slots] == [
        "14:00-14:30",
        "14:45-15:15",
        "15:30-16:10",
    ]
