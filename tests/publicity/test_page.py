"""The public page, and what is shared from it."""

import html
import re
from datetime import date, timedelta
from io import BytesIO

import pytest
import time_machine
from PIL import Image

from tests.knockout.samples import finished_event
from tests.people import ORGANISER, fields_of, standings, submit
from tests.publicity.samples import dress
from tests.registration.steps import online
from tournaments.publicity import services
from tournaments.registration.services import events

pytestmark = pytest.mark.django_db

PAGE, TEXTS = "/events/cup/", "/events/cup/page/texts/"


def words(client, address=PAGE, language="en"):
    body = client.get(address, headers={"Accept-Language": language}).text.partition("<body")[2]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


def open_graph(client):
    found = re.findall(r'property="og:(\w+)"\s+content="([^"]*)"', client.get(PAGE).text)
    return {name: html.unescape(content) for name, content in found}


def calendar(client):
    lines = client.get("/events/cup/calendar.ics").text.replace("\r\n ", "").splitlines()
    return dict(line.split(":", 1) for line in lines)


def test_a_bare_page_explains_the_game_the_day_the_places_and_the_fee(event, client):
    online(event, "Anna")
    text = words(client)
    for fact in ("Durak", "13:45", "30 min", "98 / 99", "2.00 Ls", "12/12/2031 23:59", "Libava"):
        assert fact in text
    assert not re.search("cccj|None|Prizes|Sponsors|Contact|Map", text)


def test_a_reader_gets_their_language_or_else_the_events(event, client):
    dress(event)
    english, catalan = words(client), words(client, language="ca")
    assert ("The biggest" in english, "Gada lielākais" in english) == (True, False)
    assert "Gada lielākais" in catalan
    for fact in ("cūkas šķiņķis", "Brīvzemnieka iela 53", "inese@example.com"):
        assert fact in english
    assert "openstreetmap.org/search?query=Br%C4%ABvzemnieka" in client.get(PAGE).text


def test_text_stays_text_and_only_web_addresses_become_links(event, organiser, client):
    typed = '<img src=x onerror="x"> javascript:alert(1) https://example.com/a"b'
    submit(organiser, TEXTS, description_lv=typed, prizes_lv=typed)
    page = client.get(PAGE).text
    assert not re.search('<img src=x|href="javascript|/a"b', page)
    assert page.count('href="https://example.com/a') == 2
    assert open_graph(client)["description"].endswith(typed)


@pytest.mark.parametrize(
    "wrong",
    [
        {"map_link": "javascript:alert(1)"},
        {"map_link": "ftp://example.com/"},
        {"contact_email": "inese"},
        {"description_ca": "x" * 4001},
    ],
)
def test_a_wrong_field_is_marked_and_the_rest_is_kept(event, organiser, wrong):
    page = submit(organiser, TEXTS, prizes_en="A ham", **wrong)
    assert page.context["form"].errors.keys() == wrong.keys()
    assert (fields_of(page)["prizes_en"], event.texts.count()) == (["A ham"], 0)


def test_two_tabs_keep_each_others_texts_and_ask_about_the_same_one(event, organiser):
    services.write(event, ORGANISER, {("prizes", "en"): "A ham\nA beer"}, {})
    tabs = [fields_of(organiser.get(TEXTS)) for _ in range(3)]
    organiser.post(TEXTS, tabs[0] | {"description_lv": "Pirmais", "prizes_en": "A pig\r\nA cow"})
    organiser.post(TEXTS, tabs[1] | {"description_ca": "Segon"})
    assert "Pirmais" in organiser.post(TEXTS, tabs[2] | {"description_lv": "Trešais"}).text
    assert {text.body for text in event.texts.all()} == {"Pirmais", "A pig\nA cow", "Segon"}


def test_a_chat_gets_a_title_the_facts_and_a_picture_that_follows_a_move(event, client):
    before = open_graph(client)
    assert (before["title"], before["url"]) == ("Cūku turnīrs 2031", f"http://testserver{PAGE}")
    assert before["description"].startswith("13 December 2031, 14:00 · Pastnieka māja.")
    pictures = [client.get(before["image"]).content]
    for change in (
        lambda: events.postpone(event, ORGANISER, date(2032, 1, 3)),
        lambda: dress(event),
    ):
        change()
        assert open_graph(client)["image"] != before["image"]
        pictures.append(client.get(open_graph(client)["image"]).content)
    assert len(set(pictures)) == 3
    assert {Image.open(BytesIO(each)).size for each in pictures} == {(1200, 630)}


def test_the_calendar_file_has_the_facts_and_replaces_itself_after_a_change(event, client):
    events.edit(event, ORGANISER, name="Cūkas; 1,2", address="Iela 1")
    first = calendar(client)
    assert (first["SUMMARY"], first["LOCATION"]) == (r"Cūkas\; 1\,2", r"Pastnieka māja\, Iela 1")
    assert (first["DTSTART"], first["STATUS"]) == ("20311213T120000Z", "CONFIRMED")
    with time_machine.travel(timedelta(minutes=1)):
        events.postpone(event, ORGANISER, date(2032, 6, 5))
        events.call_off(event, ORGANISER)
    later = calendar(client)
    assert (later["DTSTART"], later["STATUS"]) == ("20320605T110000Z", "CANCELLED")
    assert (later["UID"], int(later["SEQUENCE"]) > int(first["SEQUENCE"])) == (first["UID"], True)


def test_afterwards_the_page_is_the_results_with_a_report_in_each_language(client):
    event = finished_event(10)
    first, second, third = (row["player"] for row in standings(event)[:3])
    text = words(client)
    assert f"The winner is {first}. Second place: {second}. Third place: {third}." in text
    assert ("Players: 10. Stages: 2." in text, "Places left" in text) == (True, False)
    assert open_graph(client)["description"].startswith(f"Champion: {first} ·")
    reports = dict(client.get("/events/cup/report/").context["reports"])
    assert reports.keys() == {"en", "lv", "ca"}
    assert len({report.partition("\n")[0] for report in reports.values()}) == 3
    assert all(third in report for report in reports.values())
