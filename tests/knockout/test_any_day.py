"""Whatever happens on the day, it ends with one champion and nobody seated twice."""

import os

import pytest

from tests.knockout.any_day import Hall
from tests.registration.samples import add_players
from tournaments.knockout.state import load_day, placings

DAYS = int(os.environ.get("CCCJ_TEST_DAYS", "8"))
MISHAPS = 25


def assert_sound(day):
    for stage, following in zip(day.stages, [*day.stages[1:], None], strict=False):
        seated = [player for state in stage.tables for player in state.players]
        assert len(seated) == len(set(seated))
        assert all(
            set(deal.result["order"]) <= set(t.players) for t in stage.tables for deal in t.deals
        )
        for state in stage.tables:
            assert [deal.number for deal in state.deals] == list(range(1, state.next_number))
            assert not (state.is_confirmed and state.disputes)
        if not stage.open_tables and not stage.stage.format.is_last:
            shown = {entry.pk for state in stage.tables for entry in state.going_on}
            assert shown - day.departures.keys() == stage.holders.keys() - day.departures.keys()
        if following and not stage.open_tables:
            here = following.table_of.keys() - day.departures.keys()
            assert here == stage.holders.keys() - day.departures.keys()


@pytest.mark.parametrize("seed", range(DAYS))
def test_a_day_of_mishaps_ends_with_one_champion(seed):
    hall, mishaps = Hall(seed), MISHAPS
    for _ in range(500):
        day = load_day(hall.event)
        assert_sound(day)
        is_over = day.champion and not day.open_tables
        if is_over and not mishaps:
            break
        if mishaps and (is_over or hall.rng.random() < 0.4):
            mishaps -= 1
            hall.mishap(day)
        elif day.stages or len(day.field) > 1:
            hall.go_on(day)
        else:
            add_players(hall.event, 1)
    listed = placings(day)
    assert [each.entry for each in listed if each.rank == 1] == [day.champion]
    assert day.stages[0].table_of.keys() <= {each.entry.pk for each in listed}
