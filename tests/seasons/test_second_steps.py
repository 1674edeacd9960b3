"""Every form and button of a season, sent again and sent from a second tab."""

import pytest
from django.apps import apps

from tests.access.seasons import FOR_ORGANISERS, FOR_SCORERS
from tests.people import ORGANISER, SCORER, FormReader, fields_of
from tests.seasons.pages import result, seats, url
from tests.seasons.samples import NAMES, a_game, a_pad, a_summer, a_table, member, play
from tournaments.seasons.models import Pause, PlannedGame
from tournaments.seasons.services import seasons, striking, summer_clock, tables, timbes

OTHERS = ["Pau", "Ona", "Jan", "Iu"]


def king(season):
    return a_game(season, {"Anna": 5, "Biel": 0}, kind="King")


def tonight(season):
    return timbes.schedule(season, SCORER).pk


def anna(season):
    return member(season, "Anna").pk


def after(service, season, game):
    service(season, SCORER, game.pk)
    return game.pk


def four_waiting(season):
    timbes.take_attendance(season, SCORER, tonight(season), seats(season, OTHERS).values())
    return tonight(season)


def closed(season):
    king(season)
    seasons.close_season(season, ORGANISER)
    return {}


def swapped(season):
    game = a_table(season)
    play(game, "1 2 3 7q")
    return game.pk, seats(season, NAMES[3::-1])


def planned(season, number):
    a_summer(season, 3)
    return PlannedGame.objects.get(number=number).pk


def started(season):
    a_summer(season)
    summer_clock.start_clock(season, SCORER)
    return {}


def paused(season):
    started(season)
    summer_clock.pause(season, SCORER)
    return Pause.objects.get().pk


# For each address: its argument if it has one, and what is typed.
REQUESTS = {
    "manage": lambda s: ({"date": "2026-01-16", "venue": "El local"},),
    "tonight": lambda s: ({},),
    "night": lambda s: (tonight(s), {"present": anna(s), "guest": "Pau"}),
    "draw": lambda s: (four_waiting(s), {"sizes": "4"}),
    "open-table": lambda s: (tonight(s), seats(s, OTHERS)),
    "paper": lambda s: (tonight(s), seats(s, OTHERS) | {"deals": "13 13 0 0"}),
    "result": lambda s: (tonight(s), result(s, {"Anna": 1, "Biel": 2})),
    "correct-result": lambda s: (king(s).pk, result(s, {"Anna": 1, "Biel": 2})),
    "change-timba": lambda s: (tonight(s), {"date": "2026-01-16"}),
    "cancel-timba": lambda s: (four_waiting(s), {}),
    "reseat": swapped,
    "suspend": lambda s: (a_table(s).pk, {}),
    "abandon": lambda s: (a_table(s).pk, {}),
    "resume": lambda s: (after(tables.suspend, s, a_table(s)), {}),
    "strike-out": lambda s: (king(s).pk, {}),
    "bring-back": lambda s: (after(striking.strike_out, s, king(s)), {}),
    "members": lambda s: ({"names": "Anna\nBiel"},),
    "change-member": lambda s: (anna(s), {"name": "Aina"}),
    "make-scorer": lambda s: (anna(s), {}),
    "merge": lambda s: (member(s, "Ana").pk, {"keep": anna(s)}),
    "erase": lambda s: (anna(s), {}),
    "delete-member": lambda s: (anna(s), {}),
    "unlist": lambda s: ({},),
    "list": lambda s: (seasons.set_listed(s, ORGANISER, False) or {},),
    "settings": lambda s: ({"name": "Hivern", "language": "ca", "time_zone": "Europe/Madrid"},),
    "scoring": lambda s: (
        {f"scale_{n}": scale for n, scale in s.scales.items()}
        | {"ranking": "average", "minimum_games": 2},
    ),
    "kinds": lambda s: ({"name": "Botifarra"},),
    "change-kind": lambda s: (king(s).kind_id, {"name": "Rei"}),
    "close": lambda s: (king(s) and {},),
    "reopen": lambda s: (closed(s),),
    "next": lambda s: ({"name": "Estiu", "slug": "estiu"},),
    "agreement": lambda s: (a_pad(s, "Chinchón").pk, {"setting_limit": 70}),
    "summer": lambda s: (a_summer(s) and {"budget": "10", "last_start": "9:20"},),
    "drop-planned": lambda s: (planned(s, 2), {}),
    "play-earlier": lambda s: (planned(s, 3), {"shown": 3}),
    "start-clock": lambda s: (a_summer(s) and {},),
    "pause": lambda s: (started(s),),
    "go-on": lambda s: (paused(s), {}),
}
# These are sent twice in `tests/scoring`, `test_pad.py` and `test_summer.py`.
ELSEWHERE = {"pad", "record", "change-deal", "renunci", "plan-games", "clock"} | {
    "remove-deal",
    "restore-deal",
    "resolve-dispute",
}
GUIDES = {"guide", "scorer-guide"}  # They show and change nothing of the season.


def stored():
    """Every fact of the season, without its revision and its log."""
    models = [*apps.get_app_config("seasons").get_models(include_auto_created=True)]
    rows = {}
    for model in [*models, apps.get_model("core.Staff"), apps.get_model("scoring.Deal")]:
        columns = [f.attname for f in model._meta.concrete_fields if "revision" not in f.name]
        rows[model] = list(model.objects.order_by("pk").values_list(*columns))
    return rows


def test_no_address_is_left_out():
    names = {*FOR_SCORERS.split(), *FOR_ORGANISERS.split()} - GUIDES
    assert {name for name in names if not name.startswith("old-")} - ELSEWHERE == set(REQUESTS)


@pytest.mark.parametrize("name", REQUESTS)
def test_a_request_takes_effect_once(season, organiser, name):
    *arguments, typed = REQUESTS[name](season)
    path, before = url(name, *arguments), stored()
    sent = typed | {"key": "first tab"}
    answer = organiser.post(path, sent)
    if answer.status_code == 200:
        sent = fields_of(answer)
        answer = organiser.post(path, sent)
    once, logged = stored(), season.audit_entries.count()
    assert (answer.status_code, once != before) == (302, True)

    again = organiser.post(path, sent)
    assert (again.status_code, again.url) == (302, answer.url)
    assert (stored(), season.audit_entries.count()) == (once, logged)

    second_tab = organiser.post(path, typed | {"key": "second tab"})
    assert second_tab.status_code in ((404,) if name == "cancel-timba" else (200, 302))
    assert stored() == once


def test_a_stale_tab_draws_nobody_whom_it_did_not_show(season, phone):
    timba = four_waiting(season)

    def draw_form():
        forms = FormReader(phone.get(url("night", timba)).text).forms
        return next(fields for fields in forms if "sizes" in fields)

    stale = draw_form()
    timbes.take_attendance(season, SCORER, timba, seats(season, NAMES[:4]).values())
    phone.post(url("draw", timba), stale)
    assert not season.sheets.exists()
    phone.post(url("draw", timba), draw_form())
    assert season.sheets.count() == 1
