import asyncio
import socket
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from cccj import network
from cccj.owner import readiness
from cccj.phones import Phones
from cccj.server import accept_all
from tests.people import account_client
from tournaments.core import addresses, disk

pytestmark = pytest.mark.django_db

WIFI, CABLE = "127.0.0.2", "127.0.0.3"


@pytest.fixture
def adapters(monkeypatch):
    hosts = [WIFI, CABLE]
    monkeypatch.setattr(network, "local_addresses", hosts.copy)
    return hosts


@pytest.fixture
def start(adapters, monkeypatch):
    """Starts the phones' side of a site, with stand-ins for its sockets on the network."""
    with network.listen("127.0.0.1", 0) as listener:
        monkeypatch.setattr(network, "listen", lambda host, port: (host, port))

        def start(fixed_host=None):
            monkeypatch.setattr(Phones, "running", Phones(listener, fixed_host))
            Phones.running.follow()
            return Phones.running

        yield start
    addresses.set_on_network("")


def press(owner, name, server="127.0.0.1", **fields):
    return owner.post(f"/site/phones/{name}/", fields, follow=True, SERVER_NAME=server).text


def test_the_chosen_address_is_remembered_and_a_move_is_pointed_out(start, adapters):
    owner, port = account_client(), start().port
    press(owner, "in")
    assert addresses.site() == f"http://{WIFI}:{port}"
    press(owner, "in", host=CABLE)
    assert start().address == f"http://{CABLE}:{port}"

    adapters.remove(CABLE)
    Phones.running.follow()
    assert addresses.site() == f"http://{WIFI}:{port}"
    assert f"The address was http://{CABLE}:{port}." in owner.get("/site/").text
    assert "no longer has that address" in press(owner, "in", host=CABLE)
    assert "The address was" not in press(owner, "in", host=WIFI)


def test_a_second_tap_changes_nothing(start):
    owner, phones = account_client(), start()
    for name, listeners in [("in", 3), ("in", 3), ("out", 1), ("out", 1)]:
        press(owner, name)
        assert len(phones.listeners) == listeners
    assert not start().is_open


def test_an_owner_on_a_phone_cannot_shut_themselves_out(start):
    owner, phones = account_client(), start()
    press(owner, "in")
    assert "Do it on the laptop" in press(owner, "out", server="192.168.1.5")
    assert phones.is_open


@pytest.mark.parametrize(("host", "is_open"), [("127.0.0.1", False), ("0.0.0.0", True)])
def test_the_host_flag_wins_and_shows_as_fixed(start, host, is_open):
    owner, phones = account_client(), start(host)
    for name in ("in", "out"):
        assert f"Fixed by --host {host}." in press(owner, name)
        assert (phones.is_open, len(phones.listeners)) == (is_open, 1)


def test_the_environments_address_wins(start, settings):
    settings.SITE_URL = "http://hall.test:8000"
    start()
    page = press(account_client(), "in", host=CABLE)
    assert "Fixed by CCCJ_SITE_URL." in page
    assert CABLE not in page
    assert addresses.site() == "http://hall.test:8000"


def test_a_hosted_site_shows_nothing_of_laptops(start, settings):
    settings.IS_HOSTED, settings.SITE_URL = True, "https://cards.example.org"
    owner, phones = account_client(), start()
    assert "Phones" not in press(owner, "in")
    assert not phones.is_open
    assert list(verdicts()) == ["Address", "Disk", "Backups", "PDF"]


def verdicts():
    return {check.title: check.is_ready for check in readiness.checks("linux")}


def test_the_check_follows_what_the_owner_does(start, monkeypatch):
    owner, phones = account_client(), start()
    names = ["Address", "Firewall and Wi-Fi", "Backups"]

    def passed():
        return [name for name in names if verdicts()[name]]

    assert passed() == []
    press(owner, "in")
    phones.note_visit(WIFI, WIFI)  # The laptop's own browser.
    phones.note_visit(CABLE, "127.0.0.9")  # Not at the address that the codes carry.
    assert passed() == names[:1]
    phones.note_visit(WIFI, "127.0.0.9")
    owner.get("/backups/now")
    assert passed() == names
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert passed() == names[:2]
    monkeypatch.setattr(disk, "state", lambda: disk.Disk(100 * disk.MB, False))
    assert (verdicts()["Disk"], verdicts()["Sleep"]) == (False, None)


def test_a_failed_accept_does_not_end_the_listening():
    class Listener(socket.socket):
        errors = [OSError(64, "The specified network name is no longer available")]

        def accept(self):
            if self.errors:
                raise self.errors.pop()
            return super().accept()

    async def connect():
        listener, welcomed = Listener(), asyncio.Queue()
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        task = asyncio.create_task(accept_all(listener, welcomed.put_nowait))
        with socket.create_connection(listener.getsockname()) as phone:
            with await asyncio.wait_for(welcomed.get(), 30) as connection:
                assert connection.getpeername() == phone.getsockname()
            task.cancel()

    asyncio.run(connect())
    assert not Listener.errors
