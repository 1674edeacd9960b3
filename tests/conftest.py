"""Fixtures that tests of every app use."""

import gc
import os
import shutil
import threading

import httpx
import pytest
from django.core.cache import cache
from django.utils import timezone, translation
from hypothesis import settings

from tests.servers import Postbox, missing
from tournaments.core import cache as kept

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
# A name for the loopback that browsers do not count as secure, and a test's own certificate for it.
HALL_NAME = [
    "--host-resolver-rules=MAP hall.test 127.0.0.1",
    "--no-proxy-server",
    "--ignore-certificate-errors",
]


def pytest_collection_finish():
    """Or the collector would walk all the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _clean_slate():
    cache.clear()
    kept.clear()
    with translation.override("en"), timezone.override(None):
        yield


@pytest.fixture
def client(client):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = "en"
    return client


@pytest.fixture
def postbox(settings):
    box = Postbox()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", box.port
    box.start()
    yield box
    box.stop()


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None) or missing("Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=HALL_NAME)
        yield browser
        browser.close()


def finish_requests(live_server):
    """A request that outlives its page would deadlock with the emptying of the database."""
    # Connections are accepted in order, so each earlier one has its thread after this answer.
    httpx.get(f"{live_server.url}/static/cccj.css", trust_env=False, timeout=30)
    for thread in threading.enumerate():
        if thread.name.endswith("(process_request_thread)"):
            thread.join(30)


@pytest.fixture
def visit(chromium, live_server):
    """Opens a path in a browser of its own, and fails the test on any script error."""
    contexts, errors = [], []

    def open_page(path, viewport=PHONE, **options):
        options = {"base_url": live_server.url, "locale": "en-GB", **options}
        context = chromium.new_context(viewport=viewport, **options)
        context.set_default_timeout(15_000)
        context.on("weberror", lambda problem: errors.append(problem.error))
        contexts.append(context)
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    finish_requests(live_server)
    assert not errors


@pytest.fixture
def visit_as(visit):
    """Opens a browser and signs it in with a staff link."""

    def open_page(staff, viewport=PHONE, **options):
        page = visit(staff.get_absolute_url(), viewport, **options)
        page.locator("main button").click()
        page.wait_for_url(lambda url: "/join/" not in url)
        return page

    return open_page
