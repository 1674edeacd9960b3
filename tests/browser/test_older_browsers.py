"""Chromium, with what Safari 15 or plain HTTP lacks taken away."""

import re

import pytest
from playwright.sync_api import expect

from tests.knockout.samples import seated_event, table
from tests.people import hire
from tests.records.test_browser import BOUT, checked, recorder, tap
from tests.seasons.samples import a_season, a_summer
from tests.servers import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
expect.set_options(timeout=15_000)


def without(page, feature, stylesheet):
    """Loads the page again, with a name that Chromium does not know in place of the feature's."""

    def spoil(route):
        response = route.fetch()
        route.fulfill(response=response, body=response.text().replace(feature, f"{feature}x"))

    page.route(re.compile(stylesheet), spoil)
    page.reload()


def open_pad(visit_as):
    event = seated_event(8)
    page = visit_as(hire(event, "referee"))
    page.goto(f"/events/cup/tables/{table(event).pk}/")
    return page


def test_a_button_that_has_just_come_takes_no_tap_even_if_its_animation_does_nothing(visit_as):
    page = open_pad(visit_as)
    page.evaluate("document.styleSheets[0].insertRule('* { pointer-events: auto !important }')")
    first, second = (page.locator(".taps button").nth(index) for index in (0, 1))
    page.evaluate("""() => {
        cccjPatch.steadily(() => (document.querySelector("main").style.marginTop = "20px"));
        for (const each of document.getAnimations()) each.effect.updateTiming({ duration: 1e6 });
    }""")
    first.click()
    second.press("Enter")
    expect(second.locator("b")).to_have_text("1")
    expect(first).to_have_attribute("aria-pressed", "false")
    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
    first.click()
    expect(first.locator("b")).to_have_text("2")


def test_a_browser_that_is_too_old_for_the_pad_is_told_so(visit_as):
    page = open_pad(visit_as)
    warning = page.get_by_text("This browser is too old")
    expect(warning).to_be_hidden()
    without(page, ":has", "pad.css")
    expect(warning).to_be_visible()


def test_a_replay_keeps_its_cards_size_without_container_units(visit):
    def width():
        return page.locator(".stock .playing-card").first.bounding_box()["width"]

    page = checked(visit, BOUT)
    proper = width()
    without(page, "cqw", "records.css")
    page.get_by_role("button", name="Check").click()
    assert width() == pytest.approx(proper, abs=1)


def test_the_recorder_gives_up_on_a_request_that_hangs_and_asks_again(visit):
    page = recorder(visit)
    page.evaluate("delete AbortSignal.timeout")
    expect(page.locator("[data-prompt]")).not_to_be_empty()
    page.route(lambda url: True, lambda route: None, times=1)
    tap(page, "9S")
    expect(page.locator("[data-offline]")).to_be_visible()
    expect(page.locator("textarea")).to_have_value(re.compile("trump: 9S"))


def test_the_projector_offers_full_screen_only_where_there_is_one(visit):
    seated_event(4)
    page = visit("/events/cup/projector/")
    expect(page.locator("#full-screen")).to_be_visible()
    page.add_init_script("delete Document.prototype.fullscreenEnabled")
    page.reload()
    expect(page.locator("#full-screen")).to_be_hidden()


@pytest.mark.parametrize("path", ["/events/cup/projector/", "/seasons/club/projector/"])
def test_over_plain_http_a_projector_plays_a_stream_to_stay_awake(visit, live_server, path):
    seated_event(4)
    a_summer(a_season())
    page = visit(path)
    expect(page.locator("video")).to_have_count(0)  # The laptop's own address has the lock.
    page.goto(live_server.url.replace("localhost", "hall.test") + path)
    video = page.locator("video")
    expect(video).to_be_in_viewport(ratio=1)
    wait_for(lambda: video.evaluate("(video) => video.videoWidth && !video.paused"))
    video.evaluate("(video) => video.pause()")
    wait_for(lambda: video.evaluate("(video) => !video.paused"))
