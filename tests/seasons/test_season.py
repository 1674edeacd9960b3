import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from tests.people import ORGANISER, SCORER, account_client, client_as, go_ahead, refused, standings
from tests.seasons.samples import DAY, a_game, a_played_season, a_season, a_table, member
from tournaments.core.services.staff import revoke
from tournaments.formats.season_ranking import Formula
from tournaments.seasons.models import Season
from tournaments.seasons.services import members, seasons, tables, timbes

pytestmark = pytest.mark.django_db


def test_the_command_creates_a_season_once():
    call_command("create_season", "club")
    assert (Season.objects.get().first_day, Season.objects.get().kinds.count()) == (None, 6)
    with pytest.raises(CommandError, match="already"):
        call_command("create_season", "club")


def test_an_organiser_sets_a_season_up_and_enters_a_result():
    client = account_client()
    details = {"name": "Estiu", "language": "ca", "time_zone": "Europe/Madrid"}
    client.post(reverse("seasons:create"), details | {"first_day": DAY, "last_day": DAY})
    client.post(reverse("seasons:members", args=["estiu"]), {"names": "Anna\r\n\r\nBiel "})
    client.post(reverse("seasons:manage", args=["estiu"]), {"date": DAY})
    season = Season.objects.get()
    timba, (anna, biel) = season.timbes.get(), season.members.order_by("name")
    king = {"kind": season.kinds.get(name="King").pk, "given": "score"}
    king |= {"seat_1": anna.pk, "result_1": -3, "seat_2": biel.pk, "result_2": 0}
    client.post(reverse("seasons:result", args=["estiu", timba.pk]), king)
    assert standings(season)[0] == {"rank": 1, "player": "Biel", "points": 10}
    correct = reverse("seasons:correct-result", args=["estiu", timba.games.get().pk])
    go_ahead(client, client.post(correct, king | {"result_1": 3}))
    assert standings(season)[0] == {"rank": 1, "player": "Anna", "points": 10}


def test_eleven_are_drawn_to_six_and_five_once():
    season = a_season()
    timba, client = timbes.schedule(season, SCORER), client_as(season, "scorer")
    timbes.take_attendance(season, SCORER, timba.pk, [member(season, n).pk for n in "ABCDEFGHIJK"])
    for _phone in range(2):
        client.post(reverse("seasons:draw", args=["club", timba.pk]), {"sizes": "6+5"})
    assert [game.seats.count() for game in timba.games.all()] == [6, 5]


def test_a_closed_season_has_a_champion_and_the_next_leaves_it_alone(client):
    season = a_played_season()
    game, before = a_table(season), standings(season)
    with refused("games-open"):
        seasons.close_season(season, ORGANISER)
    tables.abandon(season, SCORER, game.pk)
    seasons.close_season(season, ORGANISER)
    with refused("season-closed"):
        a_game(season, {"Anna": 1, "Biel": 2})
    following = seasons.start_next(season, ORGANISER, slug="next", name="Next")
    seasons.change_scoring(following, ORGANISER, Formula(), {4: "4/3/2/1"})
    season.refresh_from_db()
    assert (standings(season), following.members.count()) == (before, 6)
    assert "♛</span> Biel" in client.get(season.get_absolute_url()).text
    assert "4/3/2/1" in client.get(reverse("seasons:rules", args=["next"])).text


def test_a_duplicate_is_queried_and_can_be_merged_and_then_erased():
    season = a_played_season()
    with refused("likely-duplicate"):
        members.add_members(season, ORGANISER, ["didac"])
    (double,) = members.add_members(season, ORGANISER, ["didac"], allow_namesakes=True)
    a_game(season, places={"didac": 1, "Anna": 2})
    with refused("played-together"):
        members.merge_members(season, ORGANISER, double, member(season, "Anna").pk)
    kept = member(season, "Dídac").pk
    members.merge_members(season, ORGANISER, double, kept)
    revoke(season, ORGANISER, members.make_scorer(season, ORGANISER, kept).pk)
    members.make_scorer(season, ORGANISER, kept)
    members.erase_member(season, ORGANISER, kept)
    assert {each["player"]: each["points"] for each in standings(season)}["Former member"] == 16
    assert not [entry for entry in season.audit_entries.all() if "dac" in str(entry)]
