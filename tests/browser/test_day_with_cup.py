"""37 players and their consolation cup in Chromium, against a tally kept as a scorer would."""

from collections import defaultdict

import pytest
from playwright.sync_api import expect

from tests.browser.steps import enter, go, open_table, press, tap
from tests.conftest import DESKTOP
from tests.people import hire
from tests.registration.samples import add_players, make_event

pytestmark = pytest.mark.browser

SCALES = {4: [10, 7, 5, 2], 5: [10, 8, 6, 4, 2], 6: [10, 8, 7, 5, 4, 2]}
# By stage: the sizes of its tables, and of the cup's. The best of those out stops after one round.
TABLES = [
    ([6, 6, 5, 5, 5, 5, 5], []),
    ([6, 5, 5, 5], [6, 5, 5]),
    ([6, 6], [6, 6, 6, 6]),
    ([6], [6, 6, 6, 6, 6]),
]


def play_table(referee, number):
    """One deal, in which the players go out in alphabetical order."""
    order = sorted(open_table(referee, f"Table {number}"))
    enter(referee, *order[:-1])
    press(referee, "Confirm the table with 1 deal")
    expect(referee.locator(".hero")).to_contain_text("Confirmed")
    return order


def tally(earned, order, scale):
    for place, (name, points) in enumerate(zip(order, scale, strict=True), 1):
        earned[name].append((place, points))


def join(referee, names):
    go(referee, "Tables")
    press(referee, "Who plays in the cup")
    for name in names:
        referee.locator("#found li", has_text=name).get_by_role("button", name="Joins").click()
        expect(referee.locator(".notice.success:visible")).to_contain_text(name)


def test_a_day_with_the_cup(visit, visit_as):
    event = make_event()
    add_players(event, [f"Guest {number:02}" for number in range(1, 38)])
    laptop, referee = visit_as(hire(event, "organiser"), DESKTOP), visit_as(hire(event, "referee"))
    for step in ("See the plan and draw", "Draw the tables", "Publish", "Switch the cup on"):
        press(laptop, step)
    earned, out, phone = defaultdict(list), [], None
    for stage, (main_sizes, cup_sizes) in enumerate(TABLES, 1):
        if stage == 2:
            first = out.pop(out.index(min(out)))
            phone = visit(event.entries.get(name=first).get_absolute_url())
            press(phone, "Join the cup")
            expect(phone.locator("#cup")).to_contain_text("You are in the cup.")
        if stage == 3:
            press(phone, "Stop playing")
            expect(phone.locator("#cup")).to_contain_text("Join the cup")
        if stage > 1:
            join(referee, out)
            press(laptop, "Draw the next stage")
            press(laptop, "Publish")
        if stage == 2:
            expect(phone.locator(".hero")).to_contain_text("Consolation round 1")
        press(laptop, "Start the final" if stage == 4 else "Start the clock")
        for number, size in enumerate(cup_sizes, len(main_sizes) + 1):
            tally(earned, play_table(referee, number), SCALES[size])
        if stage < 4:
            orders = [play_table(referee, number) for number in range(1, len(main_sizes) + 1)]
            assert list(map(len, orders)) == main_sizes
            out = [name for order in orders for name in order[3:]]
    for gone, loser in enumerate(sorted(open_table(referee, "Final"), reverse=True)[:5], 1):
        tap(referee, loser)
        press(referee, f"Out: {loser}")
        expect(referee.locator(".deals li[id]")).to_have_count(gone)
    referee.wait_for_function("() => !document.querySelector('[data-part=unsent]:not([hidden])')")
    press(referee, "Confirm the table with 5 deals")
    expect(laptop.locator("#next h2")).to_have_text("Champion: Guest 01")

    merits = {
        name: (sum(points for _, points in own), *([p for p, _ in own].count(n) for n in (1, 2, 3)))
        for name, own in earned.items()
    }
    ranks = {
        name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()
    }
    rows = sorted((ranks[name], name, merits[name][0]) for name in merits)
    assert len(rows) == 31
    go(phone, "Consolation cup")
    expect(phone.locator(".hero")).to_contain_text(rows[0][1])
    shown = phone.locator(".standings").locator("td.rank, th a, td.number").all_inner_texts()
    assert shown == [str(cell) for row in rows for cell in row]
    listed = phone.request.get("/api/v1/events/cup/consolation").json()
    assert [(each["rank"], each["player"], each["points"]) for each in listed] == rows
