"""A game of Cors: resting seats, the pass cycle, points and the limit."""

import pytest

from games.cors import game
from games.cors.game import Game, Pass
from games.cors.rules import sweeper
from games.registry import GAMES
from games.rules import Impossible


def test_the_deal_moves_one_seat_clockwise():
    assert [game.dealer(5, deal) for deal in range(1, 8)] == [1, 2, 3, 4, 5, 1, 2]


def test_the_resting_window_slides_by_one():
    assert [game.resting_seats(6, deal) for deal in (1, 2, 3, 6)] == [
        (1, 2), (2, 3), (3, 4), (6, 1),
    ]  # fmt: skip
    assert game.resting_seats(4, 3) == ()
    assert game.playing_seats(7, 6) == (2, 3, 4, 5)


def test_the_pass_goes_left_right_across_and_not_at_all():
    cycle = [Pass.LEFT, Pass.RIGHT, Pass.ACROSS, Pass.NONE]
    assert [game.pass_direction(deal) for deal in range(1, 9)] == cycle * 2


def test_directions_count_among_the_four_who_play():
    assert game.pass_receivers(5, 1) == {2: 3, 3: 4, 4: 5, 5: 2}
    assert game.pass_receivers(5, 2) == {1: 5, 3: 1, 4: 3, 5: 4}
    assert game.pass_receivers(5, 3) == {1: 4, 2: 5, 4: 1, 5: 2}
    assert game.pass_receivers(5, 4) == {}


def test_taking_all_26_costs_the_other_three_but_not_those_who_rest():
    assert game.deal_points(5, {2: 13, 3: 0, 4: 0, 5: 0}, queen=2) == (0, 0, 26, 26, 26)


@pytest.mark.parametrize(
    ("hearts", "queen", "points"),
    [
        ((12, 1, 0, 0), 1, (25, 1, 0, 0)),
        ((3, 10, 0, 0), 1, (16, 10, 0, 0)),
        ((13, 0, 0, 0), 2, (13, 13, 0, 0)),
    ],
)
def test_anything_short_of_all_26_is_no_sweep(hearts, queen, points):
    assert game.deal_points(4, dict(enumerate(hearts, 1)), queen) == points


@pytest.mark.parametrize(
    ("hearts", "queen"), [((3, 3, 3, 3), 1), ((14, -1, 0, 0), 1), ((13, 0, 0, 0), 5), ((13,), 1)]
)
def test_impossible_counts_are_refused(hearts, queen):
    with pytest.raises(ValueError, match="13 hearts"):
        game.deal_points(5, dict(enumerate(hearts, 1)), queen)


@pytest.mark.parametrize(("players", "limit"), [(4, 100), (5, 80), (6, 65), (7, 55)])
def test_the_game_ends_on_reaching_the_limit(players, limit):
    table = Game(players)
    table.add([limit - 1] + [2] * (players - 2) + [1])
    assert (table.is_over, table.winners, table.next_deal) == (False, (), 2)
    table.add([1] + [0] * (players - 1))
    assert table.winners == (players,)
    with pytest.raises(ValueError, match="over"):
        table.add([0] * players)


def test_equal_totals_share_the_win():
    assert Game(4, [(0, 26, 26, 26), (26, 0, 26, 26), (0, 0, 13, 13)] * 2).winners == (1, 2)


def test_25_points_are_no_sweep():
    assert sweeper([25, 1, 0, 0]) is None
    assert sweeper([26, None, 0, 26, 26]) == 3


@pytest.mark.parametrize("points", [[26, 0, 0, 0], [7, 7, 6, 6], [14, 13, 0, -1]])
def test_a_line_of_points_that_no_deal_gives_is_refused(points):
    with pytest.raises(Impossible):
        GAMES["cors"].from_points(1, points)


@pytest.mark.parametrize(
    ("points", "hearts", "queen"),
    [
        ([None, 5, 0, 21, 0], {2: 5, 3: 0, 4: 8, 5: 0}, 4),
        ([26, 0, 26, 26], {1: 0, 2: 13, 3: 0, 4: 0}, 2),
    ],
)
def test_a_line_of_points_tells_what_was_taken(points, hearts, queen):
    cors = GAMES["cors"]
    assert cors.typed(cors.from_points(1, points))[:2] == ({"hearts": hearts}, {"queen": queen})
