"""The scripts' promises to pages. This server has no streams, so they poll."""

import time

import pytest
from playwright.sync_api import expect

from tests.live.board import note, notes
from tests.people import client_as
from tests.seasons.samples import a_season

pytestmark = [pytest.mark.browser, pytest.mark.urls("tests.live.board")]


@pytest.fixture
def cup(transactional_db):
    return a_season("cup", language="en")


def sign_in(context, cup, live_server):
    session = client_as(cup, "referee").cookies["sessionid"].value
    context.add_cookies([{"name": "sessionid", "value": session, "url": live_server.url}])


@pytest.fixture
def page(cup, visit, live_server):
    page = visit("/healthz")
    sign_in(page.context, cup, live_server)
    page.goto("/board/")
    return page


def write(page, *texts):
    for text in texts:
        page.fill("[name=text]", text)
        page.get_by_role("button", name="Write").click()


def pending(page):
    return [dict(item["fields"]) for item in page.evaluate("cccjQueue.pending('notes')")]


def test_an_update_keeps_focus_typing_and_open_details_when_rows_shift(cup, page):
    note(cup, "first")
    page.click("main summary")
    page.fill("[name=remark]", "half a wor")
    note(cup, "second")
    expect(page.locator("li b")).to_have_text(["second", "first"])
    page.keyboard.type("d")
    assert [box.input_value() for box in page.locator("li input").all()] == ["", "half a word"]
    expect(page.locator("#count")).to_be_visible()
    expect(page.locator("#count")).to_have_text("2")
    expect(page.locator("#kept")).to_have_text("0")


def test_two_tabs_queue_off_line_and_their_items_are_sent_in_order(cup, page):
    other = page.context.new_page()
    other.goto("/board/")
    page.context.set_offline(True)
    write(page, "one")
    expect(other.locator("[data-part=count]")).to_have_text("1")
    write(other, "two")
    expect(page.locator("[data-part=count]")).to_have_text("2")
    write(page, "three")
    assert [(item["text"], item["tone"]) for item in pending(page)] == [
        ("one", "calm"),
        ("two", "calm"),
        ("three", "calm"),
    ]
    page.get_by_role("button", name="Finish").click()
    expect(page.get_by_text("are not sent yet")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("li b")).to_have_text(["three", "two", "one"])
    expect(page.get_by_text("are not sent yet")).to_be_hidden()
    assert notes(cup) == ["one", "two", "three"]


def test_an_item_whose_answer_is_lost_is_stored_once_and_never_counted_twice(cup, page):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/write/", lose_the_answer, times=1)
    page.evaluate("""() => {
      window.sums = new Set();
      for (const name of ["cccj:queue", "cccj:updated"]) document.addEventListener(name, () => {
        sums.add(Number(count.textContent) + cccjQueue.pending("notes").length);
      });
    }""")
    write(page, "once")
    expect(page.locator("li b")).to_have_text(["once"])
    assert page.evaluate("[...sums]") == [1]
    assert notes(cup) == ["once"]


def test_the_queue_outlives_a_sign_in_and_its_csrf_token(cup, page, live_server):
    page.context.clear_cookies()
    write(page, "patient")
    expect(page.get_by_text("Nothing is lost")).to_be_visible()
    assert [item["text"] for item in pending(page)] == ["patient"]
    sign_in(page.context, cup, live_server)
    expect(page.locator("li b")).to_have_text(["patient"])
    expect(page.get_by_text("Nothing is lost")).to_be_hidden()


def test_a_refusal_is_shown_across_reloads_until_it_is_dismissed(cup, page):
    write(page, "rude", "kind")
    expect(page.locator("li b")).to_have_text(["kind"])
    page.reload()
    expect(page.get_by_text("That is <rude>.")).to_be_visible()
    page.get_by_role("button", name="OK").click()
    page.reload()
    expect(page.get_by_text("That is <rude>.")).to_be_hidden()


def test_a_page_that_is_no_acknowledgement_holds_the_queue_until_a_person_decides(cup, page):
    page.route("**/write/", lambda route: route.fulfill(json={"key": "x", "outcome": "saved"}))
    write(page, "doubtful")
    expect(page.get_by_text("could not take")).to_be_visible()
    assert len(pending(page)) == 1
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Not sent yet:").click()
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_text("could not take")).to_be_hidden()


def test_a_double_tap_is_one_item(cup, page):
    page.context.set_offline(True)
    page.get_by_role("button", name="Write").dblclick()
    assert len(pending(page)) == 1


def test_a_countdown_ends_on_the_servers_time_and_says_so_once(page):
    page.clock.set_system_time(time.time() + 300)
    page.add_init_script("window.ends = 0; addEventListener('cccj:timeup', () => ends++)")
    page.goto(f"/board/?until={int(time.time()) + 4}")
    expect(page.locator("time")).to_contain_text("00:0")
    expect(page.locator("time.over")).to_have_text("Time is up")
    assert page.evaluate("ends") == 1


def test_a_page_says_so_while_its_update_is_slow_to_come(cup, page):
    held = []
    page.route("**/board/", lambda route: held.append(route))
    note(cup, "late")
    expect(page.get_by_text("This page is being updated")).to_be_visible()
    held[0].continue_()
    expect(page.locator("li b")).to_have_text(["late"])
    expect(page.get_by_text("This page is being updated")).to_be_hidden()
