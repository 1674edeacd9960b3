"""A hall in Chromium, with several browsers at once on a real server."""

import time
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.conftest import DESKTOP
from tests.knockout.samples import seated_event, seats, table
from tests.people import ORGANISER
from tournaments.core.models import Role
from tournaments.knockout.services import clock

pytestmark = [pytest.mark.browser, pytest.mark.servers]

NAMES = ["Anna", "Baiba", "Cēsars", "Dace", "Edgars", "Frīda", "Gatis", "Ģirts"]


@pytest.fixture
def event(site):
    event = seated_event(NAMES)
    clock.start(event, ORGANISER, 1)
    return event


@pytest.fixture
def spectator(site, visit):
    return lambda path, *viewport: visit(f"/events/cup/{path}", *viewport, base_url=site.url)


@pytest.fixture
def referee(site, event, visit_as):
    def at_first_table(name="Rihards"):
        page = visit_as(event.staff.create(name=name, role=Role.REFEREE), base_url=site.url)
        page.goto(f"/events/cup/tables/{table(event).table.pk}/")
        return page

    return at_first_table


def tap(page, *seat_numbers):
    for seat in seat_numbers:
        page.locator(".taps button").nth(seat - 1).click()


def enter(page, *seat_numbers):
    tap(page, *seat_numbers)
    page.get_by_role("button", name="Save the deal").click()


def stored(event):
    """The first table's deals, as seat numbers."""
    state = table(event)
    return [
        [list(state.players).index(p) + 1 for p in deal.result["order"]] for deal in state.deals
    ]


def test_a_result_reaches_the_projector_a_player_a_search_and_a_referee(event, spectator, referee):
    state = table(event)
    winner = state.players[seats(state, 3)[0]]
    projector, mine = spectator("projector/", DESKTOP), spectator(f"players/{winner.number}/")
    searcher, first, second = spectator(""), referee(), referee("Sanita")
    searcher.get_by_role("searchbox").press_sequentially(winner.name[:3])
    searcher.wait_for_url(lambda url: "q=" in url)
    fetched = []
    for page in (projector, mine):
        page.on("request", lambda request: fetched.append(request.url))

    enter(first, 3, 1, 2)

    expect(projector.locator(".boards > li").first.locator("li").first).to_contain_text(winner.name)
    expect(projector.locator(".boards .cut")).to_have_count(1)
    expect(mine.locator(".hero")).to_contain_text("Through so far")
    expect(second.locator("#deal h2")).to_contain_text("Deal 2")
    expect(searcher.locator("#found")).to_contain_text("Through so far")
    expect(searcher.get_by_role("searchbox")).to_be_focused()
    expect(searcher.get_by_role("searchbox")).to_have_value(winner.name[:3])
    assert [url for url in fetched if "/events/" in url.partition("?")[0]] == []  # By stream.


def test_three_deals_entered_off_line_outlive_a_closed_tab_and_are_stored_once(event, referee):
    page = referee()
    phone = page.context
    phone.set_offline(True)
    for order in [(1, 2, 3), (2, 3, 4), (1, 2, 3)]:
        enter(page, *order)
    expect(page.locator("#deal h2")).to_contain_text("Deal 4")
    expect(page.locator("#live-status summary")).to_contain_text("Not sent yet: 3")
    page.close()
    assert stored(event) == []

    phone.set_offline(False)
    tabs = [phone.new_page(), phone.new_page()]
    for tab, path in zip(tabs, ["/events/cup/", "/events/cup/tables/"], strict=True):
        tab.goto(path, wait_until="commit")
    expect(tabs[0].locator("#board .card").first).to_contain_text("3 deals")
    expect(tabs[1].locator("#live-status summary")).to_be_hidden()
    assert stored(event) == [[1, 2, 3, 4], [2, 3, 4, 1], [1, 2, 3, 4]]
    assert table(event).table.sheet.deals.count() == 3


@pytest.mark.parametrize("minutes_off", [-5, 5])
def test_a_phone_with_a_wrong_clock_shows_the_right_time(event, spectator, minutes_off):
    page = spectator("rules/")
    page.clock.set_system_time(time.time() + 60 * minutes_off)
    event.stages.update(started_at=event.stages.get().started_at - timedelta(minutes=10))
    page.goto("/events/cup/")
    expect(page.locator("#headline time")).to_contain_text("19:")


def test_a_page_says_that_it_is_out_of_date_and_catches_up_by_itself(site, event, spectator):
    page = spectator("")
    site.kill()
    clock.pause(event, ORGANISER, 1)
    expect(page.get_by_text("out of date")).to_be_visible()
    site.start()
    expect(page.locator("#headline")).to_contain_text("paused")
    expect(page.get_by_text("out of date")).to_be_hidden()
