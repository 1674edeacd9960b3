"""Every page: no axe violations at WCAG 2.2 AA, and no sideways scrolling on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings

from tests.access import TABLES, sample_urls
from tests.conftest import DESKTOP, PHONE
from tests.knockout.samples import finish_stage, finished_event, play, seated_event, table
from tests.people import ORGANISER, account_client
from tests.registration.samples import add_players, make_event
from tests.transfers.sites import lend
from tournaments.knockout.services import departures, stages
from tournaments.scoring.services import deals

pytestmark = pytest.mark.browser

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# Latvian has the longest words, so it gets the phone.
LOOKS = [(PHONE, "light", "lv"), (DESKTOP, "dark", "ca")]


def faults_of(visit, urls):
    owner = account_client()
    responses = {url: owner.get(url) for url in urls}
    pages = [
        url
        for url, response in responses.items()
        if response.status_code in {200, 404} and response.getvalue().startswith(b"<!DOCTYPE")
    ]
    session = owner.cookies[settings.SESSION_COOKIE_NAME]
    faults = []
    for viewport, scheme, language in LOOKS:
        page = visit("/healthz", viewport, color_scheme=scheme, locale=language)
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": page.url}])
        for url in pages:
            assert page.goto(url).request.redirected_from is None
            faults += [(url, scheme, *fault) for fault in faults_on(page)]
    return faults


def faults_on(page):
    violations = Axe().run(page, options=WCAG).response["violations"]
    faults = [(violation["id"], violation["nodes"][0]["html"]) for violation in violations]
    width = page.evaluate("document.documentElement.scrollWidth")
    return faults + [("too-wide", width)] * (width > page.viewport_size["width"])


def test_the_check_finds_planted_faults(visit):
    page = visit("/")
    page.locator("main").evaluate("main => main.innerHTML += '<input><pre>' + 'x'.repeat(99)")
    assert {name for name, _ in faults_on(page)} == {"label", "too-wide"}


@pytest.mark.parametrize("app", TABLES)
def test_every_page(visit, app):
    _, urls = sample_urls(TABLES[app])
    assert faults_of(visit, urls.values()) == []


def test_a_competition_that_is_run_elsewhere(visit):
    seated_event(8)
    lend(place=f"https://{'cards.' * 9}example.org")
    assert faults_of(visit, ["/competitions/cup/carry/", "/events/cup/", "/staff/"]) == []


def test_an_event_in_each_phase_of_its_day(visit):
    draft = make_event("draft")
    add_players(draft, 9)
    stages.draw(draft, ORGANISER)
    vacancy = seated_event(8, "vacancy")
    finish_stage(vacancy)
    departures.disqualify(vacancy, ORGANISER, table(vacancy).through[0].number, "Cheating")
    final = seated_event(6, "final", announcement="Soup is served")
    state = play(final, table(final), [1])
    deals.enter_deal(final, ORGANISER, state.table.pk, 1, state.playing[:1])
    finished_event(8, "over")
    urls = [
        "/no-such-page/",
        "/events/draft/control/plan/",
        "/events/draft/control/seating/",
        f"/events/final/tables/{state.table.pk}/",
        f"/events/final/tables/{state.table.pk}/sheet/",
        *(
            f"/events/{slug}/{page}"
            for slug in ("vacancy", "final", "over")
            for page in ("?q=player", "control/", "projector/")
        ),
    ]
    assert faults_of(visit, urls) == []
