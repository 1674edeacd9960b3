"""No page or paper offers a phone the laptop's own loopback."""

import re

import pytest

from cccj import network
from cccj.phones import Phones
from tests.access import TABLES, sample_urls
from tests.people import account_client, visitor
from tests.registration.samples import make_event
from tournaments.core import addresses
from tournaments.core.components import qr
from tournaments.printing import pdf
from tournaments.printing.models import Pack

pytestmark = pytest.mark.django_db

LAPTOP = {"Host": "127.0.0.1:8000"}


@pytest.fixture(autouse=True)
def _real_phones(settings):
    settings.PHONES_USE_LOOPBACK = False
    yield
    addresses.set_on_network("")


@pytest.mark.parametrize("app", sorted(TABLES.keys() - {"api", "backups"}))
def test_no_page_or_paper_holds_a_link_or_a_code_to_the_loopback(app, monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: False)  # Papers then come as text.
    _, urls = sample_urls(TABLES[app])
    if app == "printing":
        papers = urls["printing:papers"]
        urls |= {name: f"{papers}{name}/" for name in ("poster", "table-tents", "sign-up")}
    owner = account_client()
    pages = {name: owner.get(url, headers=LAPTOP).getvalue() for name, url in urls.items()}
    offer = re.compile(rb'//127\.0\.0\.1|<span class="qr"')
    assert [name for name, page in pages.items() if offer.search(page)] == []


@pytest.mark.parametrize(
    ("host", "is_own"),
    [
        ("localhost", True),
        ("cards.localhost.", True),
        ("127.8.0.1", True),
        ("::1", True),
        ("0.0.0.0", True),
        ("192.168.1.5", False),
        ("localhost.example.org", False),
    ],
)
def test_which_hosts_lead_a_phone_to_itself(host, is_own):
    assert addresses.is_loopback(host) == is_own


def test_a_cached_page_follows_the_laptops_address(monkeypatch):
    projector = f"/events/{make_event().slug}/projector/"
    with network.listen("127.0.0.1", 0) as listener:
        phones = Phones(listener, fixed_host="0.0.0.0")
        for hosts in ([], ["192.168.1.5"], ["10.0.0.7", "172.17.0.1"], []):
            monkeypatch.setattr(network, "local_addresses", hosts.copy)
            phones.follow()
            code = hosts and qr(f"http://{hosts[0]}:{phones.port}/events/cup/")
            assert (code or "let phones in") in visitor().get(projector, headers=LAPTOP).text


def test_a_pack_is_made_anew_for_a_new_address(monkeypatch):
    monkeypatch.setattr(pdf, "is_available", lambda: True)
    monkeypatch.setattr("tournaments.printing.views.SHEETS_IN_A_PART", 0)
    owner, poster = account_client(), f"/competitions/{make_event().slug}/papers/poster/"
    for address in ("", "http://192.168.1.5:8000", "http://192.168.1.5:8000"):
        addresses.set_on_network(address)
        owner.get(poster, headers=LAPTOP)
    assert ["192.168.1.5" in pack.parts[0] for pack in Pack.objects.order_by("pk")] == [False, True]
