import pytest
from django.urls import reverse

from tournaments.seasons.models import Game
from tournaments.seasons.rehearsal import rehearse_season


@pytest.mark.django_db
def test_the_rehearsal_is_a_season_in_progress(client):
    season = rehearse_season("demo")
    game = Game.objects.get(state="playing")
    assert (season.status, game.timba.date) == ("running", season.tonight)
    assert game.sheet.deals.filter(record__isnull=False).count() == 3
    assert "<polyline" in client.get(season.get_absolute_url()).text
    assert "Deal 4" in client.get(reverse("seasons:game", args=["demo", game.pk])).text
