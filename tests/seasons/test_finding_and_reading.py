import re

import pytest

from tests.people import ORGANISER, SCORER, client_as, fields_of, go_ahead, refused, submit, visitor
from tests.seasons.samples import DAY, NAMES, a_game, a_season, a_table, member, play
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.models import Person
from tournaments.seasons.names import short_name
from tournaments.seasons.services import members, paper, seasons, tables, timbes
from tournaments.seasons.state.standings import current_ranking

pytestmark = pytest.mark.django_db


def curves(page):
    return re.findall(r'<text x="254"[^>]*>([^<]*)', visitor().get(page).text)


def test_everybody_has_a_chart_and_can_be_added_to_the_race():
    season, names = a_season(), [*NAMES, "Pau"]
    a_game(season, dict(zip(names, range(8), strict=True)))
    gemma, pau = (member(season, name).pk for name in names[-2:])
    assert curves("/seasons/club/") == names[:6]
    assert curves(f"/seasons/club/players/{pau}/") == ["Pau", "Anna"]
    assert curves(f"/seasons/club/?with={pau}&with=x") == ["Pau", *names[:6]]
    assert curves(f"/seasons/club/?with={pau}&with={gemma}") == ["Gemma", "Pau", *names[:5]]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (Formula(), [0, 2, 12, 18]),
        (Formula(best_games=2), [0, 2, 12, 16]),
        (Formula(by_average=True), [0, 2, 6, 6]),
        (Formula(best_games=2, by_average=True), [0, 2, 6, 8]),
    ],
)
def test_the_race_follows_the_seasons_formula(formula, expected):
    season = a_season()
    for score in (3, 1, 2):
        a_game(season, {"Anna": score, "Biel": 2})
    own = current_ranking(season).results[member(season, "Anna").pk]
    assert formula.progress(own, range(4)) == expected


@pytest.mark.parametrize(
    ("company", "expected"),
    [
        ("Anna Puig, Biel Serra", "Anna, Biel"),
        ("Anna Puig, Anna Serra", "Anna Puig, Anna Serra"),
        ("Montserrat Pujol, Montserrat Puigdomènech", "M. Pujol, Puigdomènech"),
        ("Montserrat Pujol, Montserrat Pujol #2", "M. Pujol, M. Pujol #2"),
        ("Josep Maria Pujol, Josep Maria Puig", "Pujol, Puig"),
        ("Anna, Anna #2, Anna Puig", "Anna, Anna #2, Anna Puig"),
        ("A. P., A. P. #2, B. S.", "A. P., A. P. #2, B. S."),
    ],
)
def test_short_names_differ_at_their_table(company, expected):
    names = company.split(", ")
    assert ", ".join(short_name(name, names) for name in names) == expected


def test_the_correction_of_a_papers_13_and_13_starts_from_its_figures():
    season = a_season()
    timba, players = timbes.schedule(season, ORGANISER, DAY), [member(season, n) for n in NAMES[:4]]
    game = paper.copy_sheet(season, SCORER, timba.pk, players, "0 13 13 0")
    address = f"/seasons/club/tables/{game.pk}/deals/{game.sheet.deals.get().pk}/"
    page = client_as(season, "scorer").get(address)
    typed = fields_of(page)
    assert [typed[f"hearts_{seat.pk}"][0] for seat in game.seats.all()] == ["0", "0", "13", "0"]
    assert "does not say which of the two" in page.text


def test_a_closed_season_offers_its_sheets_and_no_form_that_it_would_refuse():
    season = a_season()
    game = a_table(season)
    play(game, "5 0 8q 0")
    tables.abandon(season, SCORER, game.pk)
    seasons.close_season(season, ORGANISER)
    client, root = client_as(season, "organiser"), "/seasons/club"
    assert f'href="{root}/tables/{game.pk}/"' in client.get(f"{root}/nights/{game.timba_id}/").text
    pages = [f"tables/{game.pk}", f"nights/{game.timba_id}", "members"]
    for page in [*pages, "settings", "settings/scoring", "settings/games"]:
        assert 'method="post"' not in client.get(f"{root}/{page}/").text, page


@pytest.mark.parametrize(
    "typed", ["Anna, Biel, Carla", "Anna; Biel\nCarla,", "Anna,\nBiel,\nCarla"]
)
def test_names_pasted_with_commas_are_several_people(typed):
    season = a_season()
    submit(client_as(season, "organiser"), "/seasons/club/members/", names=typed)
    assert sorted(map(str, season.members.all())) == NAMES[:3]


def test_one_comma_is_asked_about():
    season = a_season()
    page = submit(client_as(season, "organiser"), "/seasons/club/members/", names="Puig, Anna")
    assert ("one person or two" in page.text, season.members.count()) == (True, 0)


def test_a_mistyped_member_with_no_games_can_be_deleted():
    season = a_season()
    a_game(season, {"Anna": 1, "Biel": 2})
    client = client_as(season, "organiser")
    (slip,) = members.add_members(season, ORGANISER, ["Annna"])
    preview = client.post(f"/seasons/club/members/{slip}/delete/")
    for _ in range(2):
        assert "<strong>Annna" not in go_ahead(client, preview).text
    assert Person.objects.count() == 2
    assert "Annna" not in client.get("/competitions/club/log/").text
    with refused("has-games"):
        members.delete_member(season, ORGANISER, member(season, "Anna").pk)
