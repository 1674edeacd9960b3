from datetime import datetime, timedelta
from math import factorial

import pytest

from tournaments.formats.summer import games_that_fit, next_seating, playing_time, seating


def round_the_table(seats):
    first = seats.index("A")
    return seats[first:] + seats[:first]


@pytest.mark.parametrize("players", ["AB", "ABC", "ABCD", "ABCDE", "ABCDEF"])
def test_the_seats_go_through_every_order_and_the_first_deal_goes_round(players):
    orders, count = factorial(len(players) - 1), factorial(len(players))
    games = [seating(players, game) for game in range(count)]
    assert len(set(games)) == count
    assert "".join(seats[0] for seats in games) == players * orders
    for first in range(0, count, orders):
        assert len(set(map(round_the_table, games[first : first + orders]))) == orders


def test_twelve_players_get_new_neighbours_at_once():
    first, second = (round_the_table(seating("ABCDEFGHIJKL", game)) for game in (0, 1))
    assert sum(a == b for a, b in zip(first, second, strict=True)) <= 4


def test_the_next_seating_is_the_first_that_no_game_has_had():
    games = [seating("ABC", game) for game in range(6)]
    assert next_seating("ABC", [games[0], games[2]]) == games[1]
    assert next_seating("ABC", [*games, games[0]]) == games[1]


def test_pauses_do_not_count_and_those_that_overlap_are_left_out_once():
    def at(hour):
        return datetime(2004, 7, 24) + timedelta(hours=hour)  # noqa: DTZ001

    pauses = [(at(14), at(16)), (at(13), at(15)), (at(20), None)]
    hours = [
        playing_time(at(10), pauses, at(n)).total_seconds() / 3600 for n in (9, 12, 14, 18, 23)
    ]
    assert hours == [0, 2, 3, 5, 7]


@pytest.mark.parametrize(("free_at", "fit"), [(400, 3), (440, 3), (441, 2), (560, 1), (561, 0)])
def test_a_game_fits_if_it_can_begin_in_time(free_at, fit):
    minutes = [timedelta(minutes=n) for n in (free_at, 560, 60)]
    assert games_that_fit(*minutes[:2], minutes[2:] * 9) == fit
