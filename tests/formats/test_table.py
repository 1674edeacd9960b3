from fractions import Fraction

import pytest

from tournaments.formats.final import Leaver, final_dealer, play_final
from tournaments.formats.stages import FINAL, ORDINARY, Play
from tournaments.formats.table import BY_ORDER, LOSER_ONLY, GoingOut, dealer, rank_table
from tournaments.formats.vacancies import Reserve, next_offer

FIVE = [1, 2, 3, 4, 5]
SIX = [1, 2, 3, 4, 5, 6]


def ranked(*orders, scale=BY_ORDER, players=FIVE, tie_break=()):
    return rank_table(players, [GoingOut(FIVE, order) for order in orders], scale, 3, tie_break)


def test_the_three_with_the_fewest_points_advance():
    ranking = ranked([5, 1, 2, 3, 4], [2, 5, 1, 4, 3], [5, 2, 1, 3, 4])
    assert dict(ranking.points) == {5: 1, 2: 3, 1: 5, 3: 10, 4: 11}
    assert (ranking.through, ranking.tied) == ([5, 2, 1], [])


def test_loser_only_scoring_needs_just_the_loser():
    ranking = ranked([4], [4], [2], scale=LOSER_ONLY)
    assert ranking.places == {1: 1, 3: 1, 5: 1, 2: 4, 4: 5}


def test_a_custom_scale_follows_the_number_who_played_the_deal():
    scale = {4: [0, 2, 5, 9], 3: [1, 3, 7]}
    results = [GoingOut([1, 2, 3, 4], [1, 2, 3, 4]), GoingOut([1, 2, 3], [3, 2, 1])]
    assert dict(rank_table([1, 2, 3], results, scale, 3).points) == {1: 7, 2: 5, 3: 6, 4: 9}


@pytest.mark.parametrize(
    ("scale", "points"),
    [
        (BY_ORDER, 0 + 3 + 3),
        (LOSER_ONLY, 0 + 1 + 1),
        ({5: [1, 2, 3, 4, 20], 4: [0, 2, 5, 9]}, 1 + 9 + 9),
        ({5: [1, 2, 3, 4, 20], 4: [0, 2, 9, 5]}, 1 + 9 + 9),
    ],
)
def test_a_missed_deal_counts_as_lost_with_its_highest_points(scale, points):
    results = [GoingOut(FIVE, [5, 1, 2, 3, 4]), *[GoingOut([1, 2, 3, 4], [1, 2, 3, 4])] * 2]
    ranking = rank_table(FIVE, results, scale, 3)
    assert [each[5] for each in (ranking.points, ranking.losses, ranking.deals)] == [points, 2, 3]
    assert ranking.missed == {5: 2}


def test_a_leaver_has_missed_the_deals_that_they_would_have_been_in():
    results = [GoingOut(SIX, [3]), GoingOut([2, 4, 5, 6], [6])]
    play = Play(SIX, results, [], 1, LOSER_ONLY, ())
    still_in, lost_the_first = (Leaver(p, after_deals=1, disqualified=True) for p in (1, 3))
    assert [ORDINARY.missed(play, each) for each in (still_in, lost_the_first)] == [1, 1]
    assert [FINAL.missed(play, each) for each in (still_in, lost_the_first)] == [1, 0]


def test_fewer_deals_lost_breaks_a_tie_on_points():
    # Players 3 and 4 have 4 points each, but 4 lost a deal.
    ranking = ranked([1, 2, 3, 5, 4], [4, 1, 3, 2, 5], players=[1, 2, 3, 4, 5])
    assert ranking.points[3] == ranking.points[4] == ranking.points[2] == 4
    assert ranking.places == {1: 1, 2: 2, 3: 2, 4: 4, 5: 5}
    assert ranking.tied == []


def test_a_tie_across_the_cut_is_never_decided_by_row_order():
    for players in (FIVE, FIVE[::-1]):
        ranking = ranked([1, 2, 3, 4, 5], [1, 2, 4, 3, 5], players=players)
        assert (sorted(ranking.through), sorted(ranking.tied)) == ([1, 2], [3, 4])


def test_a_tie_break_settles_only_the_tie_that_it_was_for():
    deals = [1, 2, 3, 4, 5], [1, 2, 4, 3, 5]
    assert ranked(*deals, tie_break=[4, 3]).through == [1, 2, 4]
    assert ranked(*deals, tie_break=[4, 5]).tied == [3, 4]


def test_the_loser_deals_or_the_next_player_if_the_loser_has_left():
    assert dealer(FIVE, FIVE, due=4) == 4
    assert dealer(FIVE, [2, 3], due=4) == 2


def test_the_final_is_placed_by_order_of_leaving():
    assert list(play_final(SIX, [3, 6, 1, 2, 5], []).places) == [4, 5, 2, 1, 6, 3]


def test_a_finalist_who_withdraws_takes_the_lowest_open_place():
    final = play_final(SIX, [3, 6], [Leaver(1, after_deals=1, disqualified=False)])
    assert final.places == {2: 1, 4: 1, 5: 1, 6: 4, 1: 5, 3: 6}


def test_those_below_a_disqualified_finalist_move_up():
    final = play_final(SIX, [3, 6, 1, 2, 5], [Leaver(4, after_deals=5, disqualified=True)])
    assert final.places == {5: 1, 2: 2, 1: 3, 6: 4, 3: 5}


def test_in_the_final_the_player_before_the_leaver_counts_as_dealer():
    assert final_dealer(SIX, [1, 2, 4, 5, 6], last_loser=3) == 2
    assert final_dealer(SIX, [3, 4, 5], last_loser=1) == 5


def test_a_vacancy_goes_to_the_same_table_then_by_place_and_points_per_deal():
    own_fifth = Reserve(1, table=1, place=5, points_per_deal=Fraction(1))
    worse = Reserve(2, table=2, place=4, points_per_deal=Fraction(9, 3))
    better = Reserve(3, table=3, place=4, points_per_deal=Fraction(11, 4))
    assert next_offer([worse, better, own_fifth], 1, "s") == own_fifth
    assert next_offer([worse, better, own_fifth], None, "s") == better


def test_equal_reserves_go_by_lot():
    equals = [Reserve(n, table=n, place=4, points_per_deal=Fraction(2)) for n in (1, 2)]
    assert {next_offer(equals, None, str(seed)).number for seed in range(20)} == {1, 2}
