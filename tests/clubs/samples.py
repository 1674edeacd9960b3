"""A club with three seasons, small enough to work out by hand.

Four players get 10/7/5/2, three 10/6/2 and two 10/2. The lowest score wins Cors, the highest King.

2023, closed    Cors  Anna 20, Biel 50, Carla 50, Dídac 104     10, 6, 6, 2
                King  Biel 9, Anna 3, Carla -12                 10, 6, 2
                Anna and Biel have 16 and a win each. Anna has a second place, and so has Biel.
                They share the title. Carla has 8, Dídac 2.
2024, closed    Cors  Ana 12, Biel 70, Carla 101                10, 6, 2    (Ana is Anna, mistyped)
                Cors  Carla 30, Anna 100                        10, 2
                Carla has 12, Ana 10, Biel 6 and Anna 2.
2025, open      Cors  Biel 8, Anna 40, Carla 60, Pau 110        10, 7, 5, 2 (Pau is a guest)
                This Carla is another one.
"""

from datetime import date
from io import BytesIO

from PIL import Image

from tests.people import ORGANISER, visitor
from tests.seasons.samples import a_game
from tournaments.core.services.clubs import create_club
from tournaments.publicity.models import Picture
from tournaments.publicity.pictures import prepare
from tournaments.seasons.models import Person
from tournaments.seasons.services.members import add_members
from tournaments.seasons.services.seasons import close_season, create_season


def a_year(club, year, names, strangers=(), guests=()):
    """Names that the club knows are the same people, unless they are among the strangers."""
    season = create_season(f"{club.slug}-{year}", name=f"Temporada {year}", club=club)
    answers = dict(club.people.filter(namesake=1).values_list("name", "pk"))
    answers |= dict.fromkeys(strangers, 0)
    add_members(season, ORGANISER, names, answers=answers)
    add_members(season, ORGANISER, guests, is_guest=True, answers=answers)
    return season


def three_years():
    club = create_club("cccj", name="Club de Cartes")
    first = a_year(club, 2023, ["Anna", "Biel", "Carla", "Dídac"])
    a_game(first, {"Anna": 20, "Biel": 50, "Carla": 50, "Dídac": 104}, day=date(2023, 3, 3))
    a_game(first, {"Biel": 9, "Anna": 3, "Carla": -12}, day=date(2023, 3, 3), kind="King")
    close_season(first, ORGANISER)
    second = a_year(club, 2024, ["Anna", "Ana", "Biel", "Carla"])
    a_game(second, {"Ana": 12, "Biel": 70, "Carla": 101}, day=date(2024, 2, 2))
    a_game(second, {"Carla": 30, "Anna": 100}, day=date(2024, 5, 5))
    close_season(second, ORGANISER)
    third = a_year(club, 2025, ["Anna", "Biel", "Carla"], strangers=["Carla"], guests=["Pau"])
    a_game(third, {"Biel": 8, "Anna": 40, "Carla": 60, "Pau": 110}, day=date(2025, 1, 10))
    return club, [first, second, third]


def person(name, namesake=1, club="cccj"):
    return Person.objects.get(club__slug=club, name=name, namesake=namesake)


def all_time(query="", club="cccj"):
    rows = visitor().get(f"/api/v1/clubs/{club}/standings?{query}").json()
    return [(r["rank"], r["player"], r["points"], r["games"], r["titles"]) for r in rows]


def honours(club="cccj"):
    rows = visitor().get(f"/api/v1/clubs/{club}/honours").json()
    return [(row["competition"] or row["year"], row["champions"]) for row in rows]


def a_logo_file():
    file = BytesIO()
    Image.new("RGB", (90, 60), "#b0232a").save(file, "PNG")
    file.name = "logo.png"
    file.seek(0)
    return file


def a_logo():
    return prepare(a_logo_file(), Picture.Use.LOGO)
