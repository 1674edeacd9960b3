"""`serve --open`, as the double-click files start it, with a browser that notes its addresses."""

import json
import re
import subprocess
import sys

import httpx
import pytest
from playwright.sync_api import expect

from cccj import network
from tests.conftest import PHONE
from tests.owner.conftest import PASSWORD, USER
from tests.servers import CCCJ, Process, Site, environment, free_port, wait_for
from tournaments.core.components import qr

pytestmark = pytest.mark.servers


class Laptop:
    def __init__(self, folder):
        self.log, self.port = folder / "opened", free_port()
        self.log.touch()
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self.log}"\n')
        browser.chmod(0o700)
        (folder / "data" / "phones.json").write_text(json.dumps({"port": self.port}))
        self.env = environment(folder / "data", BROWSER=str(browser))

    def double_click(self):
        return Process([*CCCJ, "serve", "--open"], env=self.env, stdin=subprocess.PIPE)

    def opened(self, count):
        wait_for(lambda: len(self.log.read_text().split()) >= count)
        return self.log.read_text().split()[count - 1]


@pytest.fixture
def laptop(tmp_path):
    if sys.platform == "win32":
        pytest.skip("The stand-in for a browser is a shell script")
    return Laptop(tmp_path)


def phone():
    """It comes from another address than the one that it asks for, as a phone does."""
    return httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.9"), trust_env=False)


def is_refused(client, address):
    try:
        client.get(f"{address}/healthz")
    except httpx.ConnectError:
        return True
    except httpx.TransportError:  # An open connection was closed under it.
        pass
    return False


def test_two_double_clicks_open_one_site_and_a_taken_port_is_left_for_a_day(laptop):
    taken = network.listen("127.0.0.1", laptop.port)
    with taken, laptop.double_click() as first, laptop.double_click() as second:
        link = laptop.opened(2)
        wait_for(lambda: {first.process.poll(), second.process.poll()} == {0, None})
        assert laptop.opened(1) == link
        assert f":{laptop.port}/" not in link
        assert "owner" in httpx.get(link, trust_env=False, timeout=60).text
        first.kill()
        second.kill()
    with laptop.double_click():
        assert laptop.opened(3).startswith(f"http://127.0.0.1:{laptop.port}/welcome/")


def test_open_to_the_hall_by_the_flag_it_prints_the_phones_address(laptop, wifi):
    with Site(laptop.env, "--host", "0.0.0.0") as site, phone() as client:
        assert f"Phones reach it at http://{wifi}:{site.port}/" in site.output
        assert client.get(f"http://{wifi}:{site.port}/healthz").text == "ok\n"
    assert not laptop.log.read_text()


@pytest.mark.browser
def test_from_a_double_click_to_phones_mail_and_a_restore(
    laptop, chromium, provider, certificate, wifi, tmp_path
):
    laptop.env["SSL_CERT_FILE"] = str(certificate)
    home, hall = (f"http://{host}:{laptop.port}" for host in ("127.0.0.1", wifi))
    with chromium.new_context(viewport=PHONE, locale="en-GB") as context, phone() as referee:
        page = context.new_page()

        def press(name):
            page.locator("main :is(a, button)").get_by_text(name, exact=True).first.click()

        def choose_password(password):
            for box in page.locator("[type=password]").all():
                box.fill(password)
            press("Save and sign in")

        with laptop.double_click():
            page.goto(laptop.opened(1))
            page.get_by_label("Username").fill("inese")
            choose_password("a long phrase")
            assert is_refused(referee, hall)
            press("Let phones in")
            page.get_by_role("button", name="Let phones in").click()
            expect(page.locator("#reach")).to_contain_text("No phone has got through yet.")
            assert qr(hall) in page.request.get(page.url).text()
            assert referee.get(hall).status_code == 200
            expect(page.locator("#reach")).to_contain_text("A phone has got", timeout=30_000)

            press("Set up mail")
            page.get_by_label("Send from this address").fill(USER)
            page.get_by_label("Outgoing mail server").fill("127.0.0.1")
            page.get_by_label(re.compile(r"^\s*Port")).fill(str(provider.port))
            page.get_by_label("Send the test to").fill("inese@example.org")
            for password, answer in [("wrong", "did not accept"), (PASSWORD, "took a test")]:
                page.get_by_label("Password at the mail server").fill(password)
                press("Send a test and save")
                expect(page.locator("main")).to_contain_text(answer)
            assert [letter["To"] for letter in provider.letters] == ["inese@example.org"]
            with page.expect_download() as download:
                press("Download a backup now")
            download.value.save_as(tmp_path / "saved.cccj")

        with laptop.double_click() as window:
            assert laptop.opened(2) == f"{home}/staff/"
            assert referee.get(hall, timeout=60).status_code == 200
            window.process.stdin.write(b"\n")
            window.process.stdin.flush()
            page.goto(laptop.opened(3))
            choose_password("another long phrase")
            press("Site settings")
            press("Restore a backup")
            page.get_by_label("Backup file").set_input_files(tmp_path / "saved.cccj")
            press("Show what would change")
            press("Replace everything with this backup")
            expect(page.locator("main")).to_contain_text("Restored.", timeout=30_000)
            choose_password("a third long phrase")
            press("Site settings")
            expect(page.locator("#mail")).to_contain_text(USER)

            referee.get(hall)
            press("Shut phones out")
            wait_for(lambda: is_refused(referee, hall))
            expect(page.locator("#phones")).to_contain_text("Phones are shut out.")
            assert "Traceback" not in window.output
