"""A player's one link through the day, and the organiser's few tabs."""

import html
import re
from datetime import date
from io import BytesIO

import pytest
from PIL import Image

from tests.knockout.samples import finish_stage, finished_event, open_stage, table
from tests.people import ORGANISER, REFEREE, account_client, client_as, hire, standings, submit
from tests.publicity.samples import dress
from tests.registration.samples import add_players, make_event
from tests.registration.steps import log_of, online
from tournaments.knockout.checklist import checklist
from tournaments.printing import pdf
from tournaments.registration.services import door, ledger

pytestmark = pytest.mark.django_db


def words(client, address):
    main = client.get(address).text.partition("<main")[2].partition("</main")[0]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", main)).split())


def tabs(client, address="/competitions/cup/tabs/"):
    return re.findall(r"<a [^>]*>([^<]+)</a>", client.get(address).text)


def test_the_private_link_follows_the_day(client):
    event = make_event()
    anna = online(event, "Anna")
    link = f"/events/cup/me/{anna.token}/"
    assert re.search("You have a place.*To pay: 2.00 Ls.*Libava", words(client, link))
    ledger.take_fee(event, ORGANISER, anna.pk)
    assert "Paid: 2.00 Ls" in words(client, link)
    door.check_in(event, REFEREE, anna.pk)
    assert "You are checked in" in words(client, link)
    add_players(event, 9)
    open_stage(event)
    seats = {n: list(table(event, n).players) for n in (1, 2)}
    links = {entry.pk: entry.get_absolute_url() for entry in event.entries.all()}
    for number, players in seats.items():
        for seat, pk in enumerate(players, 1):
            assert f"Table {number} Seat {seat}" in words(client, links[pk])
    finish_stage(event)
    assert "You are through" in words(client, links[seats[1][2]])
    assert "Thank you for playing" in words(client, links[seats[1][3]])


def test_private_details_stay_on_the_private_link(client):
    event = make_event()
    anna = online(event, "Anna", email="anna@example.com", phone="20000001")
    juris = online(event, "Juris", email="juris@example.com", phone="20000002")
    secrets = [anna.email, anna.phone, anna.token]
    for address, expected in [
        (anna.get_absolute_url(), secrets),
        (juris.get_absolute_url(), []),
        ("/events/cup/players/1/", []),
        ("/events/cup/?q=anna", []),
    ]:
        page = client.get(address)
        assert page.status_code == 200
        assert [secret for secret in secrets if secret in page.text] == expected
    assert "To pay" not in words(client, "/events/cup/players/1/")


def test_a_final_place_comes_with_a_diploma_and_a_picture(client, monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: False)
    event = finished_event(10)
    first, second = (event.entries.get(name=row["player"]) for row in standings(event)[:2])
    page, public = (
        client.get(second.get_absolute_url()).text,
        f"/events/cup/players/{second.number}/",
    )
    assert "Place 2" in page
    assert f'data-copy="http://testserver{public}"' in page
    diploma = client.get(re.search('href="([^"]+/diploma/)"', page)[1]).text
    assert (diploma.count("sheet diploma"), f" {second.name}\n" in diploma) == (1, True)
    pictures = [
        client.get(re.search('og:image"\\s+content="([^"]+)', client.get(at).text)[1]).content
        for at in (public, first.get_absolute_url())
    ]
    assert pictures[0] != pictures[1]
    assert Image.open(BytesIO(pictures[0])).size == (1200, 630)


def test_no_diploma_is_had_before_there_is_a_place(client):
    online(make_event(), "Anna")
    assert client.get("/events/cup/players/1/diploma/").url == "/events/cup/"


def test_an_organiser_has_five_tabs_and_a_visitor_none(client):
    event = make_event()
    assert tabs(client_as(event, "organiser")) == ["Control", "Players", "Tables", "Page", "More"]
    assert tabs(client_as(event, "referee")) == ["Tables", "Door", "Cash", "Public page"]
    assert tabs(client) == []


def test_the_checklist_ticks_itself():
    event = make_event()
    assert [todo.is_done for todo in checklist(event)] == [False] * 6
    dress(event), online(event, "Anna"), hire(event, "referee"), hire(event, "desk")
    event.refresh_from_db()
    left = [todo.label for todo in checklist(event) if not todo.is_done]
    assert left == ["Give each desk a link"]


def test_an_event_made_in_the_past_says_so():
    typed = {"day": date(2020, 12, 12), "capacity": 60}
    assert "Its start has passed" in submit(account_client(), "/events/new/", **typed).text


def test_the_log_calls_the_final_by_its_name():
    lines = log_of(finished_event(10))
    assert "Published the final." in lines
    assert not [line for line in lines if "tage 2" in line]
