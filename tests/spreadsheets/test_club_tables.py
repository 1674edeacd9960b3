"""A club's own tables, one season at a time and as its history. Points are worked out by hand."""

from datetime import date
from fractions import Fraction

import pytest

from tests.clubs.samples import a_year, all_time, honours
from tests.people import ORGANISER, SCORER, refused
from tests.seasons.samples import a_game, a_season, member
from tests.spreadsheets.files import faults_of, load, points, undo, workbook
from tournaments.core.services.clubs import create_club
from tournaments.seasons.models import Game, Season
from tournaments.seasons.services import results, seasons
from tournaments.spreadsheets.options import Cells

pytestmark = pytest.mark.django_db

DAY = date(2004, 7, 24)
LONG = "date,match,game,player,score\n"
# Two games: 10/7/5/2 and 2/10/7/5.
POINTS = {"Anna": 12, "Biel": 17, "Carla": 12, "Dídac": 7}


def table(head, *rows):
    return "\n".join([head, *(f"{name};{row}" for name, row in zip(POINTS, rows, strict=True))])


def long(*players, start="2026-01-16,1,Cors"):
    return "".join(f"{start},{player}\n" for player in players)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (table(";1;2;Total;Posició", "10;2;12;2n", "7;10;17;CAMPIÓ", "5;7;12;3r", "2;5;7;4t"), {}),
        (table(";1;2", "10;2", "7;10", "5;7", "2;5") + "\nTotal;24;24", {}),
        (table("Jugador;Punts;P1;P2", "12;10;2", "17;7;10", "12;5;7", "7;2;5"), {}),
        (table("Nom;1;2;Partides;Mitjana", "10;2;2;6", "7;10;2;8,5", "5;7;2;6", "2;5;2;3,5"), {}),
        (table("Estiu\n\n;I;II;Total", "1r;4t;12", "2n;1r;17", "3r;2n;12", "4t;3r;7"), {}),
        (table(";1;2", "10;2", "7;10", "5;7", "2;5") + "\nÈlia;0;-", {"cells": Cells.POINTS}),
        (
            table("Nom;Cors;King;Total", "5;-9;-4", "6;9;15", "7;3;10", "104;-3;101"),
            {"cells": Cells.SCORES},
        ),
    ],
)
def test_a_column_for_each_game(text, options):
    season = a_season()
    report = load(season, text, day=DAY, **options)
    assert points(season) == POINTS
    assert not [note for note in report.notes if "totals differ" in note]
    assert load(season, text, day=DAY, **options).summary == "New: 0. Already here: 2."


def test_points_count_as_they_were_awarded_and_a_wrong_total_is_shown():
    season = a_season()
    text = table(";1;2;Total", "8;7,33;15,33", "3;7,33;10,33", "3;7,33;11,33", "0;2;2")
    with refused("needs-cells"):
        load(season, text, day=DAY)
    report = load(season, text, day=DAY, cells=Cells.POINTS)
    third = Fraction(22, 3)
    assert points(season) == {"Anna": 8 + third, "Biel": 3 + third, "Carla": 3 + third, "Dídac": 2}
    (note,) = [each for each in report.notes if "totals differ" in each]
    assert "count: Carla has 11.33, but the games add up to 10.33." in note


@pytest.mark.parametrize(
    "head",
    [
        "Nom;Pocha 16.01.2026;16.01.2026 King;13.02.2026",
        "Nom;Pocha 16/1;King (16/1);13/2",
        ";16 gen. 2026;;13 febr. 2026\nNom;Pocha;King;Cors",
    ],
)
def test_headings_give_the_days_and_the_games(head):
    season = a_season()
    load(season, table(head, "1;1;1", "2;2;2", "3;3;3", "4;4;4"), day=date(2026, 3, 1))
    games = [str(game) for game in Game.objects.order_by("pk")]
    assert games == ["Pocha 2026-01-16/1", "King 2026-01-16/2", "Cors 2026-02-13/1"]


