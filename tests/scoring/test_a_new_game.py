"""A game needs only its rules and its template: this one exists nowhere else."""

import pytest
from django.urls import reverse

from games.registry import SHEET_GAMES
from games.rules import Count, Impossible, SheetRules, Typed
from tests.people import SCORER, client_as, go_ahead
from tests.seasons.samples import DAY, NAMES, a_season, member, totals
from tournaments.seasons.models import Game
from tournaments.seasons.services.timbes import schedule
from tournaments.seasons.state.standings import standings

TEMPLATE = "{% for row in form.rows %}{{ row.seat }} {{ row.counts.tricks }}{% endfor %}"


class Tricks(SheetRules):
    """Two deals of ten tricks, and most tricks win."""

    key = "tricks"
    name = "Tricks"
    players = range(2, 4)
    high_wins = True
    counts = {"tricks": Count(10, "From 0 to 10.")}

    def score(self, players, number, typed):
        return self.from_points([count or 0 for count in typed.counts["tricks"].values()])

    def typed(self, result):
        return Typed({"tricks": dict(enumerate(result["points"], 1))}, {})

    def from_points(self, points):
        if sum(points) != 10:
            raise Impossible("tricks-sum", "%(sum)s tricks, not 10.", sum=sum(points))
        return {"points": points}

    def is_over(self, totals, deals):
        return deals == 2


@pytest.fixture
def season(db, monkeypatch, settings, tmp_path):
    monkeypatch.setitem(SHEET_GAMES, Tricks.key, Tricks())
    (tmp_path / "games").mkdir()
    (tmp_path / "games" / "tricks.html").write_text(TEMPLATE)
    engine = settings.TEMPLATES[0]
    settings.TEMPLATES = [{**engine, "DIRS": [*engine["DIRS"], tmp_path]}]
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
    names = [f"tricks_{seat.pk}" for seat in game.seats.all()]
    assert all(f'name="{name}"' in pad.text for name in names)

    def enter(url, number, *tricks):
        return client.post(url, {"deal": number, **dict(zip(names, tricks, strict=True))})

    assert "9 tricks, not 10." in enter(url, 1, 3, 3, 3).text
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
