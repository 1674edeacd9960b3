"""`python -m tests.released.freeze` keeps what this version offers, for every later one to honour.

Run it once for each release, and never change the folder of an earlier one.
"""

# ruff: noqa: E402  The models need Django set up first.

import gzip
import json
import os
import re
import shutil
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from random import Random

import django

os.environ.pop("DATABASE_URL", None)
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings
from django.core.management import call_command
from playwright.sync_api import sync_playwright

from cccj import database
from tests.knockout.samples import finished_event, play, seated_event, seating_of, seats, table
from tests.people import ORGANISER, REFEREE, SCORER, hire
from tests.released import offers
from tests.seasons import samples as club
from tests.servers import CCCJ, ROOT, Site, environment, postgres
from tournaments.knockout.services import clock, departures
from tournaments.scoring.services import deals
from tournaments.seasons.services import renuncis, seasons


def fill():
    """Returns the competitions, and the pads at which phones go off line."""
    done = finished_event(11, "finished", with_records=True)
    final = seated_event(5, "final")
    play(final, table(final), [2])

    cup = seated_event(15, "cup")
    clock.start(cup, ORGANISER, 1)
    first = play(cup, table(cup, 1), [1, 2, 3, 4, 5], [2, 1, 3, 5, 4], [5, 4, 3, 2, 1])
    deals.remove_deal(cup, REFEREE, first.table.pk, first.deals[2].pk)
    deals.enter_deal(cup, REFEREE, first.table.pk, 2, seats(first, 3, 2, 1, 4, 5))
    second = table(cup, 2)
    text = seating_of(second, 1).play(Random(1))
    deals.enter_record(cup, REFEREE, second.table.pk, 1, text)
    departures.disqualify(cup, ORGANISER, table(cup, 3).lines[0].entry.number, "Marked cards")

    closed = club.a_played_season("closed")
    club.play(club.a_table(closed), *["13q 0 0 0"] * 4)
    seasons.close_season(closed, ORGANISER)

    season = club.a_season("club")
    game = club.a_table(season, 5)
    club.play(game, "- 5 0 8q 0", "1 - 2q 10 0")
    club.play(game, "1 - 2 10q 0", number=2)
    deals.enter_record(season, SCORER, game.pk, 3, seating_of(game, 3).play(Random(1)))
    payers = game.seats.values_list("pk", flat=True)
    for payer in payers[:2]:
        renuncis.call_renunci(season, SCORER, game.pk, 4, payer)
    pads = {
        "referee": f"/events/cup/tables/{second.table.pk}/",
        "table": table(cup, 3).table.pass_url(),
        "final": f"/events/final/tables/{table(final).table.pk}/",
        "cors": f"/seasons/club/tables/{game.pk}/",
    }
    return [done, final, cup, closed, season], pads


def queue_off_line(site, links, pads):
    """What Chromium stores when results are tapped in with no network."""

    def cukas(page, *orders):
        for order in orders:
            for seat in order:
                page.locator(".taps button").nth(seat - 1).click()
            page.locator("#save").click()

    def cors(page):
        page.locator("#renunci summary").click()
        page.locator("#renunci [name=seat]:visible").nth(2).check()
        page.locator("#renunci button").click()
        for hearts in ("3", "9"):
            page.wait_for_timeout(200)
            for box, count in zip(
                page.locator(".takings [type=number]:enabled").all(),
                [hearts, "1", "0"],
                strict=False,
            ):
                box.fill(count)
            page.locator("[name=queen]:enabled").nth(2).check()
            page.locator("#entry .primary").click()

    taps = {
        "referee": lambda page: cukas(page, [1, 2, 3, 4], [4, 3, 2, 1]),
        "table": lambda page: cukas(page, [1, 2, 3], [2, 3, 4]),
        "final": lambda page: page.locator(".taps button").first.click(),
        "cors": cors,
    }
    stored = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, path in pads.items():
            page = browser.new_page(base_url=site.url, locale="en")
            for link in links:
                page.goto(link)
                page.locator("main button").click()
                page.wait_for_url(lambda url: "/join/" not in url)
            page.goto(path)
            page.context.set_offline(True)
            taps[name](page)
            stored |= page.evaluate("({...localStorage})")
    return {name: item.replace(site.url, "") for name, item in stored.items()}


def open_forms(phone, pads):
    """Buttons of pages that stay open through an upgrade: they settle the open disputes."""
    pages = phone.get("/events/cup/control/").text + phone.get(pads["cors"]).text
    second = r'<form method="post" action="([^"]+)"((?:(?!</form>).)*?)Use the second'
    return [
        [path, dict(re.findall(r'name="(?!csrf)([^"]+)"\s+value="([^"]*)"', fields))]
        for path, fields in re.findall(second, pages, re.DOTALL)
    ]


def keep_data(folder):
    call_command("backup", folder / "backup.cccj")
    copy = settings.DATA_DIR / "copy.sqlite3"
    with closing(sqlite3.connect(settings.DATABASES["default"]["NAME"])) as source:
        source.execute("VACUUM INTO ?", [str(copy)])
    (folder / "sqlite.gz").write_bytes(gzip.compress(copy.read_bytes()))
    with postgres() as server:
        env = environment(settings.DATA_DIR, DATABASE_URL=server.url)
        subprocess.run([*CCCJ, "restore", folder / "backup.cccj"], env=env, check=True)
        sql = subprocess.check_output(["pg_dump", "--inserts", "--no-owner", server.url], text=True)
    sql = re.sub(r"(?m)^\\.*\n", "", sql)  # Commands that only psql knows.
    (folder / "postgresql.gz").write_bytes(gzip.compress(sql.encode()))


def freeze():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = offers.RELEASES / version
    folder.mkdir()
    database.prepare()
    competitions, pads = fill()
    links = [hire(each, "organiser").get_absolute_url() for each in competitions]
    frozen = {"links": links, **offers.names()}
    with Site(environment(settings.DATA_DIR)) as site, offers.signed_in(site, links) as phone:
        frozen["storage"] = queue_off_line(site, links, pads)
        items = offers.queued(frozen["storage"])
        # The first of each queue has arrived, but its answer has not.
        for item in {item["queue"]: item for item in reversed(items)}.values():
            assert offers.send(phone, item) == "saved"
        frozen["forms"] = open_forms(phone, pads)
        frozen["pages"] = offers.crawl(phone, [each.slug for each in competitions])
        frozen["log"] = {each.slug: [*map(str, each.audit_entries.all())] for each in competitions}
        frozen["api"] = offers.api_answers(phone)
        keep_data(folder)
        frozen["outcomes"] = offers.send_what_waits(phone, frozen)
        frozen["api afterwards"] = offers.api_answers(phone)
    text = json.dumps(frozen, ensure_ascii=False, indent=1)
    (folder / "offers.json.gz").write_bytes(gzip.compress(text.encode()))


if __name__ == "__main__":
    freeze()
