"""Two phones at one Cūkas table in Chromium, over plain HTTP and over HTTPS."""

import pytest
from playwright.sync_api import expect

from tests.knockout.samples import confirm, play, seated_event, table
from tests.people import ORGANISER
from tests.scoring.taps import cut, enter, losers, press, shows_deal, spots, tap
from tournaments.knockout.services import stages, tables

pytestmark = [pytest.mark.browser, pytest.mark.servers]

NAMES = ["Anna Bērziņa-Kalniņa", "Baiba", "Cēsars", "Dace", "Edgars", "Frīda", "Gatis", "Ģirts"]


@pytest.fixture
def referee(phone):
    def at_first_table(event, name):
        staff = event.staff.create(name=name, role="referee")
        return phone(f"/events/cup/tables/{table(event).pk}/", staff)

    return at_first_table


def test_the_same_order_from_a_second_phone_is_a_question(referee):
    event = seated_event(NAMES)
    a, b = referee(event, "Rihards"), referee(event, "Sanita")
    before = spots(a)
    enter(a, 1, 2, 3)
    expect(b.locator("#last .meta").first).to_contain_text("ago · Rihards")
    enter(b, 1, 2, 3)
    expect(b.get_by_role("heading", name="Is this a new deal?")).to_be_in_viewport()
    expect(a.locator("#last")).to_contain_text("waits for a ruling")
    assert (spots(a), losers(event)) == (before, [4])
    press(b, "No, count it once")
    expect(a.locator(".question, #last a")).to_have_count(0)
    assert (losers(event), table(event).disputes) == ([4], [])


def test_two_taps_on_the_loser_are_a_question(referee):
    event = seated_event(NAMES, scoring="loser")
    a, b = referee(event, "Rihards"), referee(event, "Sanita")
    tap(a, 2)
    shows_deal(b, 2)
    tap(b, 2)
    expect(b.locator(".question")).to_be_visible()
    assert losers(event) == [2]
    press(b, "Yes, add it as deal 2")
    shows_deal(a, 3)
    assert losers(event) == [2, 2]


def test_nobody_leaves_the_final_by_a_tap_on_the_same_spot(referee):
    event = seated_event(NAMES[:6])
    a, b = referee(event, "Rihards"), referee(event, "Sanita")
    before, spot = spots(b), b.locator(".taps button").nth(1).bounding_box()
    a.locator(".taps button").nth(1).dblclick()
    expect(a.locator("#save")).to_contain_text(f"Out: {list(table(event).players.values())[1]}")
    assert losers(event) == []
    a.locator("#save").dblclick()
    shows_deal(b, 2)
    for page in (a, b):
        page.mouse.dblclick(spot["x"] + 20, spot["y"] + 20)
        expect(page.locator("#save")).to_be_disabled()
    assert (spots(b), losers(event)) == (before, [2])


def test_a_final_that_ends_off_line_offers_no_further_deal(referee):
    event = seated_event(NAMES[:6])
    a = referee(event, "Rihards")
    cut(a)
    for number, seat in enumerate([3, 1, 6, 2, 4], 1):
        expect(a.locator("#deal [data-fill=number]")).to_have_text(str(number))
        enter(a, seat)
    expect(a.get_by_text("One player is left.")).to_be_visible()
    expect(a.locator("#deal")).to_be_hidden()
    a.wifi.mend()
    expect(a.get_by_role("button", name="Confirm the table with 5 deals")).to_be_visible()
    assert losers(event) == [3, 1, 6, 2, 4]


def test_deals_that_reach_a_confirmed_table_wait_on_the_control_page(referee, phone):
    event = seated_event(NAMES)
    play(event, table(event), [1, 2, 3, 4])
    a = referee(event, "Rihards")
    cut(a)
    for order in ([2, 3, 4], [3, 4, 2], [4, 2, 3]):
        enter(a, *order)
    confirm(event, table(event))
    a.wifi.mend()
    expect(a.locator(".question li")).to_have_count(3)  # The two behind it, and the sheet's last.
    expect(a.locator("#live-status .answer")).to_have_count(0)
    organiser = phone("/events/cup/control/", event.staff.create(name="Olga", role="organiser"))
    press(organiser, "Count it as deal 2")
    press(organiser, "Go ahead")
    expect(a.locator(".question")).to_have_count(0)
    assert losers(event) == [4, 1, 1, 1]


def test_an_off_line_referees_deals_follow_the_tables_own(referee, phone):
    event = seated_event(NAMES)
    a, code = referee(event, "Rihards"), phone(table(event).table.pass_url())
    cut(a)
    enter(code, 2, 3, 4)
    shows_deal(code, 2)
    enter(a, 1, 3, 4)
    enter(a, 1, 2, 4)
    a.wifi.mend()
    press(a, "They are two deals: the second is deal 2")
    shows_deal(code, 4)
    assert losers(event) == [1, 2, 3]


