"""A game always has a known state, also in what version 1.0.0 stored."""

import pytest
from django.db import IntegrityError, transaction

from tests.people import SCORER, go_ahead, refused, visitor
from tests.released.offers import RELEASES
from tests.seasons.pages import ranking, result, url
from tests.seasons.samples import a_game
from tournaments.backups import archive, restoring
from tournaments.seasons.models import Game
from tournaments.seasons.services import striking


def test_a_result_comes_back_after_its_correction_is_struck_out(season, phone):
    original = a_game(season, {"Anna": 1, "Biel": 0}, kind="King")
    reversed_ = result(season, {"Anna": 0, "Biel": 1})
    go_ahead(phone, phone.post(url("correct-result", original.pk), reversed_))
    with refused("game-exists"):
        striking.bring_back(season, SCORER, original.pk)
    go_ahead(phone, phone.post(url("strike-out", Game.objects.get(state="finished").pk)))
    go_ahead(phone, phone.post(url("bring-back", original.pk)))
    assert ranking(visitor()) == ["1 Anna 10", "2 Biel 2"]
    games = visitor().get("/api/v1/seasons/club/games").json()["items"]
    assert [(game["id"], game["state"]) for game in games] == [(original.pk, "finished")]


def test_the_database_refuses_an_unknown_state(season):
    a_game(season, {"Anna": 1, "Biel": 0})
    for state, struck_from in [("", ""), ("paused", ""), ("void", ""), ("void", "void")]:
        with pytest.raises(IntegrityError), transaction.atomic():
            Game.objects.update(state=state, struck_from=struck_from)


def test_a_released_backup_with_empty_states_is_mended(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    backup = archive.read(RELEASES / "1.0.0" / "backup.cccj")
    games, seats = backup.tables["seasons.game"], backup.tables["seasons.seat"]

    def add(table, **values):
        table.rows.append([values[column] for column in table.columns])

    # Timba 3 is in an open season, with kind 7 and members 7 and 8. Timba 1 is in a closed one.
    stored = {
        11: ("", 3, 1),
        12: ("void", 3, 2),
        13: ("", 3, 3),
        14: ("finished", 3, 3),
        15: ("", 1, 4),
    }
    for pk, (state, timba, score) in stored.items():
        kind, players = (7, (7, 8)) if timba == 3 else (1, (1, 2))
        plain = {"struck_from": "", "has_pad": False, "scale": "", "resumed_on": None}
        add(games, id=pk, number=pk, state=state, kind_id=kind, timba_id=timba, **plain)
        for number, player in enumerate(players, 1):
            seat = {"number": number, "score": score * number, "place": None}
            add(seats, id=10 * pk + number, game_id=pk, member_id=player, **seat)
    restoring.restore(backup)
    mended = Game.objects.filter(pk__in=stored).order_by("pk").values_list("state", "struck_from")
    counts, can_come_back = ("finished", ""), ("void", "finished")
    assert list(mended) == [counts, can_come_back, can_come_back, counts, can_come_back]
