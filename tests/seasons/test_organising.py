"""The organiser's pages of a season."""

from datetime import date

import pytest

from tests.people import ORGANISER, client_as, go_ahead
from tests.seasons.pages import url
from tests.seasons.samples import DAY, a_game, a_played_season, a_season, member
from tournaments.seasons.models import Season
from tournaments.seasons.services import timbes

pytestmark = pytest.mark.django_db


def test_a_member_is_renamed_merged_and_erased():
    season = a_season()
    a_game(season, places={"Anna": 1, "Biel": 2})
    a_game(season, places={"Ana": 2, "Biel": 1})
    client, anna = client_as(season, "organiser"), member(season, "Anna")
    client.post(url("change-member", anna.pk), {"name": "Anna Puig", "is_active": "on"})
    go_ahead(client, client.post(url("merge", member(season, "Ana").pk), {"keep": anna.pk}))
    assert sorted(map(str, season.members.all())) == ["Anna Puig", "Biel"]
    client.post(url("erase", anna.pk))
    assert "Anna" not in client.get(url("season")).text
    assert anna.seats.count() == 2


def test_a_timba_is_moved_and_cancelled():
    season = a_season()
    client, timba = client_as(season, "organiser"), timbes.schedule(season, ORGANISER, DAY)
    client.post(url("change-timba", timba.pk), {"date": "2026-01-23", "venue": "Cal Biel"})
    assert list(season.timbes.values_list("date", "venue")) == [(date(2026, 1, 23), "Cal Biel")]
    client.post(url("cancel-timba", timba.pk))
    assert not season.timbes.exists()


def test_a_kind_of_game_is_added_and_changed():
    season = a_season()
    client = client_as(season, "organiser")
    client.post(url("kinds"), {"name": "Botifara"})
    kind = season.kinds.get(name="Botifara", high_wins=False)
    client.post(url("change-kind", kind.pk), {"name": "Botifarra", "high_wins": "on"})
    kind.refresh_from_db()
    assert (kind.name, kind.high_wins) == ("Botifarra", True)


def test_the_seasons_dates_cannot_leave_out_a_timba():
    season = a_played_season()
    client = client_as(season, "organiser")
    details = {"name": "Hivern", "language": "ca", "time_zone": "Europe/Madrid"}
    page = client.post(url("settings"), details | {"last_day": "2026-01-31"})
    assert "These dates leave out a timba" in page.text
    client.post(url("settings"), details | {"last_day": "2026-02-28"})
    season.refresh_from_db()
    assert (season.name, season.last_day) == ("Hivern", date(2026, 2, 28))


def test_after_its_last_day_a_season_offers_first_to_be_closed_and_then_the_next():
    season = a_season(last_day=date(2004, 7, 24))
    a_game(season, places={"Anna": 1, "Biel": 2}, day=season.last_day)
    client = client_as(season, "organiser")
    page = client.get(url("manage")).text
    assert page.index(url("close")) < page.index('id="timbes"')
    asked = client.post(url("close"), headers={"Referer": url("manage")})
    assert "Anna becomes the champion." in asked.text
    assert url("next") in go_ahead(client, asked).text
    page = client.post(url("next"), {"name": "Estiu 2005"}, follow=True)
    assert page.status_code == 200
    assert Season.objects.get(slug="estiu-2005").members.count() == 2
