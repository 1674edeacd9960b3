"""The rules on a pad, in Chromium and with no network."""

import pytest
from playwright.sync_api import expect

from tests.knockout.samples import seated_event, table
from tests.people import hire
from tests.seasons.samples import a_season, a_table
from tournaments.scoring.pad import pad_of

pytestmark = pytest.mark.browser


def off_line_at(visit_as, competition, role, table_id):
    phone = visit_as(hire(competition, role))
    phone.goto(pad_of(competition, None, table_id).url)
    phone.context.set_offline(True)
    return phone


def tap(phone, *labels):
    for label in labels:
        phone.wait_for_timeout(400)  # Anything quicker is taken for a double tap.
        buttons = phone.get_by_role("button", name=label, exact=True)
        buttons.locator("visible=true").first.click()


def test_a_referee_asks_about_a_card_and_notes_the_answer_with_no_network(visit_as):
    event = seated_event()
    phone = off_line_at(visit_as, event, "referee", table(event).pk)
    tap(phone, "Rules")
    expect(phone.locator("#rulebook > .rule", has_text="Who draws first?")).to_contain_text(
        "clause"
    )
    tap(phone, "Cover", "9♣")
    expect(phone.locator(".deck button:visible:disabled")).to_have_text("9♣")
    tap(phone, "K♥")
    expect(phone.locator("#quick-check legend:visible")).to_have_text("Which suit is trumps?")
    tap(phone, "♣")
    expect(phone.locator(".verdict p:visible")).to_have_text("✓ Yes, it may.")
    tap(phone, "◂ Back", "♠")
    expect(phone.locator(".verdict p:visible")).to_have_text("✗ No, it may not.")
    phone.wait_for_timeout(400)
    phone.locator("[data-note]").dblclick()
    tap(phone, "Note a ruling")
    expect(phone.locator("#deal").get_by_role("button", name="Clear")).to_be_disabled()
    expect(phone.locator("[data-part=unsent]")).to_contain_text("Table 1, The whole table: Cover")
    assert not event.notes.exists()
    phone.context.set_offline(False)
    expect(phone.locator("#notes li")).to_contain_text("Cover · 9♣ · onto: K♥ · trumps: ♠ — ✗ No")
    assert event.notes.count() == 1


def test_a_scorer_asks_whether_a_heart_may_be_led(visit_as):
    season = a_season()
    phone = off_line_at(visit_as, season, "scorer", a_table(season).pk)
    tap(phone, "Rules", "None: this card leads", "5♥", "No", "No", "Yes")
    expect(phone.locator(".verdict p:visible")).to_have_text("✗ No, it may not.")
    expect(phone.locator("[data-cited]")).to_contain_text("Hearts may be led only after")


def test_back_and_a_double_tap_on_close_both_stay_at_the_table(visit_as):
    event = seated_event()
    phone = visit_as(hire(event, "referee"))
    phone.get_by_text("Table 1").click()
    tap(phone, "Rules")
    pad = phone.url
    phone.go_back()
    expect(phone.locator("#rulebook")).to_be_hidden()
    assert phone.url == pad
    tap(phone, "Rules")
    phone.wait_for_timeout(400)
    close = phone.get_by_role("button", name="Close").bounding_box()
    for _ in range(2):
        phone.mouse.click(close["x"] + close["width"] - 20, close["y"] + 20)
        phone.wait_for_timeout(200)
    expect(phone.locator(".taps")).to_be_visible()
    phone.go_back()
    expect(phone.locator("#tables")).to_be_visible()
