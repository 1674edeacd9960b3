"""An event goes from a site on PostgreSQL to a laptop on SQLite and back, by the buttons alone."""

import re
import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.steps import go, open_table, press, tap
from tests.conftest import DESKTOP, PHONE
from tests.live.phones import Phone
from tests.released.offers import api_answers
from tests.servers import CCCJ, Site, environment, postgres

pytestmark = [pytest.mark.browser, pytest.mark.servers]

ENTRANTS = """
from tests.people import ORGANISER
from tests.publicity.samples import dress
from tests.registration.samples import make_event
from tests.registration.steps import at_desk
event = dress(make_event())
event.staff.create(name="Rihards", role="referee", token="referee")
for number in range(5):
    at_desk(event, f"Player {number + 1}")
"""


class Place:
    def __init__(self, running, chromium, folder, **settings):
        self.env = environment(folder, **settings)
        self.site = running.enter_context(Site(self.env))
        self.running, self.chromium = running, chromium
        self.owner = self.open(self.run("reset_password").strip(), DESKTOP)
        self.owner.get_by_label("Username").fill("olga")
        for box in self.owner.locator("[type=password]").all():
            box.fill("a long walk home")
        press(self.owner, "Save and sign in")
        self.owner.wait_for_url("**/staff/")

    def run(self, *arguments):
        return subprocess.check_output([*CCCJ, *arguments], env=self.env, text=True)

    def open(self, address, viewport=PHONE):
        context = self.chromium.new_context(
            base_url=self.site.url, viewport=viewport, locale="en-GB"
        )
        self.running.callback(context.close)
        page = context.new_page()
        page.goto(address)
        return page

    def download(self, button):
        with self.owner.expect_download() as download:
            press(self.owner, button)
        return download.value.path()

    def pass_on(self, verb):
        self.owner.goto("/competitions/cup/carry/")
        press(self.owner, verb)
        press(self.owner, "Go ahead")
        return self.download("Download the file")

    def bring_in(self, file, from_page):
        self.owner.goto(from_page)
        press(self.owner, "Bring in a file")
        self.owner.get_by_label("The competition's file").set_input_files(file)
        press(self.owner, "Bring it in")
        expect(self.owner.locator("main")).to_contain_text("Brought in")

    def books(self):
        """The API's answers but for their versions, the tills and the log."""
        with Phone(self.site) as phone:
            answers = {path: each for path, each in api_answers(phone).items() if "/cup" in path}
        del answers["events/cup"]["version"]
        for page in ("/events/cup/cash/", "/competitions/cup/log/"):
            self.owner.goto(page)
            answers[page] = self.owner.locator("main > :not(#frozen)").all_inner_texts()
        return answers


def test_online_laptop_online(chromium, tmp_path):
    with ExitStack() as running:
        database = running.enter_context(postgres()).url
        online = Place(running, chromium, tmp_path / "online", DATABASE_URL=database)
        laptop = Place(running, chromium, tmp_path / "laptop")
        online.run("shell", "--command", ENTRANTS)
        laptop.run("simulate", "trial", "--players", "7")
        public = online.open("/events/cup/")

        laptop.bring_in(online.pass_on("Lend it"), "/staff/")
        expect(public.locator("#frozen")).to_contain_text("elsewhere: Pastnieka māja")
        assert laptop.books() == online.books()

        referee = laptop.open("/join/referee/")
        referee.locator("main button").click()
        go(referee, "Door")
        for number in range(1, 6):
            referee.goto(f"/events/cup/door/?q={number}")
            press(referee, re.compile("Check in"))
            referee.wait_for_url("**done=*")
        go(laptop.owner, "Control")
        for step in ("See the plan and draw", "Draw the", "Publish", "Start the final"):
            press(laptop.owner, step)
        expect(laptop.owner.locator("#next")).to_contain_text("Enter each deal's loser")
        players = open_table(referee, "Final")
        tap(referee, players[-1])
        press(referee, f"Out: {players[-1]}")
        expect(referee.locator(".deals li[id]")).to_have_count(1)

        laptop.owner.goto("/competitions/cup/carry/")
        online.bring_in(laptop.download("Download a copy to read"), "/competitions/cup/carry/")
        expect(public.locator("main")).to_contain_text(players[-1])
        expect(public.locator("#frozen")).to_be_visible()

        online.bring_in(laptop.pass_on("Give it back"), "/competitions/cup/carry/")
        expect(public.locator("#frozen")).to_be_hidden()
        expect(referee.locator("#frozen")).to_be_visible()
        expect(referee.locator("#pad button:enabled")).to_have_count(0)
        books = online.books()
        assert books == laptop.books()
        assert books["events/cup/stages/1/tables/1/deals"]["items"][0]["order"][-1] == players[-1]
        assert "10.00" in str(books["/events/cup/cash/"])
