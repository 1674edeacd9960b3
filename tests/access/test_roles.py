from copy import deepcopy

import pytest
from django.db import transaction

from tests.access import EVERYONE, TABLES, addresses, sample_urls
from tests.people import account_client, client_as, visitor
from tournaments.core.models import Club, Competition


def sign_in(role, competition):
    match role:
        case "visitor":
            return visitor()
        case "owner" | "account":
            return account_client(role, is_owner=role == "owner")
        case "organiser elsewhere":
            club = Club.objects.create(slug="elsewhere")
            other = Competition.objects.create(
                slug="elsewhere", kind=competition.kind, club=club, time_zone="UTC"
            )
            return client_as(other, "organiser")
    return client_as(competition, role)


def is_admitted(client, url):
    cookies = deepcopy(client.cookies)
    with transaction.atomic():
        response = client.get(url)
        if response.status_code == 405:
            response = client.post(url)
        transaction.set_rollback(True)
    client.cookies = cookies
    assert response.status_code in {200, 204, 302, 403}, url
    return response.status_code != 403 and "/sign-in/?next=" not in response.get("Location", "")


def test_every_address_is_in_the_table():
    listed = {name for table in TABLES.values() for name in table.WHO}
    assert {name for name, _ in addresses()} == listed


@pytest.mark.django_db
@pytest.mark.parametrize("app", TABLES)
def test_each_address_admits_just_its_roles(app):
    competition, urls = sample_urls(TABLES[app])
    clients = {role: sign_in(role, competition) for role in sorted(EVERYONE)}
    admitted = {
        name: {role for role, client in clients.items() if is_admitted(client, url)}
        for name, url in urls.items()
    }
    assert admitted == TABLES[app].WHO
