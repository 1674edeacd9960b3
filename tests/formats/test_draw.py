from collections import Counter
from hashlib import sha256
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from tournaments.formats.draw import Contender, draw, first_dealer, rematches, repair
from tournaments.formats.plan import plan_stage, table_counts


def survivors(sizes):
    """So many from each table of the last stage, the first of each being its winner."""
    origins = [(table, place) for table, size in enumerate(sizes, 1) for place in range(size)]
    return [Contender(n, table, place == 0) for n, (table, place) in enumerate(origins, 1)]


def seated(contenders, tables, seed):
    by_number = {c.number: c for c in contenders}
    return [[by_number[n] for n in table] for table in draw(contenders, tables, seed)]


def test_anyone_can_make_a_first_draw_again_with_sha256():
    def ticket(purpose):
        return lambda number: sha256(f"abc:{purpose}:{number}".encode()).digest()

    queue = sorted(range(1, 10), key=ticket("table"))
    expected = [sorted(table, key=ticket("seat")) for table in (queue[::2], queue[1::2])]
    assert draw([Contender(n) for n in reversed(range(1, 10))], 2, "abc") == expected


def test_the_lot_favours_no_player_and_no_seat():
    draws = [draw([Contender(n) for n in range(1, 9)], 2, str(seed)) for seed in range(800)]
    in_first_seat = Counter(tables[0][0] for tables in draws)
    dealers = Counter(first_dealer(str(seed), 1, 4) for seed in range(400))
    assert all(65 < in_first_seat[player] < 135 for player in range(1, 9))
    assert all(65 < dealers[seat] < 135 for seat in range(1, 5))


def test_twelve_from_four_tables_have_the_fewest_rematches_of_any_split():
    field = survivors([3, 3, 3, 3])
    splits = ([half, set(field) - set(half)] for half in combinations(field, 6))
    assert rematches(seated(field, 2, "x")) == min(map(rematches, splits)) == 4


def test_twenty_one_from_seven_tables_meet_nobody_again():
    assert rematches(seated(survivors([3] * 7), 4, "x")) == 0


@given(st.lists(st.integers(1, 5), min_size=2, max_size=40), st.text(max_size=4), st.data())
def test_a_draw_spreads_old_tables_and_winners_evenly(sizes, seed, data):
    field = survivors(sizes)
    count = data.draw(st.sampled_from(table_counts(len(field))))
    tables = seated(field, count, seed)

    def spread(is_counted):
        counts = [sum(map(is_counted, table)) for table in tables]
        return max(counts) - min(counts)

    assert sorted(c for table in tables for c in table) == field
    assert tuple(map(len, tables)) == plan_stage(len(field), count).tables
    assert spread(lambda c: c.won) <= 1
    assert all(spread(lambda c, t=t: c.last_table == t) <= 1 for t in range(1, len(sizes) + 1))


def test_a_newcomer_takes_the_seat_that_was_given_up():
    assert repair([[1, 2, 3, 4], [5, 6, 7, 8]], [1, 3, 4, 5, 6, 7, 8, 9], 2) == [
        [1, 9, 3, 4],
        [5, 6, 7, 8],
    ]


def test_a_repair_moves_one_player_when_a_table_falls_short():
    assert repair([[1, 2, 3, 4, 5], [6, 7, 8, 9]], range(1, 9), 2) == [[1, 2, 3, 4], [6, 7, 8, 5]]


def test_a_thirteenth_player_opens_a_third_table_with_three_others():
    tables = repair([[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]], range(1, 14), 3)
    assert tables == [[1, 2, 3, 4], [7, 8, 9, 10, 11], [13, 6, 12, 5]]


def test_seven_left_of_eight_share_one_table():
    assert [sorted(t) for t in repair([[1, 2, 3, 4], [5, 6, 7, 8]], range(1, 8), 1)] == [
        [1, 2, 3, 4, 5, 6, 7]
    ]
