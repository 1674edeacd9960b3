"""A summer tournament: its plan, its clock and its table."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.urls import reverse

from tests.people import ORGANISER, SCORER, fields_of, refused, submit, visitor
from tests.seasons.pages import messages_on, result, url
from tests.seasons.samples import NAMES, a_game, a_summer, play
from tournaments.formats.summer import hours_and_minutes
from tournaments.printing import pdf
from tournaments.seasons.models import Game, PlannedGame
from tournaments.seasons.services import seasons, striking, summer_clock, summer_plan, tables
from tournaments.seasons.state.summer import day_of

MORNING = datetime(2026, 7, 25, 10, tzinfo=ZoneInfo("Europe/Madrid"))


@pytest.fixture
def wait():
    with time_machine.travel(MORNING, tick=False) as clock:
        yield lambda minutes: clock.shift(60 * minutes)


def begin(season):
    day = day_of(season)
    number, kind, players, scale, *_ = day.next_game
    return tables.open_table(season, SCORER, day.timba.pk, players, None, scale, kind, {}, number)


def finish(game):
    play(game, *["0 0 0 13q"] * 4)


def plan(season):
    return [(each.number, each.kind.name) for each in day_of(season).to_come]


def test_the_clock_stops_for_a_meal_and_says_how_many_more_games_fit(wait, season):
    a_summer(season, 8)
    summer_plan.set_times(season, ORGANISER, timedelta(hours=10), timedelta(hours=9, minutes=20))
    first = begin(season)
    assert day_of(season).more_that_fit is None
    wait(80)
    finish(first)
    second = begin(season)
    wait(30)
    summer_clock.pause(season, SCORER)
    wait(120)
    summer_clock.go_on(season, SCORER, day_of(season).clock.pause.pk)
    wait(70)
    finish(second)
    summer_clock.pause(season, SCORER)
    wait(45)
    begin(season)
    wait(10)
    # Games of 80 and 100 minutes. The third ends at 4:30, and more begin at 4:30, 6, 7:30 and 9.
    day = day_of(season)
    assert (hours_and_minutes(day.clock.played), day.more_that_fit) == ("3:10", 4)
    for page in ("season", "projector"):
        assert "More games that fit: 4." in visitor().get(url(page)).text
    wait(1)
    assert "<b>3:11</b>" in visitor().get(url("projector")).text


def test_no_game_begins_too_late_until_a_forgotten_pause_is_added(wait, season, phone):
    a_summer(season, 3)
    game = begin(season)
    wait(9 * 60 + 1)
    finish(game)
    with refused("too-late"):
        begin(season)
    stale = fields_of(phone.get(url("clock")))
    submit(phone, url("clock"), began_0="14:00", ended_0="16:00")
    again = phone.post(url("clock"), stale | {"began_0": "14:05", "ended_0": "17:00"})
    assert "This changed after you opened the page" in again.text
    assert (hours_and_minutes(day_of(season).clock.played), begin(season).number) == ("7:01", 2)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"began_0": "09:00", "ended_0": "10:30"}, "cannot begin before play"),
        ({"began_0": "10:40", "ended_0": "10:30"}, "cannot end before"),
        ({"began_0": "10:40", "ended_0": "11:30"}, "has not come yet"),
        ({"ended_0": "10:30"}, "Say when this pause began"),
    ],
)
def test_an_impossible_pause_is_refused(wait, season, phone, typed, words):
    a_summer(season)
    summer_clock.start_clock(season, SCORER)
    wait(60)
    assert words in submit(phone, url("clock"), **typed).text
    assert day_of(season).clock.pauses == []


def test_games_are_planned_once_moved_and_dropped(wait, season, organiser):
    a_summer(season, 2)
    pocha = season.kinds.get(name="Pocha")
    address = f"{url('plan-games')}?kind={pocha.pk}"
    assert "4 in all" in submit(organiser, address, scale="8/4/2").text
    sent = fields_of(organiser.get(address)) | {"scale": "8/4/2/0", "setting_hands": "10 10 10 10"}
    for _ in range(2):
        organiser.post(address, sent)
    summer_plan.play_earlier(season, ORGANISER, PlannedGame.objects.get(kind=pocha).pk)
    assert plan(season) == [(1, "Cors"), (2, "Pocha"), (3, "Cors")]
    summer_plan.drop_planned(season, ORGANISER, PlannedGame.objects.get(number=1).pk)
    assert plan(season) == [(1, "Pocha"), (2, "Cors")]
    submit(organiser, f"{url('open-table', season.timbes.get().pk)}?planned=1")
    game = Game.objects.get()
    assert (game.kind, game.scale, game.rules.length(4)) == (pocha, "8/4/2/0", 4)


def test_two_phones_begin_one_game_and_one_that_is_struck_out_comes_again(wait, season, phone):
    address = f"{url('open-table', a_summer(season, 2).pk)}?planned=1"
    second = fields_of(phone.get(address))
    submit(phone, address)
    answer, game = phone.post(address, second), Game.objects.get()
    assert answer.url == url("pad", game.pk)
    seated = tuple(seat.member for seat in game.seats.all())
    assert day_of(season).next_game.players != seated
    striking.strike_out(season, SCORER, game.pk)
    assert day_of(season).next_game[:3] == (1, game.kind, seated)


def test_only_the_same_result_twice_running_is_asked_about(wait, season, phone):
    address = url("result", a_summer(season, 3).pk)

    def enter(number, places):
        players = day_of(season).next_game.players
        typed = {f"result_{n}": places[each.name[0]] for n, each in enumerate(players, 1)}
        return submit(phone, f"{address}?planned={number}", given="place", **typed)

    enter(1, {"A": 1, "B": 2, "C": 3, "D": 4})
    assert "game 2" in messages_on(enter(2, {"A": 2, "B": 1, "C": 3, "D": 4}))[0]
    assert "This looks like game 2" in enter(3, {"A": 2, "B": 1, "C": 3, "D": 4}).text


def test_the_plan_goes_with_the_day(wait, season):
    a_summer(season, 2)
    summer_clock.start_clock(season, SCORER)
    later = season.today + timedelta(days=7)
    seasons.change_details(season, ORGANISER, first_day=later, last_day=later)
    season.refresh_from_db()
    day = day_of(season)
    assert (day.timba.date, len(day.to_come), day.programme.started_at) == (later, 2, None)


def test_a_released_season_of_one_day_gets_the_table_and_a_longer_one_does_not(season):
    a_game(season, {"Anna": 1, "Biel": 2})
    day = a_game(season, {"Biel": 1, "Carla": 1}, scale="5/0").timba.date
    assert visitor().get(url("projector")).status_code == 404
    seasons.change_details(season, ORGANISER, first_day=day, last_day=day)
    rows = visitor().get(url("season")).context["day"].rows
    shown = [(str(who), [r and float(r.points) for r in own], s.rank) for who, own, s in rows]
    assert shown == [("Anna", [10, None], 1), ("Biel", [2, 2.5], 2), ("Carla", [None, 2.5], 3)]


def test_the_paper_has_the_clubs_table_with_room_for_the_games_to_come(season, phone, monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: False)
    a_game(season, {"Anna": 1, "Biel": 2, "Carla": 2, "Dídac": 9}, day=a_summer(season, 2).date)
    text = phone.get(reverse("printing:paper", args=["club", "summer-table"])).text
    cells = [cell.strip() for cell in re.findall(r"<td.*?>(.*?)</td>", text, re.DOTALL)]
    assert cells[:10] == ["Anna", "10", "", "10", "1", "Biel", "6", "", "6", "2"]


def test_a_result_is_asked_about_beside_an_unfinished_game_or_the_same_scores(wait, season, phone):
    address = url("result", a_summer(season, 4).pk)
    for scores in ([10, 20, 30, 104], [101, 5, 6, 7]):
        a_game(season, dict(zip(NAMES, scores, strict=False)), day=season.today)
    again = result(season, dict(zip(NAMES, [10, 20, 31, 104], strict=False)), "Cors")
    assert "This looks like game 1" in submit(phone, f"{address}?planned=3", **again).text
    tables.suspend(season, SCORER, begin(season).pk)
    other = result(season, dict(zip(NAMES, [1, 2, 3, 100], strict=False)), "Cors")
    assert "This looks like game 3" in submit(phone, f"{address}?planned=4", **other).text


def test_a_form_that_was_opened_before_the_plan_changed_replaces_no_game(wait, season, phone):
    address = f"{url('open-table', a_summer(season, 1).pk)}?planned=1"
    summer_plan.plan_games(season, ORGANISER, season.kinds.get(name="King"))
    stale = fields_of(phone.get(address))
    summer_plan.play_earlier(season, ORGANISER, PlannedGame.objects.get(number=2).pk)
    assert "The plan now has King as game 1" in phone.post(address, stale).text
    assert plan(season) == [(1, "King"), (2, "Cors")]


def test_a_game_that_was_typed_in_has_its_public_page(season):
    game = a_game(season, {"Anna": 1, "Biel": 2})
    assert "Biel" in visitor().get(reverse("seasons:game", args=["club", game.pk])).text
