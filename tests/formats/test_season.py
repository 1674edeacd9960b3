from datetime import datetime
from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.season_night import Outcome, evening_of, looks_alike, splits
from tournaments.formats.season_points import DEFAULT_SCALES, awards, places, tidy_scale


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 99)), min_size=2, max_size=12))
def test_a_game_hands_out_its_scales_sum_however_it_is_tied(players):
    scores, steps = zip(*players, strict=True)
    scale = "/".join(map(str, sorted(steps, reverse=True)))
    assert sum(awards(places(scores), scale)) == sum(steps)


def test_three_who_tie_get_exact_thirds():
    assert awards(places([5, 5, 9, 5]), "10/7/5/2") == [Fraction(22, 3)] * 2 + [2, Fraction(22, 3)]


def test_no_size_of_table_pays_better():
    assert {sum(map(int, s.split("/"))) / players for players, s in DEFAULT_SCALES.items()} == {6}


@pytest.mark.parametrize("text", ["", "2/10", "10//2", "a/b", "nan/1", "1e9/1"])
def test_a_scale_is_numbers_that_never_rise(text):
    with pytest.raises(ValueError, match=r"scale|place"):
        tidy_scale(text)


def test_seven_is_proposed_only_where_there_is_no_other_way():
    assert splits(11) == [(6, 5)]
    assert splits(13) == [(5, 4, 4), (7, 6)]
    assert splits(0) == splits(3) == []
    assert [players for players in range(4, 200) if 7 in splits(players)[0]] == [7]


def test_a_night_runs_past_midnight_and_the_change_to_winter_time():
    zone = ZoneInfo("Europe/Madrid")
    moments = [datetime(2026, 10, 25, hour, 30, tzinfo=zone, fold=1) for hour in (0, 2, 5, 6)]
    assert [evening_of(moment).day for moment in moments] == [24, 24, 24, 25]


@pytest.mark.parametrize(
    ("kind", "results", "is_alike"),
    [
        (1, {1: 9, 2: 8, 3: 7, 4: 6}, True),
        (2, {1: 10, 2: 20, 3: 30, 4: 40}, True),
        (1, {1: 10, 2: 20, 3: 30, 5: 40}, True),
        (1, {1: 10, 2: 20, 3: 30}, True),
        (2, {1: 10, 2: 20, 3: 40, 4: 30}, False),
        (1, {1: 10, 2: 20, 5: 30, 6: 40}, False),
    ],
)
def test_outcomes_are_alike_with_one_kind_and_company_or_one_line_amiss(kind, results, is_alike):
    first, second = Outcome(1, {1: 10, 2: 20, 3: 30, 4: 40}), Outcome(kind, results)
    assert looks_alike(first, second) == looks_alike(second, first) == is_alike


def test_one_player_who_beats_two_others_has_played_two_games():
    assert not looks_alike(Outcome(1, {1: 1, 2: 2}), Outcome(1, {1: 1, 3: 2}))
