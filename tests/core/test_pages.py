import pytest
from django.db import OperationalError, connection
from django.test import Client
from django.urls import reverse

from tests.knockout.samples import finished_event, seated_event
from tests.people import client_as, hire, visitor
from tests.registration.samples import make_event

pytestmark = pytest.mark.django_db


def test_the_home_page_lists_running_coming_and_past(client):
    finished_event(2, "old", name="Old cup")
    make_event("next", name="Next cup")
    seated_event(2, "now", name="This cup")
    page = client.get("/").text
    assert page.index("This cup") < page.index("Next cup") < page.index("Old cup")


def test_health_follows_the_database(client):
    def broken(*_):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(broken):
        assert client.get("/healthz").status_code == 503


def test_a_staff_link_signs_in_by_post_only_and_until_it_is_revoked():
    event = make_event()
    referee, phone = hire(event, "referee"), visitor()
    tables = reverse("knockout:tables", args=["cup"])
    phone.get(referee.get_absolute_url())
    assert phone.get(tables).status_code == 302
    assert phone.post(referee.get_absolute_url()).url == tables
    assert phone.get(tables).status_code == 200
    revoke = reverse("core:revoke", args=["cup", referee.pk])
    after = client_as(event, "organiser").post(revoke, follow=True)
    assert f"This link no longer works: {referee.name}." in after.text
    assert phone.get(tables).status_code == 302
    assert phone.post(referee.get_absolute_url()).status_code == 404


def test_a_form_sent_twice_acts_once_but_a_changed_one_is_no_retry():
    event = make_event()
    organiser, upe = client_as(event, "organiser"), event.desks.get(name="Upe")
    for name in ("Laura", "Laura", "Māra"):
        data = {"key": "same", "name": name, "post": f"desk-{upe.pk}"}
        organiser.post(reverse("core:staff", args=["cup"]), data)
    assert [person.name for person in event.staff.filter(desk=upe)] == ["Laura", "Māra"]


def test_the_log_says_who_did_what_and_can_be_searched():
    event = seated_event(8)
    page = client_as(event, "organiser").get(reverse("core:log", args=["cup"]), {"q": "olga publ"})
    assert "Published stage 1." in page.text
    assert "Drew stage" not in page.text


@pytest.mark.parametrize(
    ("choice", "browser", "language"),
    [("ca", "en", "ca"), ("", "de,en-US;q=0.8", "en"), ("", "de", "lv"), ("", "", "lv")],
)
def test_the_choice_wins_then_the_browser_then_the_competition(choice, browser, language):
    event, client = make_event(), Client(headers={"Accept-Language": browser})
    if choice:
        client.get(reverse("core:language", args=[choice]))
    assert f'<html lang="{language}">' in client.get(event.get_absolute_url()).text


def test_leading_back_never_leaves_the_site(client):
    url = reverse("core:language", args=["lv"])
    assert client.get(url, {"next": "/events/cup/?q=a"}).url == "/events/cup/?q=a"
    assert client.get(url, {"next": "//example.com/"}).url == reverse("core:mine")
