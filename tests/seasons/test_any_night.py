"""Whatever happens on a club night, the totals and the standings follow from the sheets."""

import os

import pytest

from tests.people import standings
from tests.seasons.any_night import Night
from tournaments.seasons.state.game import games_of
from tournaments.seasons.state.sheet import states_of

NIGHTS = int(os.environ.get("CCCJ_TEST_DAYS", "2"))
STEPS = 40
MEAN_POINTS = 6  # Of every usual scale.


@pytest.mark.parametrize("seed", range(NIGHTS))
def test_a_night_of_mishaps_adds_up(db, seed):
    night = Night(seed)
    for _ in range(STEPS):
        night.step()
        games = list(games_of(night.season))
        for state in states_of(games):
            assert [deal.number for deal in state.deals] == list(range(1, state.next_number))
            assert [seat.score for seat in state.seats] == list(state.totals.now)
            assert (state.game.state == "finished") == state.play_has_stopped
        places = sum(len(game.seats.all()) for game in games if game.state == "finished")
        earned = sum(each["points"] for each in standings(night.season))
        assert earned == pytest.approx(MEAN_POINTS * places)
