"""Changing table, Back and reload with no network, over plain HTTP and over HTTPS."""

import pytest
from playwright.sync_api import expect

from tests.knockout.samples import play, seated_event, table
from tests.scoring.taps import (
    cut,
    enter,
    has_fetched_anew,
    has_kept,
    losers,
    press,
    shows_deal,
    tap,
    type_deal,
)
from tests.seasons.samples import NAMES, a_season, a_table, totals
from tests.servers import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.servers]
only_https = pytest.mark.parametrize("scheme", ["https"])


@pytest.fixture
def event(transactional_db):
    return seated_event(8)


def pad(event, number):
    return f"/events/cup/tables/{table(event, number).pk}/"


@pytest.fixture
def referee(phone, event):
    page = phone(pad(event, 1), event.staff.create(name="Rihards", role="referee"))
    has_kept(page, pad(event, 2))
    return page


def heading(page, text):
    expect(page.locator("h1")).to_contain_text(text)


def test_a_referee_changes_table_and_goes_back(referee, event):
    cut(referee)
    enter(referee, 1, 2, 3)
    tap(referee, 4)
    referee.get_by_role("link", name="Tables").click()
    referee.get_by_role("link", name="Table 2").click()
    heading(referee, "Table 2")
    enter(referee, 2, 3, 4)
    referee.go_back()
    heading(referee, "Stage 1")
    referee.go_back()
    heading(referee, "Table 1")
    enter(referee, 3, 1)  # The tap from before is still there.
    referee.get_by_role("link", name="Type in the sheet").click()
    expect(referee.get_by_text("That needs the network")).to_be_visible()
    referee.wifi.mend()
    shows_deal(referee, 3)
    wait_for(lambda: (losers(event), losers(event, 2)) == ([4, 2], [1]))


@pytest.mark.parametrize("hangs", [False, True])
def test_back_reaches_a_page_from_before_a_form_was_sent(referee, event, hangs):
    referee.get_by_role("link", name="Tables").click()
    referee.get_by_role("link", name="Table 2").click()
    play(event, table(event, 2), [1, 2, 3, 4])
    press(referee, "Confirm the table")
    expect(referee.get_by_role("link", name="Done")).to_be_visible()
    referee.on("dialog", lambda dialog: dialog.accept())
    has_kept(referee, pad(event, 2))
    # Chromium can lose its copy of a page that is being fetched when the network drops.
    has_fetched_anew(referee, "/events/cup/tables/")
    cut(referee)
    referee.wifi.cut(hangs=hangs)
    # The phone asks for these pages in vain, which must not cost it the browser's copies.
    referee.get_by_role("link", name="Tables").click()
    referee.get_by_role("link", name="Table 2").click()
    heading(referee, "Table 2")
    for title in ("Stage 1", "Table 2", "Table 2"):
        referee.go_back()
        heading(referee, title)
    referee.go_back()
    expect(referee.get_by_role("link", name="Table 1")).to_be_visible()


def test_a_second_step_through_the_history_overtakes_the_first(referee):
    referee.get_by_role("link", name="Tables").click()
    expect(referee.get_by_role("link", name="Table 2")).to_be_visible()
    referee.wifi.cut(hangs=True)
    referee.go_back()
    referee.go_forward()
    referee.wait_for_timeout(2500)  # The first step would show its copy after 1.5 seconds.
    expect(referee.get_by_role("link", name="Table 2")).to_be_visible()
    assert referee.url.endswith("/events/cup/tables/")


def test_a_scorer_changes_table(phone):
    season = a_season()
    first, second = a_table(season), a_table(season, [*NAMES[4:], "Hug"])
    staff = season.staff.create(name="Sergi", role="scorer")
    page = phone(f"/seasons/club/tables/{first.pk}/", staff)
    has_kept(page, f"/seasons/club/tables/{second.pk}/")
    cut(page)
    page.get_by_role("link", name="Club nights").click()
    page.locator(f"a[href='/seasons/club/tables/{second.pk}/']").click()
    type_deal(page, 13, queen=1)
    press(page, "Save the deal")
    page.wifi.mend()
    shows_deal(page, 2)
    assert totals(second) == [13, 13, 0, 0]


def test_a_scorer_goes_back_to_the_night(phone):
    game = a_table(season := a_season())
    page = phone(
        f"/seasons/club/nights/{game.timba_id}/", season.staff.create(name="Sergi", role="scorer")
    )
    page.get_by_role("link", name="Score pad").click()
    type_deal(page, 13, queen=1)
    cut(page)
    press(page, "Save the deal")
    page.go_back()
    page.get_by_role("link", name="Score pad").click()
    expect(page.locator("#board li b")).to_have_text(["13", "13", "0", "0"])


@pytest.mark.parametrize("scheme", ["http"])
def test_over_plain_http_the_page_warns_before_a_reload(referee):
    tap(referee, 1)
    cut(referee)
    expect(referee.locator("[data-no-reload]:visible")).to_have_count(1)
    with referee.expect_event("dialog") as asked:
        referee.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    heading(referee, "Table 1")


@only_https
def test_over_https_a_pad_reloads_and_reopens(referee, event):
    cut(referee)
    enter(referee, 1, 2, 3)
    referee.reload()
    expect(referee.locator("#deal [data-fill=number]")).to_have_text("2")
    again = referee.context.new_page()
    referee.close()
    again.goto(pad(event, 2))
    enter(again, 2, 3, 4)
    again.goto("/events/cup/rules/")
    heading(again, "No network")
    again.go_back()
    referee.wifi.mend()
    shows_deal(again, 2)
    wait_for(lambda: losers(event) == [4])


@only_https
def test_a_page_that_needs_the_network_opens_when_that_returns(referee):
    cut(referee)
    referee.goto("/events/cup/rules/")
    heading(referee, "No network")
    referee.wifi.mend()
    expect(referee.locator("h1")).to_have_text("Rules", timeout=15_000)


def test_a_pad_can_be_added_to_the_home_screen(visit_as, event):
    # Chromium trusts the loopback as it would a real certificate.
    referee = visit_as(event.staff.create(name="Rihards", role="referee"))
    browser = referee.context.new_cdp_session(referee)
    problems = browser.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in problems} <= {"in-incognito"}
    assert '"start_url": "/events/cup/tables/"' in browser.send("Page.getAppManifest")["data"]


@only_https
def test_the_next_person_gets_none_of_the_last_ones_pages(referee, event):
    referee.goto(event.staff.create(name="Viesmīlis", role="referee").get_absolute_url())
    referee.route("**/offline.js*", lambda route: route.abort())  # Nothing new is kept.
    referee.locator("main button").click()
    wait_for(lambda: referee.evaluate("async () => !(await caches.keys()).length"))


@only_https
def test_a_new_worker_forgets_an_older_releases_pages(referee):
    referee.evaluate("""async () => {
        await (await caches.open("older-release")).put("/old/", new Response("old"));
        await navigator.serviceWorker.register("/worker.js?as-after-an-upgrade");
    }""")
    wait_for(lambda: referee.evaluate("async () => !(await caches.match('/old/'))"))
    assert referee.evaluate("async () => (await caches.keys()).length") == 1