def test_neither_a_day_nor_the_order_of_a_date_nor_which_score_wins_is_guessed():
    season, rows = a_season(), ("1;1", "2;2", "3;3", "4;4")
    with refused("needs-date"):
        load(season, table(";1;2", *rows))
    with refused("needs-game"):
        load(season, table(";1;2", *rows), day=DAY, cells=Cells.SCORES)
    assert "could come first" in faults_of(load, season, table("Nom;1/2/2026;2", *rows))[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(long("A,5", "B,9"), "from 4 to 7 players"), (long("A,-12", "B,1", "C,1", "D,1"), "below 0")],
)
def test_a_game_that_its_rules_cannot_give_is_a_fault(rows, cause):
    assert cause in faults_of(load, a_season(), LONG + rows)[0]


def test_members_are_matched_as_entrants_are_and_a_slip_is_asked_about():
    season = a_season()
    for name in ("Jānis Bērziņš", "Ģirts Ķēniņš"):
        member(season, name)
    text = LONG + long("Bērziņš Jānis,1", '"Ķēniņš, Ģirts",2', "Anna Puig,3", "Anna Puiga,4")
    text += long(
        "Puig Anna,1", "Jānis Bērziņš,2", "Girts Kenin,3", "Biel,4", start="2026-01-16,2,Cors"
    )
    with refused("unanswered"):
        load(season, text, asks=True)
    load(season, text, asks=True, people={"Girts Kenin": "Ģirts Ķēniņš"})
    due = {"Jānis Bērziņš": 17, "Anna Puig": 15, "Ģirts Ķēniņš": 12, "Anna Puiga": 2, "Biel": 2}
    assert points(season) == due


def test_a_name_from_the_clubs_other_years_can_be_said_to_be_somebody_new():
    club = create_club("cccj")
    a_year(club, 2025, ["Anna", "Biel"])
    season = a_year(club, 2026, [])
    load(season, LONG + long("Anna,1", "Biel,2", start="2026-01-16,1,Cul"), people={"Anna": ""})
    assert sorted(person.full_name for person in club.people.all()) == ["Anna", "Anna #2", "Biel"]


def test_a_changed_result_replaces_the_stored_one_if_asked_and_undoing_brings_that_back():
    season = a_season()
    a_game(season, {"Anna": 1, "Biel": 2}, kind="Cul")
    text = LONG + long("Anna,3", "Carla,2", start="2026-01-16,1,Cul")
    report = load(season, text, asks=True)
    assert report.items[0].differences == ["Here so far: Cul, 1. Anna (1), 2. Biel (2)"]
    load(season, text, update=True)
    assert points(season) == {"Carla": 10, "Anna": 2}
    undo(season)
    assert (points(season), season.club.people.count()) == ({"Anna": 10, "Biel": 2}, 2)


def test_results_are_undone_whole_unless_one_has_been_corrected():
    season, text = a_season(), table(";1;2", "10;2", "7;10", "5;7", "2;5")
    load(season, text, day=DAY)
    undo(season)
    assert (season.timbes.count(), season.members.count(), season.club.people.count()) == (0, 0, 0)
    load(season, text, day=DAY)
    game = Game.objects.first()
    finishes = [results.Finish(seat.member, place=1) for seat in game.seats.all()]
    results.correct_result(season, SCORER, game.pk, game.kind, finishes)
    with refused("built-on"):
        undo(season)


YEARS = {
    "Notes": [["Els totals del club"]],
    "2003": [[None, 1, 2], ["Anna Puig", 10, 10], ["Biel", 7, 5], ["Carla", 5, 7], ["Dídac", 2, 2]],
    "Temporada 2004-05": [
        ["Jugador", "Pocha", "Total"],
        *[["Biel", 10, 10], ["Puig, Anna", 6, 6], ["Èlia", 2, 2]],
    ],
    "2006": [
        ["Data", "Partida", "Joc", "Jugador", "Posició"],
        *[
            [date(2006, 3, 3), 1, "Botifarra", name, n]
            for n, name in [(1, "Èlia"), (2, "ANNA PUIG")]
        ],
    ],
}


