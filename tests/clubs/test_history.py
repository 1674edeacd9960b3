"""The figures are worked out by hand in `samples.py`."""

from datetime import date
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clubs.samples import a_year, all_time, honours, person
from tests.people import ORGANISER, SCORER, refused, visitor
from tests.registration.samples import make_event
from tests.seasons.samples import a_game, a_table, play
from tournaments.clubs import jobs
from tournaments.clubs.models import Summary
from tournaments.clubs.services import change_club, join
from tournaments.clubs.state import ratings
from tournaments.clubs.state.career import Career
from tournaments.clubs.state.history import history_of
from tournaments.clubs.state.records import records
from tournaments.core import cache, outbox
from tournaments.knockout.rehearsal import Rehearsal, enrol_players
from tournaments.registration.services.people import erase
from tournaments.seasons.models import Game
from tournaments.seasons.services import seasons
from tournaments.seasons.services.merging import merge_people
from tournaments.seasons.services.people import erase_everywhere
from tournaments.seasons.services.striking import strike_out
from tournaments.seasons.services.titles import add_title

PAGES = ["", "honours/", "all-time/", "records/", "ratings/", "embed/"]


@pytest.fixture(params=["summed up for the page", "stored"])
def settle(request, club):
    """Every answer is the same whether or not the job has run."""
    return lambda: request.param == "stored" and jobs.catch_up(club)


def fresh(club):
    club.refresh_from_db()
    return history_of(club)


def marks(club):
    return {title: (m.figure, str(m.person), m.day) for title, m in records(fresh(club))}


def figures(club, game="cors"):
    history = fresh(club)
    rated = ratings.ratings_of(history)[game]
    return {str(history.people[pk]): (each.figure, each.games) for pk, each in rated.items()}


def test_three_seasons_with_a_namesake_a_merge_and_an_erasure(club, settle):
    settle()
    assert honours() == [("cccj-2023", ["Anna", "Biel"]), ("cccj-2024", ["Carla"])]
    assert all_time() == [
        (1, "Biel", 32, 4, 1),
        (2, "Anna", 25, 4, 1),
        (3, "Carla", 20, 4, 1),
        (4, "Ana", 10, 1, 0),
        (5, "Carla #2", 5, 1, 0),
        (6, "Dídac", 2, 1, 0),
        (None, "Pau", 2, 1, 0),
    ]

    merge_people(club, ORGANISER, [(person("Ana").pk, person("Anna").pk)])
    settle()
    # In 2024 both have 12 points and a win. Anna's other game was a second place, Carla's a third.
    assert honours() == [("cccj-2023", ["Anna", "Biel"]), ("cccj-2024", ["Anna"])]
    assert all_time()[:3] == [(1, "Anna", 35, 5, 2), (2, "Biel", 32, 4, 1), (3, "Carla", 20, 4, 0)]

    erase_everywhere(club, ORGANISER, person("Biel").pk)
    settle()
    assert honours()[0] == ("cccj-2023", ["Anna", "Former member"])
    assert all_time()[1] == (2, "Former member", 32, 4, 1)


def test_the_table_for_one_game_and_by_average(club, settle):
    settle()
    assert all_time("game=king") == [
        (1, "Biel", 10, 1, 1),
        (2, "Anna", 6, 1, 1),
        (3, "Carla", 2, 1, 1),
    ]
    assert all_time("by=average")[0] == (1, "Ana", 10, 1, 0)
    assert [row[:2] for row in all_time("by=average&minimum=2")][:4] == [
        (1, "Biel"),
        (2, "Anna"),
        (3, "Carla"),
        (None, "Ana"),
    ]


def test_thirds_of_a_point_add_up_exactly(club, years):
    for _ in range(3):  # Three share 10 + 7 + 5.
        a_game(years[2], {"Èlia": 1, "Ferran": 1, "Gemma": 1, "Pau": 9}, day=date(2025, 2, 2))
    assert (3, "Èlia", 22, 3, 0) in all_time()


