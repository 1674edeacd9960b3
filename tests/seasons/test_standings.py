import pytest

from tests.people import ORGANISER
from tests.seasons.samples import a_game, a_played_season, a_season, member
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.services.seasons import change_scoring
from tournaments.seasons.state.standings import standings

pytestmark = pytest.mark.django_db


def test_scores_become_places_and_points():
    assert [(s.rank, s.member.name, s.points) for s in standings(a_played_season())] == [
        (1, "Biel", 18),
        (2, "Carla", 18),
        (3, "Anna", 14),
        (4, "Llorenç", 10),
        (5, "Dídac", 6),
        (5, "Marcel·lí", 6),
    ]


def test_movement_is_since_the_timba_before():
    moved = {s.member.name: s.movement for s in standings(a_played_season())}
    # Before it three had 12 points: Anna with a first and a third, Biel with a first, Carla none.
    assert moved == {"Biel": 1, "Carla": 1, "Anna": -2, "Dídac": -1} | dict.fromkeys(
        ["Llorenç", "Marcel·lí"]
    )


def test_the_best_games_or_the_average_can_decide():
    season = a_played_season()
    change_scoring(season, ORGANISER, Formula(best_games=1), {})
    assert {s.member.name for s in standings(season) if s.rank == 1} == {"Anna", "Biel", "Llorenç"}
    change_scoring(season, ORGANISER, Formula(by_average=True, minimum_games=2), {})
    assert [s.rank for s in standings(season)] == [1, 2, 3, None, None, None]


def test_a_guest_takes_a_place_but_no_rank():
    season = a_season()
    member(season, "Pau", is_guest=True)
    a_game(season, places={"Pau": 1, "Anna": 2}, scale="8 / 2,5")
    assert [(s.rank, s.points) for s in standings(season)] == [(1, 2.5), (None, 8)]


def test_the_standings_take_three_queries(django_assert_num_queries):
    season = a_played_season()
    with django_assert_num_queries(3):
        standings(season)
