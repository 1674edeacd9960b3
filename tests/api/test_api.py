import json
import re
from random import Random

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

import games
from tests.knockout.samples import finish_stage, finished_event, play, seated_event, seats, table
from tests.people import ORGANISER
from tests.seasons.samples import a_game, a_played_season, a_season, a_table
from tests.seasons.samples import play as play_cors
from tournaments.core.actions import touch
from tournaments.knockout.services import departures, stages
from tournaments.records.seating import Seating
from tournaments.scoring.models import Deal
from tournaments.seasons.models import Game

pytestmark = pytest.mark.django_db

MANUAL = (settings.PROJECT_DIR.parent / "docs" / "api.md").read_text("utf-8")
NAMES = ["Anna", "Jānis", "Līga", "Pēteris"]


@pytest.fixture
def get(client):
    return lambda path: client.get(f"/api/v1/{path}").json()


def name_the_seats(event, names):
    for entry_id, name in zip(table(event).players, names, strict=False):
        event.entries.filter(pk=entry_id).update(name=name)
    touch(event)


@pytest.fixture
def cup():
    """Two tables of four. At the first, Pēteris has lost both deals."""
    event = seated_event(8)
    name_the_seats(event, NAMES)
    play(event, table(event), [1, 2, 3, 4], [3, 2, 1, 4])
    return event


def test_the_examples_of_the_manual(client, cup):
    a_game(a_season(), {"Anna": 42, "Biel": 104, "Carla": 57, "Dídac": 57})
    examples = re.findall(r"```http\nGET (\S+)\n(.*?)```", MANUAL, re.DOTALL)
    assert len(examples) == 3
    for path, answer in examples:
        assert client.get(path).json() == json.loads(answer)


def test_the_manual_and_the_reference_page_list_every_address(client, get):
    paths = get("openapi.json")["paths"]
    short = {re.sub(r"\{\w+\}", "N", re.sub("{slug}|{club}", "SLUG", path)) for path in paths}
    assert short == {
        f"/api/v1/{p}" for p in re.findall(r"`((?:clubs|events|seasons)[\w/]*)`", MANUAL)
    }
    page = client.get("/api/v1/", follow=True).text
    assert all(f"<code>{path}</code>" in page for path in paths)
    assert "list of integer or null" in page


def test_a_table_gives_its_players_with_provisional_places(get, cup):
    answer = get("events/cup/stages/1/tables/1")
    assert (answer["deals"], answer["is_confirmed"]) == (2, False)
    last = answer["players"][-1]
    assert (last["player"], last["seat"], last["place"], last["losses"]) == ("Pēteris", 4, 4, 2)
    assert [each["fate"] for each in answer["players"]] == ["leading"] * 3 + ["playing"]
    assert get("events/cup/stages/1/tables")["items"][0] == answer


def test_a_finished_event_has_its_stages_and_one_champion(get):
    finished_event(9)
    assert [stage["tables"] for stage in get("events/cup/stages")["items"]] == [[5, 4], [6]]
    ranks = [row["rank"] for row in get("events/cup/standings")]
    assert ranks == [1, 2, 3, 4, 5, 6, 7, 7, 9]
    assert get("events")["items"] == [get("events/cup")]


def test_an_answer_follows_each_change(get, cup):
    assert get("events/cup/stages/1/tables/1")["deals"] == 2
    play(cup, table(cup), [1, 2, 3, 4])
    assert get("events/cup/stages/1/tables/1")["deals"] == 3


def test_a_draft_is_not_shown(client, get):
    event = seated_event(8)
    finish_stage(event)
    stages.draw(event, ORGANISER)
    assert get("events/cup/stages")["count"] == 1
    assert client.get("/api/v1/events/cup/stages/2/tables").status_code == 404


def test_no_answer_holds_contacts_links_or_reasons(client, get, cup):
    cup.entries.update(email="anna@example.org", phone="29123456")
    cheat = cup.entries.get(pk=seats(table(cup), 4)[0])
    departures.disqualify(cup, ORGANISER, cheat.number, "Marked cards")
    values = {"slug": "cup", "stage": 1, "table": 1}
    paths = [path for path in get("openapi.json")["paths"] if "/events" in path]
    answers = [client.get(path.format(**values)) for path in paths]
    assert {answer.status_code for answer in answers} == {200}
    text = "".join(answer.text for answer in answers)
    private = ["example.org", "29123456", "Marked cards", cheat.token, table(cup).table.token]
    assert [each for each in private if each in text] == []
    assert get("events/cup/standings")[-1] == {"rank": None, "player": "Pēteris"}


def test_only_legal_records_of_deals_that_count_are_shown_and_without_notes(get, cup):
    legal = Seating("cukas", NAMES, 4).play(Random(1))
    noted = legal.replace("dealer:", "note: Anna looked nervous\ndealer:")
    illegal = legal + legal.splitlines()[-1]
    assert games.check(noted).record.notes
    play(cup, table(cup), [1, 2, 3, 4])
    for number, text in enumerate((noted, illegal, legal), 1):
        Deal.objects.filter(number=number).update(record=cup.records.create(text=text))
    Deal.objects.filter(number=3).update(state=Deal.State.VOID)
    touch(cup)
    first = get("events/cup/stages/1/tables/1/deals")["items"][0]["record"]
    assert get("events/cup/records")["items"] == [{"id": first, "text": legal}]


def test_a_seasons_games_have_places_and_struck_ones_are_gone(client, get):
    season = a_played_season()
    cors, king, last = get("seasons/club/games")["items"]
    assert [seat["place"] for seat in cors["players"]] == [1, 4, 2, 2]
    assert [seat["place"] for seat in king["players"]] == [3, 1, 2]
    assert get(f"seasons/club/games/{last['id']}") == last
    Game.objects.filter(pk=last["id"]).update(state=Game.State.VOID, struck_from="finished")
    touch(season)
    assert get("seasons/club/games")["count"] == 2
    assert client.get(f"/api/v1/seasons/club/games/{last['id']}").status_code == 404


def test_a_games_deals_are_those_that_stand(get):
    game = a_table(a_season())
    play_cors(game, "13 0q 0 0")
    play_cors(game, "13 0 0q 0", number=1)
    deals = get(f"seasons/club/games/{game.pk}/deals")["items"]
    assert deals == [{"number": 1, "points": [13, 13, 0, 0], "record": None}]


def test_more_games_take_no_more_queries(get):
    a_game(a_season("small"), {"Anna": 1, "Biel": 2, "Carla": 3})
    a_played_season("large")
    counts = []
    for slug in ("small", "large"):
        with CaptureQueriesContext(connection) as queries:
            get(f"seasons/{slug}/games")
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("events/nothing/standings", 404),
        ("events/club/standings", 404),
        (f"seasons/club/games/{10**30}", 404),
        ("seasons?limit=501", 422),
        ("seasons?offset=-1", 422),
        (f"seasons/club/games?offset={10**30}", 422),
    ],
)
def test_a_bad_request_gets_a_json_error_that_other_sites_can_read(client, path, status):
    a_season()
    response = client.get(f"/api/v1/{path}")
    assert (response.status_code, list(response.json())) == (status, ["detail"])
    assert response["Access-Control-Allow-Origin"] == "*"


def test_nothing_can_be_written(client, cup):
    assert client.post("/api/v1/events").status_code == 405
    assert client.delete("/api/v1/events/cup").status_code == 405