def test_records_name_their_games_and_a_run_goes_on_into_the_next_season(club, years, settle):
    a_game(years[2], {"Biel": 8, "Anna": 50}, day=date(2025, 1, 10))
    seasons.close_season(years[2], ORGANISER)
    fourth = a_year(club, 2026, ["Anna", "Biel", "Carla", "Dídac"])
    play(a_table(fourth), *["0 13q 0 0"] * 3, "0 0 0 13q")  # It ends 104, 26, 104, 78.
    settle()
    assert marks(club) == {
        "Longest winning run": (3, "Biel", date(2026, 1, 16)),
        "Most wins in one night": (2, "Biel", date(2025, 1, 10)),
        "Most sweeps of all 26": (3, "Biel", date(2026, 1, 16)),
        "Most sweeps in one game": (3, "Biel", date(2026, 1, 16)),
        "Cors: the lowest total": (8, "Biel", date(2025, 1, 10)),
        "Cors: the highest total": (110, "Pau", date(2025, 1, 10)),
        "King: the highest total": (9, "Biel", date(2023, 3, 3)),
        "King: the lowest total": (-12, "Carla", date(2023, 3, 3)),
    }
    first = Game.objects.filter(timba__season=years[2]).first()
    assert f"/seasons/cccj-2025/games/{first.pk}/" in visitor().get("/clubs/cccj/records/").text


def test_a_career(club, settle):
    settle()
    career = Career(fresh(club), person("Anna"))
    assert [(y.season.name[-4:], y.rank, y.points) for y in career.years] == [
        ("2025", 2, 7),
        ("2024", 4, 2),
        ("2023", 1, 16),
    ]
    assert [each.place for each in career.form] == [1, 2, 2, 2]
    assert [(n, best.score, worst.score) for n, best, worst in career.extremes] == [
        ("Cors", 20, 100),
        ("King", 3, 3),
    ]
    assert [(str(r.rival), r.ahead, r.level, r.behind) for r in career.rivalries.values()] == [
        ("Biel", 1, 0, 2),
        ("Carla", 2, 0, 1),
        ("Carla #2", 1, 0, 0),
        ("Dídac", 1, 0, 0),
        ("Pau", 1, 0, 0),
    ]
    page = person("Anna").get_absolute_url()
    assert (
        "latest games that they shared" in visitor().get(f"{page}?against={person('Biel').pk}").text
    )
    assert "never been in the same" in visitor().get(f"{page}?against={person('Ana').pk}").text


def test_a_year_of_which_only_the_champion_is_known(club):
    add_title(club, ORGANISER, 2003, "Roser")
    with refused("who-is-it"):
        add_title(club, ORGANISER, 2003, "anna")
    add_title(club, ORGANISER, 2003, "anna", answers={"anna": person("Anna").pk})
    with refused("title-exists"):
        add_title(club, ORGANISER, 2003, "Anna", answers={"Anna": person("Anna").pk})
    with refused("year-ahead"):
        add_title(club, ORGANISER, 2150, "Quim")
    assert honours()[0] == (2003, ["Anna", "Roser"])
    assert all_time()[1] == (2, "Anna", 25, 4, 2)
    assert "2003" in visitor().get(person("Roser").get_absolute_url()).text


def test_only_an_events_podium_enters_the_honours_and_erasure_reaches_it(club, settle):
    event = make_event("cup")
    enrol_players(event, ORGANISER, 6, Random(1), arrived=True)
    join(club, ORGANISER, event.club)
    assert len(honours()) == 2
    Rehearsal(event, Random(1)).play_to_the_end()
    settle()
    first, second, third, fourth, *_ = (row["player"] for row in event.descriptor.standings(event))
    page = visitor().get("/clubs/cccj/honours/").text
    assert [name in page for name in (first, second, third, fourth)] == [True, True, True, False]
    assert (honours()[-1], len(all_time())) == (("cup", [first]), 7)
    erase(event, ORGANISER, event.entries.get(name=first).pk)
    assert first not in visitor().get("/clubs/cccj/honours/").text


