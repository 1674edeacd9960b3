"""When htmx is fetched, and the lists that it searches, sorts and pages."""

import gzip
import re

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.access import EVERYONE, TABLES, sample_urls
from tests.browser.test_accessibility import faults_on
from tests.knockout.samples import seated_event
from tests.people import ORGANISER, hire
from tests.registration.samples import add_players, make_event
from tests.registration.steps import at_desk, url
from tests.seasons.samples import a_game, a_season, member
from tournaments.registration.services.ledger import take_fee

pytestmark = pytest.mark.browser

HTMX = re.compile(r"/htmx[^/]*\.js")
ASSETS = """[...document.querySelectorAll("script[src], [rel=stylesheet]")]
    .map((each) => each.src || each.href)"""


def wait_for_htmx(page):
    """Also marks the document, so that `is_same_document` can tell a swap from a load."""
    page.wait_for_function("() => window.htmx")
    page.evaluate("window.marked = true")


def is_same_document(page):
    return page.evaluate("'marked' in window")


@pytest.fixture
def club(transactional_db):
    season = a_season()
    for number in range(1, 61):
        member(season, f"Soci {number:02}")
    a_game(season, {"Soci 59": 1, "Soci 60": 2, "Čaks": 3})
    return season


def members_page(visit_as, season, **options):
    page = visit_as(hire(season, "organiser"), **options)
    page.goto(reverse("seasons:members", args=[season.slug]))
    return page, page.locator("#members tbody strong")


@pytest.mark.parametrize("app", ["knockout", "records", "registration", "seasons"])
def test_a_public_page_has_under_20_kb_of_script_and_style(visit, app):
    _, urls = sample_urls(TABLES[app])
    page = visit("/")
    for name, address in urls.items():
        is_for_all = TABLES[app].WHO[name] == EVERYONE and name != "knockout:table-pass"
        if is_for_all and page.request.get(address).status != 405:
            assert page.goto(address).ok
            assets = page.evaluate(ASSETS)
            assert not any(map(HTMX.search, assets)), name
            size = sum(len(gzip.compress(page.request.get(each).body(), 6)) for each in assets)
            assert size < 20_000, name


def test_what_is_typed_before_htmx_arrives_is_searched(visit):
    page = visit(seated_event(["Anna", "Jānis", "Līga", "Juris"]).get_absolute_url())
    held = []
    page.route(HTMX, lambda route: held.append(route))
    with page.expect_request(HTMX):
        page.get_by_role("searchbox").focus()
    page.keyboard.type("lig")
    page.get_by_role("searchbox").blur()
    (request,) = held
    request.continue_()
    expect(page.locator("#found a")).to_have_text(["Līga"])
    expect(page).to_have_url(re.compile(r"\?q=lig$"))


def test_enter_searches_when_htmx_does_not_come(visit):
    page = visit(seated_event(["Anna", "Jānis", "Līga", "Juris"]).get_absolute_url())
    page.route(HTMX, lambda route: route.abort())
    page.get_by_role("searchbox").fill("lig")
    page.keyboard.press("Enter")
    expect(page.locator("#found a")).to_have_text(["Līga"])


def test_a_live_update_that_brings_htmx_markup_fetches_htmx(visit_as):
    event = make_event()
    page = visit_as(hire(event, "organiser"))
    page.goto(reverse("knockout:plan", args=[event.slug]))
    assert not page.locator("script[src*=htmx]").count()
    add_players(event, 24)
    wait_for_htmx(page)
    page.get_by_label("Tables in this stage").select_option("6")
    expect(page.locator("[type=hidden][name=tables]")).to_have_value("6")
    expect(page).to_have_url(re.compile(r"\?tables=6$"))
    assert is_same_document(page)


def test_a_table_is_paged_sorted_and_searched_in_place_and_back_works(visit_as, club):
    page, names = members_page(visit_as, club)
    wait_for_htmx(page)
    expect(names).to_have_count(50)
    page.get_by_role("link", name="Next").click()
    expect(names.first).to_have_text("Soci 50")
    page.get_by_role("link", name="Games").press("Enter")
    expect(page).to_have_url(re.compile(r"\?sort=-games$"))
    expect(names.nth(1)).to_have_text("Soci 59")
    expect(page.get_by_role("link", name="Games")).to_be_focused()
    page.get_by_role("searchbox").fill("soci 5")
    expect(names).to_have_count(15)
    expect(names.first).to_have_text("Soci 59")
    assert is_same_document(page)
    assert faults_on(page) == []
    page.reload()
    expect(names).to_have_count(15)
    expect(names.first).to_have_text("Soci 59")
    page.evaluate("history.back()")
    expect(names.first).to_have_text("Soci 50")
    expect(page.get_by_role("searchbox")).to_be_empty()
    page.evaluate("history.back()")
    expect(names.first).to_have_text("Čaks")


def test_a_table_works_without_scripts(visit_as, club):
    page, names = members_page(visit_as, club, java_script_enabled=False)
    page.get_by_role("link", name="Next").click()
    expect(names.first).to_have_text("Soci 50")
    page.get_by_role("link", name="Games").click()
    page.get_by_role("searchbox").fill("soci 5")
    page.keyboard.press("Enter")
    expect(names).to_have_count(15)
    expect(names.first).to_have_text("Soci 59")


def test_paging_after_the_sign_in_has_ended_leads_to_the_sign_in_page(visit_as, club):
    page, _ = members_page(visit_as, club)
    wait_for_htmx(page)
    page.context.clear_cookies()
    page.get_by_role("link", name="Next").click()
    expect(page.get_by_label("Password")).to_be_visible()


def test_the_ledger_keeps_its_page_and_its_search_through_live_updates(visit_as):
    event = make_event()
    for entry in add_players(event, 51):
        take_fee(event, ORGANISER, entry.pk, event.desks.first().pk)
    page = visit_as(hire(event, "organiser"))
    page.goto(url("cash"))
    lines = page.locator("#ledger li")
    wait_for_htmx(page)
    page.get_by_role("link", name="Next").click()
    expect(lines).to_have_count(1)
    at_desk(event, "Līga Kalniņa")
    expect(lines).to_have_count(2)
    page.get_by_role("searchbox").fill("kalnina")
    expect(lines).to_have_count(1)
    at_desk(event, "Anna Kalniņa")
    expect(lines).to_have_count(2)
    page.get_by_role("searchbox").fill("52")
    expect(lines).to_have_text([re.compile("Līga Kalniņa")])
    assert is_same_document(page)
