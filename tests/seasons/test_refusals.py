"""What a season refuses, with nothing stored."""

from datetime import date, timedelta

import pytest

from tests.people import ORGANISER, SCORER, refused, visitor
from tests.seasons.pages import result, url
from tests.seasons.samples import DAY, NAMES, a_game, a_season, a_table, member, totals
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.services import members, paper, results, seasons, striking, tables, timbes
from tournaments.seasons.services.results import Finish

pytestmark = pytest.mark.django_db


def test_an_impossible_result_is_refused(season):
    timba, king = timbes.schedule(season, SCORER, DAY), season.kinds.get(name="King")
    anna, biel, *more = (member(season, name) for name in "ABCDEFGHI")
    stranger = member(a_season("other"), "Pau")
    two = [Finish(anna, 1), Finish(biel, 2)]
    for code, finishes, scale in [
        ("player-count", two[:1], ""),
        ("player-twice", [Finish(anna, 1), Finish(anna, 2)], ""),
        ("unknown-player", [Finish(anna, 1), Finish(stranger, 2)], ""),
        ("mixed-result", [Finish(anna, 1), Finish(biel, place=2)], ""),
        ("bad-place", [Finish(anna, place=1), Finish(biel, place=3)], ""),
        ("bad-score", [Finish(anna, 1), Finish(biel, -1_000_001)], ""),
        ("no-scale", two + [Finish(each, 0) for each in more], ""),
        ("bad-scale", two, "2/10"),
        ("scale-length", two, "3/2/1"),
    ]:
        with refused(code):
            results.enter_result(season, SCORER, timba.pk, king, finishes, scale)
    assert not timba.games.exists()


def test_a_player_without_a_number_is_pointed_out(season, phone):
    timba = timbes.schedule(season, SCORER, DAY)
    page = phone.post(url("result", timba.pk), result(season, {"Anna": 7, "Biel": ""}))
    assert page.context["form"].errors == {"result_2": ["Give both the player and the number."]}


def test_a_result_can_be_corrected_after_its_player_has_left_the_club(season, phone):
    game, anna = a_game(season, {"Anna": 5, "Biel": 0}, kind="King"), member(season, "Anna")
    members.change_member(season, ORGANISER, anna.pk, name="Anna", is_guest=False, is_active=False)
    timbes.take_attendance(season, SCORER, game.timba_id, [])
    phone.post(url("correct-result", game.pk), result(season, {"Anna": 6, "Biel": 0}))
    assert totals(game.timba.games.get(state="finished")) == [6, 0]


@pytest.fixture
def sheet(season):
    timba = timbes.schedule(season, SCORER, DAY)
    players = [member(season, name) for name in NAMES[:5]]
    return lambda text, **more: paper.copy_sheet(season, SCORER, timba.pk, players, text, **more)


def test_a_paper_line_charges_each_renunci(sheet):
    assert totals(sheet("- R 0 R 0\n- 5 0 13 8")) == [0, 31, 0, 39, 8]
    assert totals(sheet("- 5 0 13 8\nR - R 13 8", as_totals=True)) == [26, 5, 26, 13, 8]


def test_a_faulty_paper_line_is_named(season, sheet):
    for code, text in [
        ("bad-row", "- 5 0 13"),
        ("bad-row", "- 5 0 13 vuit"),
        ("bad-row", "- R 5 13 8"),
        ("resting", "5 - 0 13 8"),
        ("resting", "R R 0 0 0"),
    ]:
        with refused(code) as caught:
            sheet(f"\n{text}")
        assert caught.value.message.startswith("Line 2: ")
    assert not season.sheets.exists()


def test_a_second_timba_of_a_day_keeps_its_venue_or_is_refused(season, phone):
    timba = timbes.schedule(season, SCORER, DAY)
    phone.post(url("manage"), {"date": DAY, "venue": "El local"})
    page = phone.post(url("manage"), {"date": DAY, "venue": "Cal Biel"})
    assert "with another venue: El local." in page.context["form"].errors["venue"][0]
    assert list(season.timbes.values_list("pk", "venue")) == [(timba.pk, "El local")]


def test_the_calendar_keeps_to_the_season_and_to_one_timba_a_day():
    season = a_season(first_day=DAY)
    timba, next_week = timbes.schedule(season, SCORER, DAY), DAY + timedelta(days=7)
    timbes.schedule(season, SCORER, next_week)
    with refused("timba-exists"):
        timbes.change_timba(season, ORGANISER, timba.pk, next_week, "")
    with refused("outside-season"):
        timbes.schedule(season, SCORER, date(2026, 1, 15))
    with refused("not-allowed"):
        timbes.schedule(season, SCORER, season.tonight + timedelta(days=1))
    with refused("dates-reversed"):
        seasons.change_details(season, ORGANISER, last_day=date(2026, 1, 15))


def test_a_scorer_adds_guests_but_no_members(season):
    with refused("not-allowed"):
        members.add_members(season, SCORER, ["Anna"])
    members.add_members(season, SCORER, ["Pau"], is_guest=True)
    assert list(season.members.values_list("name", "is_guest")) == [("Pau", True)]


def test_names_that_are_blank_or_too_long_add_nobody(season, organiser):
    for names in ("\u200b", f"Anna\n{'n' * 101}"):
        assert list(organiser.post(url("members"), {"names": names}).context["form"].errors) == [
            "names"
        ]
    assert not season.members.exists()


def test_the_lists_of_people_and_games_have_limits(season, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 1)
    monkeypatch.setattr(seasons, "MAX_KINDS", 6)
    with refused("too-many-members"):
        members.add_members(season, ORGANISER, ["Anna", "Biel"])
    with refused("too-many-kinds"):
        seasons.save_kind(season, ORGANISER, "Botifarra", True)
    assert (season.members.count(), season.kinds.count()) == (0, 6)


def test_a_closed_season_takes_no_change(season):
    game, table = a_game(season, {"Anna": 1, "Biel": 2}), a_table(season)
    anna, biel = (seat.member for seat in game.seats.all())
    tables.abandon(season, SCORER, table.pk)
    seasons.close_season(season, ORGANISER)
    finishes = [Finish(anna, 2), Finish(biel, 1)]
    for service, *arguments in [
        (results.enter_result, game.timba_id, game.kind, finishes),
        (results.correct_result, game.pk, game.kind, finishes),
        (striking.strike_out, game.pk),
        (tables.resume, table.pk),
        (tables.reseat, table.pk, []),
        (timbes.schedule,),
        (timbes.take_attendance, game.timba_id, []),
        (members.add_members, ["Pau"]),
        (members.merge_members, anna.pk, biel.pk),
        (seasons.change_scoring, Formula(), {}),
        (seasons.save_kind, "Botifarra", True),
    ]:
        with refused("season-closed"):
            service(season, ORGANISER, *arguments)


def test_another_seasons_games_and_people_are_out_of_reach(season, organiser):
    game = a_game(a_season("other"), {"Anna": 1, "Biel": 2})
    person = game.seats.first().member_id
    for path in (url("strike-out", game.pk), url("result", game.timba_id), url("erase", person)):
        assert organiser.post(path).status_code == 404
    assert visitor().get(url("game", game.pk)).status_code == 404