def test_an_entry_that_two_deals_overtook_is_told_so_and_asked(referee):
    event = seated_event(NAMES)
    a = referee(event, "Rihards")
    tap(a, 1)
    before = spots(a)
    play(event, table(event), [2, 3, 4, 1], [1, 3, 4, 2])
    expect(a.get_by_text("This came while you were entering yours.")).to_be_visible()
    assert spots(a) == before
    enter(a, 2, 4)
    press(a, "They are two deals: the second is deal 3")
    shows_deal(a, 4)
    assert losers(event) == [1, 2, 3]


def test_a_revoked_code_says_why_and_blocks_nothing(phone):
    event = seated_event(NAMES)
    page = phone(table(event).table.pass_url())
    cut(page)
    enter(page, 1, 2, 3)
    tables.renew_pass(event, ORGANISER, table(event).pk)
    page.wifi.mend()
    expect(page.locator("#live-status")).to_contain_text("until it is drawn again or revoked")
    expect(page.locator("#live-status .answer")).to_contain_text("kept on the server")
    expect(page.locator("#deal")).to_be_hidden()
    page.goto(table(event).table.pass_url())
    enter(page, 2, 3, 4)
    shows_deal(page, 2)
    assert (losers(event), len(table(event).disputes)) == ([1], 1)


def test_a_stage_that_was_taken_back_says_so_and_loses_nothing(referee):
    event = seated_event(NAMES)
    a = referee(event, "Rihards")
    cut(a)
    enter(a, 1, 2, 3)
    stages.take_back(event, ORGANISER, 1)
    a.wifi.mend()
    expect(a.locator("#live-status .answer")).to_contain_text("taken back or drawn again")
    expect(a.locator("#deal")).to_be_hidden()
    assert event.unplaced_deals.count() == 1


def test_unsent_deals_can_be_changed_and_taken_back(referee):
    event = seated_event(NAMES)
    a = referee(event, "Rihards")
    a.on("dialog", lambda dialog: dialog.accept())
    cut(a)
    for order in ([2, 3, 4], [1, 3, 4], [1, 2, 4]):
        enter(a, *order)
    a.get_by_text("Not sent yet:").click()
    press(a, "Take back")
    a.get_by_role("button", name="Change").first.click()
    expect(a.get_by_role("button", name="Cancel")).to_be_visible()
    tap(a, 4)
    enter(a, 1)
    expect(a.locator("#deal [data-fill=number]")).to_have_text("3")
    a.wifi.mend()
    shows_deal(a, 3)
    assert (losers(event), table(event).disputes) == ([4, 2], [])


def test_two_versions_are_side_by_side_and_go_when_settled(referee):
    event = seated_event(NAMES)
    a, b = referee(event, "Rihards"), referee(event, "Sanita")
    tap(b, 1, 2, 4)
    enter(a, 1, 2, 3)
    shows_deal(a, 2)
    b.locator("#save").click()
    expect(b.locator(".versions [data-marked]")).to_have_count(2)
    press(a, "Use the second")
    expect(b.locator(".question, #live-status .notice:visible")).to_have_count(0)
    assert losers(event) == [3]


def test_a_second_loser_a_moment_later_is_a_question(referee):
    event = seated_event(NAMES, scoring="loser")
    a = referee(event, "Rihards")
    tap(a, 2, 3)
    press(a, "Use the second")
    expect(a.locator(".question")).to_have_count(0)
    assert losers(event) == [3]


def test_no_button_takes_a_tap_in_its_pages_first_moments(referee):
    event = seated_event(NAMES, scoring="loser")
    a = referee(event, "Rihards")
    a.add_init_script("""addEventListener("DOMContentLoaded", () => {
        const button = document.querySelector(".taps button");
        const { x, y } = button.getBoundingClientRect();
        window.isUnderFinger = button.contains(document.elementFromPoint(x + 20, y + 20));
    })""")
    a.reload()
    assert a.evaluate("isUnderFinger") is False
    tap(a, 1)
    shows_deal(a, 2)


def test_save_stays_clear_of_the_notices_on_a_small_phone(referee):
    event = seated_event(NAMES[:6])
    a = referee(event, "Rihards")
    a.set_viewport_size({"width": 360, "height": 640})
    cut(a)
    enter(a, 1)
    expect(a.get_by_text("Not sent yet:")).to_be_visible()
    a.evaluate("scrollTo(0, 0)")
    save, notices = (a.locator(each).bounding_box() for each in ("#save", "#live-status"))
    assert save["y"] + save["height"] <= notices["y"] + 8  # Their margin.
