import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.db import connection

from tests.clubs.samples import person
from tournaments.clubs.services import change_club
from tournaments.core.actions import COMMAND_LINE
from tournaments.core.models import Club
from tournaments.seasons.services import members, people


@pytest.mark.django_db(transaction=True)
def test_a_change_from_a_season_and_one_from_its_club_wait_their_turns(club, years, monkeypatch):
    has_begun, reaches = Event(), people.reaches_all_years

    def slowly(*arguments):
        has_begun.set()
        time.sleep(0.3)
        return reaches(*arguments)

    def rename():
        with closing(connection):
            details = {"name": "Gabi", "is_guest": False, "is_active": True}
            members.change_member(years[2], COMMAND_LINE, biel.pk, **details)

    monkeypatch.setattr(people, "reaches_all_years", slowly)
    biel = years[2].members.get(name="Biel")
    with ThreadPoolExecutor() as pool:
        renaming = pool.submit(rename)
        assert has_begun.wait(30)
        change_club(Club.objects.get(), COMMAND_LINE, name="Els Amics")
    renaming.result()
    assert person("Gabi").club.name == "Els Amics"
