from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tournaments.formats.cup import draw_round, earnings, fit_round
from tournaments.formats.hall import number_tables


def check_sizes(seating, players):
    tables = [table for table in seating if table]
    assert sorted(player for table in tables for player in table) == sorted(players)
    sizes = {len(table) for table in tables}
    assert sizes == {len(players)} if len(players) in {3, 7} else sizes <= {4, 5, 6}


def pairs(tables):
    return {pair for table in tables for pair in combinations(sorted(table), 2)}


def test_any_field_sits_at_four_to_six_or_at_one_table_of_three_or_seven():
    for count in range(3, 201):
        seating = draw_round(range(count), [], "seed")
        check_sizes(seating, range(count))
        assert len(seating) == (1 if count == 7 else -(-count // 6))


def test_the_seed_alone_decides_a_draw():
    earlier = [[1, 2, 3], [4, 5, 6]]
    drawn = draw_round(range(1, 20), earlier, "a")
    assert drawn == draw_round(range(19, 0, -1), earlier, "a")
    assert drawn != draw_round(range(1, 20), earlier, "b")


def test_a_large_field_plays_three_rounds_with_nobody_meeting_twice():
    earlier = [range(first, first + 3) for first in range(0, 90, 3)]
    for seed in "abc":
        seating = draw_round(range(90), earlier, seed)
        assert not pairs(seating) & pairs(earlier)
        earlier += seating


@pytest.mark.parametrize("seed", range(15))
def test_two_tables_have_the_fewest_repeats_that_any_split_has(seed):
    rng = Random(seed)
    players = range(rng.randint(8, 12))
    earlier = [rng.sample(players, rng.randint(2, 5)) for _ in range(4)]

    def repeats(seating):
        return sum(len(pairs(seating) & pairs([table])) for table in earlier)

    halves = combinations(players, len(players) // 2)
    fewest = min(repeats([half, set(players) - set(half)]) for half in halves)
    assert repeats(draw_round(players, earlier, str(seed))) == fewest


def test_joining_and_stopping_keep_the_sizes_and_move_at_most_three_others():
    rng, players = Random(1), set(range(5))
    seating = draw_round(players, [], "seed")
    for _ in range(2000):
        players ^= {rng.randrange(30)} if len(players) > 3 else {min({*range(4)} - players)}
        fitted = fit_round(seating, players, [])
        check_sizes(fitted, players)
        moved = [p for old, new in zip(seating, fitted, strict=False) for p in old if p not in new]
        assert len(players.intersection(moved)) <= 3
        seating = fitted


def test_a_newcomer_avoids_the_table_of_somebody_met():
    assert fit_round([[1, 2, 3, 4], [5, 6, 7, 8, 9]], range(1, 11), [[10, 1]])[1][-1] == 10


def test_level_players_share_the_points_of_their_places():
    third = Fraction(8 + 7 + 5, 3)
    assert earnings({1: 1, 2: 2, 3: 2, 4: 2, 5: 5, 6: 6}, 6) == {
        1: 10, 2: third, 3: third, 4: third, 5: 4, 6: 2,
    }  # fmt: skip


def test_a_leaver_leaves_the_last_place_empty():
    assert earnings({1: 1, 2: 2, 3: 3}, 4) == {1: 10, 2: 7, 3: 5}


@pytest.mark.parametrize(
    ("wishes", "now", "taken", "numbers"),
    [
        ([None, None, 1], [1, 2, 3], [], [3, 2, 1]),
        ([None, 12, None], [1, 2, 3], [], [1, 12, 3]),
        ([None, None, None], [1, 2, 3], [2], [1, 4, 3]),
        ([None, None], [], [1, 3], [2, 4]),
        ([None, 1], [5], [1], [5, 2]),
    ],
)
def test_tables_are_renumbered_as_little_as_may_be(wishes, now, taken, numbers):
    assert number_tables(wishes, now, taken) == numbers
