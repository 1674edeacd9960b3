"""A button's address is never a dead end."""

import pytest

from tests.people import account_client, fields_of, hire, visitor
from tests.registration.samples import make_event
from tournaments.core.models import User

pytestmark = pytest.mark.django_db
STAFF = "http://testserver/competitions/cup/staff/"


@pytest.mark.parametrize(
    "path", ["/sign-out/", "/accounts/1/reopen/", "/events/cup/settings/reopen/"]
)
def test_opening_a_buttons_address_gives_a_page_with_a_way_back(path):
    make_event()
    owner = account_client()
    page = owner.get(path, headers={"Referer": STAFF})
    assert page.status_code == 405
    assert "POST" in page["Allow"]
    assert "Nothing was done" in page.text
    assert f'href="{STAFF}"' in page.text
    assert 'primary" href="/staff/"' in owner.get(path, headers={"Referer": "/sign-in/"}).text


@pytest.mark.parametrize(
    "path", ["/competitions/cup/staff/{}/revoke/", "/accounts/1/close/", "/events/new/"]
)
def test_a_press_after_the_sign_in_has_ended_leads_back_to_its_page_and_says_so(path):
    referee = hire(make_event(), "referee")
    User.objects.create_user("olga", password="a long phrase", is_owner=True)
    browser = visitor()
    address = browser.post(path.format(referee.pk), headers={"Referer": STAFF}).url
    sign_in = browser.get(address)
    assert "nothing was done" in sign_in.text
    typed = fields_of(sign_in) | {"username": "olga", "password": "a long phrase"}
    page = browser.post(address, typed, follow=True)
    assert page.redirect_chain == [(STAFF, 302)]
    assert "nothing was done" in page.text
    assert referee.name in page.text


def test_a_page_opened_when_signed_out_is_led_to_with_no_warning(client):
    make_event()
    answer = client.get("/competitions/cup/log/", follow=True)
    assert fields_of(answer)["next"] == ["/competitions/cup/log/"]
    assert "nothing was done" not in answer.text