def test_a_sheet_for_each_year_becomes_the_history_with_the_same_people():
    club, data = create_club("cccj"), workbook(**YEARS)
    assert load(club, data, dry_run=True).added == 4
    assert not Season.objects.exists()
    load(club, data)
    assert honours() == [
        ("cccj-2003", ["Anna Puig"]),
        ("cccj-temporada-2004-05", ["Biel"]),
        ("cccj-2006", ["Èlia"]),
    ]
    assert all_time()[:2] == [(1, "Anna Puig", 28, 4, 1), (2, "Biel", 22, 3, 1)]
    assert (load(club, data).added, club.people.count()) == (0, 5)
    undo(club)
    assert (Season.objects.count(), club.people.count()) == (0, 0)


def test_a_fault_in_one_year_names_its_sheet_and_nothing_is_added():
    club = create_club("cccj")
    wrong = {"2007": [[None, 1], ["Anna Puig", 10], ["Biel", "dos"], ["Carla", 2]]}
    (fault,) = faults_of(load, club, workbook(**YEARS, **wrong))
    assert (fault.startswith("2007. Row 3: “dos”"), Season.objects.count()) == (True, 0)


def test_a_corrected_year_changes_the_history_and_a_season_in_use_is_not_undone():
    club = create_club("cccj")
    load(club, workbook(**{"2003": [[None, 1], ["Anna", 10], ["Biel", 2]]}))
    assert honours() == [("cccj-2003", ["Anna"])]
    load(club, workbook(**{"2003": [[None, 1], ["Anna", 2], ["Biel", 10]]}), update=True)
    assert honours() == [("cccj-2003", ["Biel"])]
    undo(club)
    seasons.reopen_season(Season.objects.get(), ORGANISER)
    with refused("built-on"):
        undo(club)


@pytest.mark.parametrize("last", ["TOTAL ESTIU", "Tot.", "Сумма", "", "General", "Punts a 29/12"])
def test_a_total_under_any_heading_is_no_game(last):
    season = a_season()
    text = table(f"Nom;1;2;{last}", "10;2;12", "7;10;17", "5;7;12", "2;5;7") + "\nMitjana;6;6;12"
    load(season, text, day=DAY, cells=Cells.POINTS)
    assert points(season) == POINTS


def test_numbers_with_an_exponent_are_a_game_too():
    season = a_season()
    load(season, table(";1;2", "10;2.0E+00", "7;1.0E+01", "5;7.0E+00", "2;5.0E+00"), day=DAY)
    assert points(season) == POINTS


def test_a_total_among_a_games_rows_is_no_player():
    season = a_season()
    load(season, LONG + long("Anna,1", "Biel,2", "Carla,3", "Dídac,104", "Total,110"))
    assert set(points(season)) == set(POINTS)


def test_surnames_in_another_order_are_another_person():
    season = a_season()
    load(season, LONG + long("Joan Puig Vila,1", "Joan Vila Puig,2", "Carla,3", "Dídac,104"))
    second = long(
        '"Puig Vila, Joan",1', "Anna,2", "Carla,3", "Dídac,104", start="2026-01-16,2,Cors"
    )
    load(season, LONG + second)
    assert (points(season)["Joan Puig Vila"], points(season)["Joan Vila Puig"]) == (20, 7)


@pytest.mark.parametrize("name", ["2004-05", "04-05"])
def test_a_day_with_no_year_follows_the_columns_before_it(name):
    club = create_club("cccj")
    head = ["Nom", "J1 16/10", "Cors 22/1", "Dv 25/03/2005", "23/7"]
    rows = [head, *([who, *[n] * 4] for who, n in zip(POINTS, (10, 7, 5, 2), strict=True))]
    load(club, workbook(**{name: rows, "2006": [head[:1]], "Resum 2004-2010": rows}))
    days = Season.objects.get().timbes.order_by("date").values_list("date", flat=True)
    assert [*days] == [date(2004, 10, 16), date(2005, 1, 22), date(2005, 3, 25), date(2005, 7, 23)]


def test_a_game_that_ends_as_an_earlier_one_is_no_total():
    season = a_season()
    others = "".join(f"\n{name};;{n};" for name, n in zip("WXYZ", (10, 7, 5, 2), strict=True))
    text = table("Nom;I;II;III", "10;;10", "7;;7", "5;;5", "2;;2") + others
    assert load(season, text, day=DAY).added == 3