def test_reopening_and_a_correction_move_the_honours_and_later_ratings(club, years, settle):
    settle()
    before = figures(club)
    seasons.reopen_season(years[0], ORGANISER)
    assert honours() == [("cccj-2024", ["Carla"])]
    strike_out(years[0], SCORER, Game.objects.filter(kind__name="Cors").earliest("pk").pk)
    seasons.close_season(years[0], ORGANISER)
    settle()
    assert honours()[0] == ("cccj-2023", ["Biel"])
    after = figures(club)
    assert (before["Anna"][1], after["Anna"][1], "Dídac" in after) == (3, 2, False)
    assert after["Anna"][0] < before["Anna"][0]
    assert after["Pau"] != before["Pau"]  # He only ever met those whom it changed.


def test_stored_ratings_equal_those_worked_out_from_nothing(club, years):
    jobs.catch_up(club)
    a_game(years[2], {"Anna": 1, "Biel": 1, "Pau": 5}, day=date(2025, 3, 3))
    from_the_store = figures(club)
    assert len(ratings.last_stored(fresh(club))[1]) == 1
    Summary.objects.all().delete()
    cache.clear()
    assert figures(club) == from_the_store


def test_a_long_history_is_rated_by_a_job_and_a_club_can_turn_ratings_off(club, monkeypatch):
    monkeypatch.setattr(ratings, "MOST_AT_ONCE", 1)
    for _ in range(2):
        assert "being worked out" in visitor().get("/clubs/cccj/ratings/").text
    assert outbox.due().count() == 1
    outbox.run_due()
    assert "provisional</span>" in visitor().get("/clubs/cccj/ratings/").text
    change_club(club, ORGANISER, has_ratings=False)
    assert "/ratings/" not in visitor().get(person("Anna").get_absolute_url()).text
    assert "shows no ratings" in visitor().get("/clubs/cccj/ratings/").text


def test_an_unlisted_season_opens_by_its_address_and_shows_nowhere(club, years, settle):
    following = seasons.start_next(years[2], ORGANISER, slug="next", name="La següent")
    pages = ["/api/v1/seasons", following.get_absolute_url(), person("Anna").get_absolute_url()]
    pages += [
        f"/clubs/cccj/{page}" for page in ("", "records/", "embed/", "embed/?season=cccj-2025")
    ]
    assert all("2025" in visitor().get(page).text for page in pages)
    seasons.set_listed(years[2], ORGANISER, False)
    settle()
    shown = {page: visitor().get(page).text.replace("%3Dcccj-2025", "") for page in pages}
    assert [page for page, text in shown.items() if "cccj-2025" in text] == []
    assert all_time()[0] == (1, "Biel", 22, 3, 1)
    assert visitor().get(person("Pau").get_absolute_url()).status_code == 404
    assert 'content="noindex"' in visitor().get("/seasons/cccj-2025/").text


def test_a_rehearsal_stays_out_of_a_real_clubs_history(club):
    before = all_time()
    a_game(seasons.create_season("trial", is_rehearsal=True, club=club), {"X": 1, "Y": 2})
    assert all_time() == before


def test_each_page_takes_as_many_queries_in_a_larger_club(club, years, settle):
    def queries():
        settle()
        counts = []
        for page in [*PAGES, f"players/{person('Anna').pk}/"]:
            cache.clear()
            outbox.due().delete()
            with CaptureQueriesContext(connection) as asked:
                assert visitor().get(f"/clubs/cccj/{page}").status_code == 200
            counts.append(len(asked))
        return counts

    small = queries()
    for year in range(2010, 2014):
        names = ["Anna", "Biel", f"One of {year}", f"Another of {year}"]
        season = a_year(club, year, names)
        a_game(season, dict(zip(names, range(4), strict=True)), day=date(year, 1, 1), kind="Pocha")
        seasons.close_season(season, ORGANISER)
    assert queries() == small


def test_a_deal_costs_no_more_queries_than_in_a_new_club(years):
    def queries(season):
        game = a_table(season)
        with CaptureQueriesContext(connection) as asked:
            play(game, "5 0 8q 0")
        return len(asked)

    assert queries(years[2]) == queries(seasons.create_season("alone"))


@pytest.mark.django_db(transaction=True)
def test_the_chore_stores_every_summary_outside_any_transaction(club):
    jobs.catch_up_all()
    assert Summary.objects.exclude(ratings_stamp="").count() == 3
    assert ratings.last_stored(fresh(club))[1] == []
