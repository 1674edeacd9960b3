import pytest

from tests.seasons.samples import a_played_season
from tournaments.seasons.standings import standings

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
