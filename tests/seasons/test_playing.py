"""Which games are under way, and on which night: nobody sits at two tables."""

from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest

from tests.people import ORGANISER, SCORER, go_ahead, refused, visitor
from tests.seasons.pages import previewed, result, seats, url
from tests.seasons.samples import DAY, NAMES, a_game, a_table, member, play
from tournaments.seasons.models import Game
from tournaments.seasons.services import striking, tables, timbes

OTHERS = ["Pau", "Ona", "Jan", "Iu"]


def state(game):
    return Game.objects.get(pk=game.pk).state


@pytest.fixture
def suspended(season):
    """Three deals into a game of an earlier night."""
    game = a_table(season)
    play(game, *["12q 1 0 0"] * 3)
    tables.suspend(season, SCORER, game.pk)
    return game


def test_a_table_is_not_opened_or_resumed_with_somebody_who_is_playing(season, suspended):
    a_table(season, ["Anna", *OTHERS], season.tonight)
    for day in (season.tonight, DAY):
        with refused("at-another-table"):
            a_table(season, day=day)
    with refused("at-another-table") as caught:
        tables.resume(season, SCORER, suspended.pk)
    live = f"{season.tonight.day} {season.tonight:%B %Y}, Cors, game 1"
    assert caught.value.message.startswith(f"Anna is still at another table: {live}.")
    assert state(suspended) == "suspended"


def test_a_seat_is_not_given_to_somebody_who_is_playing(season):
    game, other = a_table(season, day=season.tonight), a_table(season, OTHERS, season.tonight)
    players = [member(season, name) for name in ["Pau", *NAMES[1:4]]]
    with refused("at-another-table"):
        tables.reseat(season, SCORER, game.pk, players)
    tables.suspend(season, SCORER, other.pk)
    tables.reseat(season, SCORER, game.pk, players)
    assert [seat.member for seat in game.seats.all()] == players


def test_a_game_left_running_is_suspended_when_its_players_are_drawn_on_a_later_night(season):
    forgotten, tonight = a_table(season), timbes.schedule(season, SCORER)
    timbes.take_attendance(season, SCORER, tonight.pk, [member(season, n).pk for n in NAMES[2:6]])
    tables.draw_tables(season, SCORER, tonight.pk, [4], Random(1))
    assert (state(forgotten), tonight.games.get().state) == ("suspended", "playing")
    assert season.audit_entries.filter(code="game.suspended").count() == 1


@pytest.mark.parametrize("is_old", [True, False])
def test_a_game_comes_back_suspended_on_a_later_night_or_if_a_player_is_busy(season, phone, is_old):
    game = a_table(season, day=DAY if is_old else season.tonight)
    striking.strike_out(season, SCORER, game.pk)
    if not is_old:
        a_table(season, ["Anna", *OTHERS], season.tonight)
    asked = phone.post(url("bring-back", game.pk))
    assert previewed(asked)[1:] == ["The game is suspended until somebody resumes it."]
    go_ahead(phone, asked)
    assert state(game) == "suspended"


@pytest.mark.parametrize("was_suspended", [True, False])
def test_tonights_page_offers_an_unfinished_game_and_then_draws_without_its_players(
    season, phone, was_suspended
):
    game, tonight = a_table(season), timbes.schedule(season, SCORER)
    if was_suspended:
        tables.suspend(season, SCORER, game.pk)
    came = [member(season, name) for name in OTHERS + NAMES[:3]]
    timbes.take_attendance(season, SCORER, tonight.pk, [each.pk for each in came])
    page = phone.get(url("night", tonight.pk)).text
    assert page.index(url("resume", game.pk)) < page.index(url("draw", tonight.pk))
    phone.post(url("resume", game.pk))
    page = phone.get(url("night", tonight.pk))
    assert (set(page.context["waiting"]), page.context["came"]) == (set(came[:4]), 8)
    assert url("resume", game.pk) not in page.text
    game.refresh_from_db()
    assert (game.timba.date, game.last_timba) == (DAY, tonight)


def test_every_form_of_a_night_names_it(season, phone, suspended):
    king = a_game(season, {"Anna": 1, "Biel": 2}, kind="King")
    paths = [url(name, king.timba_id) for name in ("open-table", "result", "paper")]
    paths += [url("correct-result", king.pk), url("reseat", suspended.pk)]
    paths += [url("change-deal", suspended.pk, suspended.sheet.deals.first().pk)]
    assert [path for path in paths if "16 January 2026" not in phone.get(path).text] == []


def test_a_timba_ahead_takes_no_games(season, phone):
    timba = timbes.schedule(season, ORGANISER, season.today + timedelta(days=14))
    table = seats(season, NAMES[:4])
    for name, fields in [
        ("result", result(season, {"Anna": 1, "Biel": 2})),
        ("paper", table | {"deals": "13 13 0 0"}),
        ("open-table", table),
    ]:
        assert "has not come yet" in phone.post(url(name, timba.pk), fields).text
    timbes.take_attendance(season, SCORER, timba.pk, table.values())
    with refused("day-ahead"):
        tables.draw_tables(season, SCORER, timba.pk, [4], Random(1))
    page = phone.get(url("night", timba.pk)).text
    assert [name for name in ("result", "paper", "draw") if url(name, timba.pk) in page] == []
    assert visitor().get("/api/v1/seasons/club/games").json()["count"] == 0


def test_a_timba_with_games_is_not_moved_ahead(season):
    game = a_game(season, {"Anna": 1, "Biel": 2})
    with refused("day-ahead"):
        timbes.change_timba(season, ORGANISER, game.timba_id, season.today + timedelta(days=1), "")


def test_a_day_comes_at_the_clubs_midnight(season, time_machine):
    time_machine.move_to(datetime(2026, 1, 16, 22, 59, tzinfo=UTC), tick=False)
    with refused("day-ahead"):
        a_game(season, {"Anna": 1, "Biel": 2}, day=date(2026, 1, 17))
    time_machine.shift(timedelta(minutes=1))
    assert a_game(season, {"Anna": 1, "Biel": 2}, day=date(2026, 1, 17)).state == "finished"
    assert season.tonight == DAY
