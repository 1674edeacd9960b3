from datetime import date
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.people import client_as, go_ahead, visitor
from tests.seasons.samples import (
    a_game,
    a_played_season,
    a_season,
    a_table,
    member,
    play,
    seating_of,
    totals,
)
from tournaments.seasons.state.figures import rivalries
from tournaments.seasons.state.standings import current_ranking

pytestmark = pytest.mark.django_db


def shown(response):
    return [row.record["member"].name for row in response.context["table"].rows]


def test_the_standings_are_filtered_by_game_and_sorted_by_the_alphabet(client):
    season = a_season()
    a_game(season, places={"Anna": 1, "Biel": 2})
    king = a_game(season, places={"Dace": 1, "Česlavs": 2, "Cīrulis": 3}, kind="King").kind
    response = client.get(season.get_absolute_url(), {"game": king.pk, "sort": "member"})
    assert shown(response) == ["Cīrulis", "Česlavs", "Dace"]


def test_the_change_of_rank_is_shown_from_the_second_timba_on():
    season = a_season()
    a_game(season, places={"Anna": 1, "Biel": 2})
    assert "hange of rank" not in visitor().get(season.get_absolute_url()).text
    a_game(season, places={"Biel": 1, "Carla": 2}, day=date(2026, 2, 13))
    assert "▲1" in visitor().get(season.get_absolute_url()).text


def test_head_to_head_counts_games_ahead_level_and_behind():
    season = a_played_season()
    found = rivalries(season, member(season, "Carla"), current_ranking(season))
    assert [(r.rival.name, r.ahead, r.level, r.behind) for r in found[:2]] == [
        ("Anna", 2, 0, 1),
        ("Biel", 1, 1, 1),
    ]


def test_no_page_takes_more_queries_as_games_are_played():
    season = a_season()
    game, client = a_table(season), client_as(season, "organiser")
    pages = {"season": [], "manage": [], "member": [member(season, "Anna").pk]}
    pages |= {"night": [game.timba_id], "timba": [game.timba_id], "pad": [game.pk]}

    def queries():
        with CaptureQueriesContext(connection) as captured:
            for name, args in pages.items():
                client.get(reverse(f"seasons:{name}", args=["club", *args]))
        return len(captured)

    play(game, *["13q 0 0 0"] * 4)
    before = queries()
    for _ in range(3):
        play(a_table(season, 6), *["- - 1 0 0 12q", "0 - - 1 0 12q", "0 11 - - 0 2q"])
    assert queries() == before


def test_a_deal_is_entered_from_a_record_and_taken_back():
    season = a_season()
    game, client = a_table(season), client_as(season, "scorer")
    url, text = (
        reverse("seasons:record", args=["club", game.pk, 1]),
        seating_of(game, 1).play(Random(1)),
    )
    pad = client.post(url, {"text": text}, follow=True)
    deal = game.sheet.deals.get()
    assert deal.record.get_absolute_url() in pad.text
    assert sum(totals(game)) in (26, 78)
    client.post(reverse("seasons:remove-deal", args=["club", game.pk, deal.pk]))
    assert totals(game) == [0] * 4


def test_the_scoring_page_names_the_scale_that_is_wrong():
    season = a_played_season()
    client, url = client_as(season, "organiser"), reverse("seasons:scoring", args=["club"])
    data = {f"scale_{players}": scale for players, scale in season.scales.items()}
    data |= {"ranking": "total", "minimum_games": 1}
    assert list(client.post(url, data | {"scale_4": "3/2"}).context["form"].errors) == ["scale_4"]
    go_ahead(client, client.post(url, data | {"scale_4": "40/3/2/1"}))
    assert shown(client.get(season.get_absolute_url()))[0] == "Anna"
