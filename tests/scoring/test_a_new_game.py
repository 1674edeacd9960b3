"""A game needs only its rules: this one exists nowhere else."""

import pytest
from django.urls import reverse

from games.registry import SHEET_GAMES
from games.written import Line, WrittenRules, any_shares, shared_out
from tests.people import SCORER, client_as, go_ahead
from tests.seasons.samples import DAY, NAMES, a_season, member, totals
from tournaments.seasons.models import Game
from tournaments.seasons.services.timbes import schedule
from tournaments.seasons.state.standings import standings


class Tricks(WrittenRules):
    """Two deals of ten tricks, and most tricks win."""

    key = "tricks"
    name = "Tricks"
    players = range(2, 4)
    high_wins = True
    on_paper = "A line for each deal."

    def length(self, players):
        return 2

    def from_points(self, number, points):
        return {"points": shared_out(points, 10)}

    def any_lines(self, before, rng):
        return [Line.of(any_shares(10, len(before.totals), rng))]


@pytest.fixture
def season(db, monkeypatch):
    monkeypatch.setitem(SHEET_GAMES, Tricks.key, Tricks())
    return a_season()


def begin(season, client, page, **fields):
    timba = schedule(season, SCORER, DAY)
    seats = {f"seat_{n}": member(season, name).pk for n, name in enumerate(NAMES[:3], 1)}
    fields |= {"kind": season.kinds.get(name="Tricks").pk, **seats}
    return client.post(reverse(page, args=["club", timba.pk]), fields, follow=True)


def test_it_is_scored_on_the_pad_corrected_and_ranked(season):
    client = client_as(season, "scorer")
    pad = begin(season, client, "seasons:open-table")
    game, url = Game.objects.get(), pad.request["PATH_INFO"]
    names = [f"points_{seat.pk}" for seat in game.seats.all()]
    assert all(f'name="{name}"' in pad.text for name in names)

    def enter(url, number, *tricks):
        return client.post(url, {"deal": number, **dict(zip(names, tricks, strict=True))})

    assert "These add up to 9, but there are 10" in enter(url, 1, 3, 3, 3).text
    enter(url, 1, 5, 3, 2)
    enter(url, 2, 0, 4, 6)
    assert totals(game) == [5, 7, 8]
    go_ahead(client, enter(f"{url}deals/{game.sheet.deals.first().pk}/", 1, 9, 1, 0))
    assert totals(game) == [9, 5, 6]
    assert [each.member.name for each in standings(season)] == ["Anna", "Carla", "Biel"]
    assert "Tricks, game 1" in client.get(reverse("seasons:game", args=["club", game.pk])).text


def test_its_paper_sheet_is_typed_in(season):
    begin(season, client_as(season, "scorer"), "seasons:paper", deals="5 3 2\n0 4 6")
    game = Game.objects.get()
    assert (game.state, totals(game)) == ("finished", [5, 7, 8])


def test_a_season_that_has_a_game_of_that_name_gains_its_pad(db, monkeypatch):
    kind = a_season().kinds.create(name="tricks")
    assert kind.rules.key == "plain"
    monkeypatch.setitem(SHEET_GAMES, Tricks.key, Tricks())
    assert kind.rules.key == "tricks"
