"""A form that was opened earlier changes only what its user edited."""

from datetime import date, timedelta

import pytest

from tests.people import ORGANISER, account_client, client_as, fields_of
from tests.registration.samples import add_players, make_event
from tests.seasons.samples import DAY, a_season, a_table, member
from tournaments.core.models import Competition
from tournaments.registration.services import events
from tournaments.seasons.services import timbes

pytestmark = pytest.mark.django_db
SETTINGS = "/events/cup/settings/"


@pytest.fixture
def event():
    return make_event(day=date(2031, 3, 1), capacity=48)


@pytest.fixture
def organiser(event):
    return client_as(event, "organiser")


def test_changing_the_places_keeps_a_postponement_made_in_another_tab(event, organiser):
    stale = fields_of(organiser.get(SETTINGS))
    events.postpone(event, ORGANISER, date(2031, 3, 8))
    assert organiser.post(SETTINGS, stale | {"capacity": "60"}).status_code == 302
    event.refresh_from_db()
    assert (event.capacity, event.first_day) == (60, date(2031, 3, 8))
    changed, postponed = event.audit_entries.all()[:2]
    assert changed.differences == ["Places: 48 → 60"]
    assert postponed.differences[0] == "Start: 2031-03-01 14:00 → 2031-03-08 14:00"
    assert "Places: 48 → 60" in organiser.get("/competitions/cup/log/").text


def test_two_changes_to_one_field_are_shown_and_then_the_user_decides(event, organiser):
    stale = fields_of(organiser.get(SETTINGS))
    events.edit(event, ORGANISER, capacity=54, venue="Upe", has_waiting_list=False)
    asked = organiser.post(SETTINGS, stale | {"capacity": "60", "fee": "3,50"})
    assert "changed this meanwhile, to “54”" in asked.text
    event.refresh_from_db()
    assert (event.capacity, str(event.fee)) == (54, "2.00")

    organiser.post(SETTINGS, fields_of(asked))
    event.refresh_from_db()
    stored = event.capacity, str(event.fee), event.venue, event.has_waiting_list
    assert stored == (60, "3.50", "Upe", False)
    assert f"{event.starts_at.astimezone(event.zone):%F %R}" == "2031-03-01 14:00"


def test_the_same_change_from_two_tabs_is_no_conflict(event, organiser):
    stale = fields_of(organiser.get(SETTINGS))
    events.edit(event, ORGANISER, capacity=60)
    assert organiser.post(SETTINGS, stale | {"capacity": "60"}).status_code == 302


def test_a_player_who_adds_a_phone_keeps_the_organisers_correction(event, organiser, client):
    [entry] = add_players(event, ["Janis"])
    path = f"{entry.get_absolute_url()}correct/"
    stale = fields_of(client.get(path))
    organiser.post(path, fields_of(organiser.get(path)) | {"name": "Jānis"})
    client.post(path, stale | {"phone": "20000001"})
    entry.refresh_from_db()
    assert (entry.name, entry.phone) == ("Jānis", "20000001")
    assert event.audit_entries.first().differences == ["Phone: – → …"]


def test_two_scorers_tick_who_came_and_neither_unticks_the_others():
    season = a_season()
    anna, biel, carla = (member(season, name).pk for name in ("Anna", "Biel", "Carla"))
    timba = timbes.schedule(season, ORGANISER, DAY)
    timbes.take_attendance(season, ORGANISER, timba.pk, [anna])
    scorer, path = client_as(season, "scorer"), f"/seasons/club/nights/{timba.pk}/"
    stale = fields_of(scorer.get(path))
    scorer.post(path, fields_of(scorer.get(path)) | {"present": [anna, biel]})
    scorer.post(path, stale | {"present": [carla]})
    assert set(timba.present.values_list("pk", flat=True)) == {biel, carla}


@pytest.mark.parametrize(
    ("page", "first", "second"),
    [
        ("settings/", {"name": "Nova"}, {"last_day": DAY + timedelta(days=9)}),
        ("settings/scoring/", {"scale_4": "9/6/3/0"}, {"best_games": 5}),
        ("settings/games/{kind}/", {"name": "Podrida"}, {"high_wins": ""}),
        ("members/{member}/", {"name": "Aina"}, {"is_guest": "on"}),
        ("nights/{timba}/change/", {"venue": "El local"}, {"date": DAY + timedelta(days=1)}),
        ("tables/{game}/seats/", {"scale": "9/6/3/0"}, {"seat_1": "{spare}"}),
    ],
)
def test_each_form_of_a_season_keeps_what_another_tab_saved(page, first, second):
    season = a_season()
    game = a_table(season)
    ids = {"game": game.pk, "timba": game.timba_id, "kind": season.kinds.get(name="Pocha").pk}
    ids |= {"member": member(season, "Anna").pk, "spare": member(season, "Pau").pk}
    organiser, path = client_as(season, "organiser"), f"/seasons/club/{page}".format(**ids)
    tabs = [fields_of(organiser.get(path)) for _ in range(2)]
    edits = [{k: str(v).format(**ids) for k, v in edit.items()} for edit in (first, second)]
    for tab, edit in zip(tabs, edits, strict=True):
        assert organiser.post(path, tab | edit).status_code == 302
    shown = fields_of(organiser.get(path))
    wanted = edits[0] | edits[1]
    assert {name: shown.get(name, [""])[0] for name in wanted} == wanted


@pytest.mark.parametrize("kind", ["events", "seasons"])
def test_a_new_competition_sent_twice_is_one_and_a_namesake_gets_its_own_address(kind):
    owner, path = account_client(), f"/{kind}/new/"
    typed = {"name": "Lielā balva", "capacity": 60}
    first, second = (fields_of(owner.get(path)) | typed for _ in range(2))
    for fields in (first, first, second):
        assert owner.post(path, fields).status_code == 302
    slugs = Competition.objects.order_by("pk").values_list("slug", flat=True)
    assert list(slugs) == ["liela-balva", "liela-balva-2"]
