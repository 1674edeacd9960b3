"""What people do on a pad in a browser, and what then stands on the server."""

from playwright.sync_api import expect

from tests.knockout.samples import table
from tests.servers import wait_for


def tap(page, *seats):
    for seat in seats:
        page.locator(".taps button").nth(seat - 1).click()


def press(page, name):
    page.get_by_role("button", name=name).click()


def enter(page, *seats):
    tap(page, *seats)
    page.locator("#save").click()


def type_deal(page, *hearts, queen):
    for index, count in enumerate(hearts):
        page.locator("#deal [type=number]:enabled").nth(index).fill(str(count))
    page.locator("#deal [name=queen]:enabled").nth(queen).check()


def shows_deal(page, number):
    """Waits until the server's own page has come to that deal."""
    expect(page.locator("#deal [data-fill=number]")).to_have_text(str(number))
    expect(page.locator("#last [data-show=sent]")).to_be_visible()


def losers(event, number=1):
    """Each deal's loser, by seat."""
    state = table(event, number)
    return [list(state.players).index(deal.result["order"][-1]) + 1 for deal in state.deals]


def cut(page):
    page.wifi.cut()
    wait_for(lambda: page.evaluate("cccjStatus.server.isAway"))


def has_kept(page, path):
    """Waits until the phone could show that page off line."""
    script = """async (path) => window.caches
        ? Boolean(navigator.serviceWorker.controller && (await caches.match(path)))
        : Object.keys(sessionStorage).some((name) => name.endsWith(path))"""
    wait_for(lambda: page.evaluate(script, path), 20)


def has_fetched_anew(page, path):
    """Waits until the phone's copy of that page is later than the last page load."""
    script = """(path) => Object.entries(sessionStorage).some(
        ([name, note]) => name.endsWith(path) && JSON.parse(note).at > performance.timeOrigin)"""
    wait_for(lambda: page.evaluate(script, path), 20)


def spots(page):
    return page.locator("#typed button").evaluate_all(
        "all => all.map((b) => [b.offsetLeft, b.getBoundingClientRect().y + scrollY])"
    )
