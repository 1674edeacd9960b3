"""One event in Chromium, from online registration to the champion."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import enter, go, open_table, press, sign_in_as_owner, tap
from tests.conftest import DESKTOP
from tests.people import standings
from tests.registration.samples import add_players
from tournaments.registration.models import Event

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)


def test_a_whole_day(visit):
    laptop = sign_in_as_owner(visit, DESKTOP)
    press(laptop, "New Cūkas tournament")
    laptop.locator("[name=day]").fill("2099-12-12")
    laptop.locator("[name=slug]").fill("cup")
    laptop.locator("[name=capacity]").fill("60")
    laptop.locator("main form button").first.click()
    press(laptop, "Give the referees their links")
    laptop.get_by_label("Name").fill("Rihards")
    press(laptop, "Make the link")
    referee = visit(laptop.locator(".private-link a").get_attribute("href"))
    press(referee, "Sign in")

    player = visit("/events/cup/")
    press(player, "Register")
    player.locator("[name=name]").fill("Jānis Bērziņš")
    player.locator("[name=email]").fill("janis@example.com")
    player.wait_for_timeout(2500)  # The form takes a quicker hand for a bot's.
    press(player, "Register")
    expect(player.locator(".qr")).to_be_visible()
    event = Event.objects.get()
    add_players(event, 9)
    go(laptop, "Players")
    go(laptop, "Door")
    laptop.get_by_role("searchbox").fill("ber")
    press(laptop, re.compile("Take 2.00.Ls and check in"))
    expect(laptop.locator(".notice.success")).to_contain_text("Receipt 1")

    go(laptop, "Control")
    for step in ("See the plan and draw", "Draw the tables", "Publish", "Start the clock"):
        press(laptop, step)
    expect(laptop.locator("#next time")).to_have_text(re.compile(r"(29|30):\d\d"))
    player.goto("/events/cup/")
    player.get_by_role("searchbox").fill("berzins")
    expect(player.locator("#found")).to_contain_text(re.compile(r"Table \d, seat \d"))

    a, b, c, d, _ = open_table(referee, "Table 1")
    enter(referee, a, b, c, d)
    enter(referee, a, b, d, c)
    press(referee, "A deciding deal")
    referee.get_by_label("Place 1").select_option(label=d)
    referee.get_by_label("Place 2").select_option(label=c)
    press(referee, "Save")
    press(referee, "Confirm the table with 2 deals")
    expect(referee.locator(".hero")).to_contain_text(f"Through: {a}, {b}, {d}")

    cheat, v, w, x, y = open_table(referee, "Table 2")
    enter(referee, cheat, v, w, x)
    press(laptop, "Withdraw or disqualify")
    laptop.get_by_role("searchbox").fill(cheat)
    laptop.get_by_role("link", name=cheat, exact=True).click()
    laptop.get_by_label("Is disqualified").check()
    laptop.get_by_label("Reason").fill("Marked the aces")
    press(laptop, "Take the player out")
    expect(laptop.locator("main")).to_contain_text(f"{cheat}: Disqualified")
    press(laptop, "Go ahead")
    expect(referee.locator(".taps button:enabled")).to_have_count(4)
    press(referee, "Confirm the table with 1 deal")

    for step in ("Draw the next stage", "Publish", "Start the final"):
        press(laptop, step)
    expect(laptop.locator("#next")).to_contain_text("Enter each deal's loser")
    assert set(open_table(referee, "Final")) == {a, b, d, v, w, x}
    for gone, loser in enumerate((a, b, v, w, x), 1):
        tap(referee, loser)
        press(referee, f"Out: {loser}")
        expect(referee.locator(".deals li[id]")).to_have_count(gone)
    referee.wait_for_function("() => !document.querySelector('[data-part=unsent]:not([hidden])')")
    press(referee, "Confirm the table with 5 deals")

    expect(player.locator("#headline h2")).to_have_text(d)
    event.refresh_from_db()
    ranks = {row["player"]: row["rank"] for row in standings(event)}
    assert [ranks[name] for name in (d, x, w, v, b, a, c, y, cheat)] == [
        1,
        2,
        3,
        4,
        5,
        6,
        7,
        7,
        None,
    ]
