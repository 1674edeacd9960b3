"""Every version must open the data of all the earlier ones, and honour what they offered."""

import gzip
import html
import json
import pkgutil
import subprocess
from contextlib import ExitStack
from enum import EnumType

import psycopg
import pytest
from playwright.sync_api import expect

from tests.released import offers
from tests.servers import CCCJ, Site, environment, postgres, wait_for

FOLDERS = sorted(path.parent for path in offers.RELEASES.glob("*/offers.json.gz"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture(scope="module")
def frozen(folder):
    return json.loads(unpacked(folder / "offers.json.gz"))


@pytest.fixture
def start(folder, tmp_path):
    """Starts today's site on a release's database, or on its backup."""
    with ExitStack() as running:

        def site(engine, source):
            env = environment(tmp_path)
            if engine == "postgresql":
                env["DATABASE_URL"] = running.enter_context(postgres()).url
            if source == "backup":
                subprocess.run([*CCCJ, "restore", folder / "backup.cccj"], env=env, check=True)
            elif engine == "sqlite":
                (tmp_path / "cccj.sqlite3").write_bytes(unpacked(folder / "sqlite.gz"))
            else:
                with psycopg.connect(env["DATABASE_URL"]) as database:
                    database.execute(unpacked(folder / "postgresql.gz"))
            return running.enter_context(Site(env))

        yield site


def unpacked(path):
    return gzip.decompress(path.read_bytes())


def released_part(answer, released):
    """An answer without the keys that have been added since. A version may be any text."""
    if isinstance(answer, dict) and isinstance(released, dict):
        if isinstance(answer.get("version"), str):
            answer = answer | {"version": released["version"]}
        return {key: released_part(answer[key], released[key]) for key in released if key in answer}
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return list(map(released_part, answer, released))
    return answer


def test_every_route_and_flag_is_still_there(frozen):
    today = offers.names()
    assert set(frozen["routes"]) <= set(today["routes"])
    assert set(frozen["flags"]) <= set(today["flags"])


def test_every_name_of_the_library_still_takes_its_arguments(frozen):
    for name, arguments in frozen["games"].items():
        value = pkgutil.resolve_name(name)
        if not isinstance(value, EnumType):  # Its arguments are Python's, and change with it.
            assert offers.arguments(value)[: len(arguments)] == arguments, name


@pytest.mark.servers
@pytest.mark.parametrize("source", ["database", "backup"])
@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_the_data_opens_whole_and_what_phones_held_counts_once(frozen, start, engine, source):
    with offers.signed_in(start(engine, source), frozen["links"]) as phone:
        assert released_part(offers.api_answers(phone), frozen["api"]) == frozen["api"]
        assert [path for path in frozen["pages"] if phone.get(path).status_code != 200] == []
        for slug, sentences in frozen["log"].items():
            page = html.unescape(phone.get(f"/competitions/{slug}/log/").text)
            # The log is worded when it is read, and a draw's seed is now called its draw code.
            today = [each.replace("the seed", "the draw code") for each in sentences[:100]]
            assert [each for each in today if each not in page] == []
        assert offers.send_what_waits(phone, frozen) == frozen["outcomes"]
        afterwards = frozen["api afterwards"]
        assert released_part(offers.api_answers(phone), afterwards) == afterwards


@pytest.mark.servers
@pytest.mark.browser
def test_todays_script_sends_what_the_releases_script_stored(frozen, start, chromium):
    site = start("sqlite", "database")
    with offers.signed_in(site, frozen["links"]) as phone, chromium.new_context() as browser:
        for path, fields in frozen["forms"]:
            phone.submit(path, fields)
        cookies = phone.cookies.items()
        browser.add_cookies([{"name": n, "value": value, "url": site.url} for n, value in cookies])
        page = browser.new_page()
        page.goto(site.url)
        page.evaluate("stored => Object.assign(localStorage, stored)", frozen["storage"])
        for path in ("/events/cup/tables/", "/events/final/tables/", "/seasons/club/manage/"):
            page.goto(site.url + path)
            slug = path.split("/")[2]
            wait_for(lambda s=slug: f":{s}:" not in page.evaluate("`${Object.keys(localStorage)}`"))
            expect(page.locator("#live-status .notice:visible")).to_have_count(0)
        afterwards = frozen["api afterwards"]
        assert released_part(offers.api_answers(phone), afterwards) == afterwards
