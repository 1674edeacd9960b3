from datetime import date

import pytest

from tests.people import refused
from tests.seasons.samples import a_season, member
from tests.spreadsheets.files import faults_of, load, points, sample
from tournaments.seasons.models import Game, Season

pytestmark = pytest.mark.django_db

HEAD = "date,match,game,player,score,place,scale\n"


def game(*players, start="2026-01-16,1,Cul"):
    return "".join(f"{start},{player}\n" for player in players)


def test_the_2004_tournament_gives_the_clubs_published_points():
    season = a_season()
    load(season, sample("results-2004.csv"))
    assert list(points(season).values()) == [55, 49, 45, 43]


def test_scores_give_places_by_each_games_rule_and_ties_share():
    season = a_season()
    report = load(season, sample("results-scores.csv"))
    expected = {"Biel": 18, "Carla": 18, "Anna": 14, "Llorenç": 10, "Dídac": 6, "Marcel·lí": 6}
    assert points(season) == expected
    assert report.items[1].cells[2:] == ["King", "1. Biel (12), 2. Carla (-5), 3. Anna (-7)"]


def test_a_second_run_adds_nothing_even_in_another_order():
    season = a_season()
    head, *rows = sample("results-scores.csv").decode().splitlines()
    load(season, "\n".join([head, *rows]))
    assert (
        load(season, "\n".join([head, *sorted(rows)[::-1]])).summary == "New: 0. Already here: 3."
    )
    assert (Game.objects.count(), season.members.count()) == (3, 6)


def test_the_preview_lists_the_new_members_and_adds_none():
    season = a_season()
    member(season, "Dídac")
    report = load(season, HEAD + game("DIDAC,1", "Èlia,2", "Biel,3"), dry_run=True)
    assert report.notes == [
        "New members: Èlia, Biel.",
        "“DIDAC” was taken to be this member: Dídac.",
    ]
    assert (season.members.count(), season.timbes.count(), season.status) == (1, 0, "coming")


def test_a_game_may_have_its_own_scale_on_any_of_its_rows():
    season = a_season()
    load(season, HEAD + game("A,,1", "B,,2,8 / 4 / 2 / 0", "C,,2", "D,,4"))
    assert points(season) == {"A": 8, "B": 3, "C": 3, "D": 0}


def test_a_date_or_a_game_written_once_holds_for_the_rows_below():
    season = a_season()
    text = "Data;Partida;Joc;Jugador;Punts\n16.1.2026;1;cul;A;5\n;;;B;9\n;2;Remigio;A;15\n;;;B;9"
    assert load(season, text).added == 2
    assert points(season) == {"A": 12, "B": 12}


def test_places_overrule_scores_with_a_note():
    season = a_season()
    report = load(season, HEAD + game("A,10,1", "B,2,2"))
    assert points(season) == {"A": 10, "B": 2}
    assert "the places were used" in report.notes[-1]


def test_namesakes_are_told_apart_by_their_number():
    season, text = a_season(), HEAD + game("Anna #2,1", "Anna,2")
    load(season, text)
    assert points(season) == {"Anna #2": 10, "Anna": 2}
    assert load(season, text).added == 0


def test_a_name_that_fits_two_members_is_a_fault():
    season = a_season()
    for name in ("Mònica", "Mónica"):
        member(season, name)
    (fault,) = faults_of(load, season, HEAD + game("Biel,1", "Monica,2"))
    assert fault == "Row 3: “Monica” could be any of these members: Mònica, Mónica."


@pytest.mark.parametrize(
    ("rows", "row", "cause"),
    [
        (game("A,1"), 4, "from 2 to 12 players"),
        (game("A,1", "A,2"), 4, "twice"),
        (game("A,1", "B,"), 5, "neither a score nor a place"),
        (game("A,1", "B,,2"), 4, "every player a score"),
        (game("A,,1", "B,,3"), 4, "run from 1 to 2"),
        (game("A,1", "B,many"), 5, "not a number"),
        (game("A,1", "B #3,2"), 5, "Nobody is called"),
        (game("A,1,,8/4/0", "B,2"), 4, "one number for each player"),
        (game("A,1,,8/0", "B,2,,6/0"), 5, "Row 4 gives this game another scale"),
        (game("A,1") + game("B,2", start="2026-01-16,1,Remigio"), 5, "another game"),
        (game("A,1", start="2026-01-16,1,Bridge"), 4, "Add this game"),
        (game("A,1", start=",2,Cul"), 4, "“date” is empty"),
        (game("A,1", start="2026-01-16,,Cul"), 4, "“match” is empty"),
        (game("A,1", "B,2", start="2025-12-31,1,Cul"), 4, "outside the season"),
    ],
)
def test_a_fault_names_its_row_and_cause_and_nothing_is_added(rows, row, cause):
    season = a_season(first_day=date(2026, 1, 1))
    sound = game("A,1", "B,2", start="2026-01-09,1,Cul")
    (fault,) = faults_of(load, season, HEAD + sound + rows)
    assert fault.startswith(f"Row {row}: ")
    assert cause in fault
    assert (Game.objects.count(), season.members.count()) == (0, 0)


def test_a_different_result_for_a_stored_game_overwrites_nothing():
    season = a_season()
    load(season, HEAD + game("A,1", "B,2"))
    (fault,) = faults_of(load, season, HEAD + game("A,2", "B,1"))
    assert "a different game 1 already" in fault
    assert points(season) == {"A": 10, "B": 2}


def test_a_closed_season_takes_no_results():
    season = a_season()
    Season.objects.update(status=Season.Status.FINISHED)
    with refused("season-closed"):
        load(season, sample("results-2004.csv"))
