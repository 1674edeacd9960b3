"""What follows when a finished game is changed on its pad."""

import pytest

from tests.people import SCORER, go_ahead, visitor
from tests.seasons.pages import previewed, seats, url
from tests.seasons.samples import DAY, a_table, play
from tournaments.seasons.services import tables, timbes
from tournaments.seasons.state.sheet import state_of

SUSPENDED = "The game is suspended until somebody resumes it."
FOUR_DEALS = ["12q 1 0 0"] * 4


@pytest.mark.parametrize(
    ("is_tonights", "is_anna_busy", "expected"),
    [(True, False, "playing"), (True, True, "suspended"), (False, False, "suspended")],
)
def test_a_reopened_game_is_under_way_only_tonight_and_with_its_players_free(
    season, phone, is_tonights, is_anna_busy, expected
):
    game = a_table(season, day=season.tonight if is_tonights else DAY)
    last = play(game, *FOUR_DEALS)
    if is_anna_busy:
        a_table(season, ["Anna", "Pau", "Ona", "Iu"], season.tonight)
    asked = phone.post(url("remove-deal", game.pk, last.pk))
    assert "Biel: rank 3 → –, points 5 → 0." in previewed(asked)
    assert (SUSPENDED in previewed(asked)) == (expected == "suspended")
    go_ahead(phone, asked)
    game.refresh_from_db()
    assert (game.state, state_of(game).next_number) == (expected, 4)
    assert (url("game", game.pk) in visitor().get(url("season")).text) == (expected == "playing")


def test_the_seats_page_names_whoever_gains_a_finished_games_points(season, phone):
    game = a_table(season)
    play(game, *FOUR_DEALS)
    asked = phone.post(url("reseat", game.pk), seats(season, ["Anna", "Pau", "Carla", "Dídac"]))
    assert previewed(asked)[0] == "Pau: rank – → 3, points 0 → 5."
    go_ahead(phone, asked)
    assert str(game.seats.get(number=2)) == "Pau"


def test_a_game_that_was_resumed_tonight_leads_back_to_tonight(season, phone):
    game, tonight = a_table(season), timbes.schedule(season, SCORER)
    tables.resume(season, SCORER, game.pk)
    play(game, *FOUR_DEALS)
    assert f'"{url("night", tonight.pk)}">Back to the timba' in phone.get(url("pad", game.pk)).text
