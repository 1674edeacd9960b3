"""The replay and the tap recorder, in Chromium."""

from random import Random
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games import bots
from tests.conftest import DESKTOP

pytestmark = pytest.mark.browser

CUKAS = "game: cukas\nplayers: Anna, Jānis, Līga\ndealer: 3\n"
BOUT = CUKAS + "trump: 9S\n1 attack 7H 7C\n2 transfer 7D\n3 beat 7H 9H\n1 add 9C\n3 take\n"
CORS_PLAYERS = ("Anna", "Biel", "Carla", "Dídac", "Èlia")


def checked(visit, text, **options):
    page = visit("/records/", **options)
    page.get_by_role("textbox").fill(text)
    page.get_by_role("button", name="Check").click()
    return page


def recorder(visit, game="cukas", players=("Anna", "Jānis", "Līga"), number=3):
    query = urlencode({"game": game, "players": "\n".join(players), "number": number})
    page = visit(f"/records/tap/?{query}", has_touch=True)
    page.locator("[data-pack] button").first.wait_for()
    # New buttons ignore taps for a moment, and Playwright scrolls whenever it has to try again.
    page.evaluate("Promise.all(document.getAnimations().map((each) => each.finished))")
    return page


def tap(page, taps):
    """Seats, moves and cards, as a referee taps them."""
    for word in taps.split():
        page.locator("[data-undo]" if word == "undo" else f"[data-tap='{word}']").tap()


def expect_text(page, text):
    expect(page.locator("textarea")).to_have_value(text)


def expect_fit_for_a_phone(page):
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert Axe().run(page).response["violations"] == []


def test_the_replay_steps_by_keyboard(visit):
    page = checked(visit, BOUT, viewport=DESKTOP)
    caption, table = page.locator("[data-caption]"), page.locator(".bout")
    expect(caption).to_have_text("The cards are dealt")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    expect(caption).to_have_text("Jānis transfers: 7♦")
    expect(table.get_by_role("img")).to_have_count(3)
    expect(page.locator(".listing [aria-current]")).to_have_text("2 transfer 7D")
    page.keyboard.press("ArrowLeft")
    expect(table.get_by_role("img", name="7♦")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator(".hands li", has_text="Līga").get_by_role("img")).to_have_count(5)


def test_an_illegal_record_opens_at_its_fault_and_steps_by_touch(visit):
    page = checked(visit, BOUT.replace("9C", "8C"), has_touch=True)
    caption = page.locator("[data-caption]")
    expect(page.locator("mark")).to_have_text("1 add 8C")
    expect(caption).to_contain_text("Anna cannot throw in 8♣")
    page.get_by_role("button", name="To the start").tap()
    page.locator("[data-table]").tap()
    expect(caption).to_have_text("Anna attacks: 7♥, 7♣")
    page.locator(".listing li", has_text="3 beat").tap()
    expect(caption).to_contain_text("Līga covers")
    expect_fit_for_a_phone(page)


def test_taps_write_the_notation_and_undo_takes_them_back(visit):
    page = recorder(visit)
    tap(page, "9S 7H 7C 2 7D 3 7H 9H 1 9C")
    expect(page.locator("[data-laid]").get_by_role("img")).to_have_count(5)
    tap(page, "take")
    expect_text(page, BOUT)
    tap(page, "undo undo undo undo undo undo")
    expect_text(page, CUKAS + "trump: 9S\n1 attack 7H\n")
    sizes = page.locator(".recorder button:visible").evaluate_all(
        "all => all.map(button => Math.min(button.offsetWidth, button.offsetHeight))"
    )
    assert min(sizes) >= 44
    expect_fit_for_a_phone(page)


def test_a_broken_rule_is_flagged_at_once(visit):
    page = recorder(visit)
    tap(page, "9S 1 7H 2 6H")
    prompt = page.locator("[data-prompt]")
    expect(prompt).to_contain_text("Jānis cannot cover 7♥ with 6♥")
    tap(page, "undo 8H")
    expect_text(page, CUKAS + "trump: 9S\n1 attack 7H\n2 beat 7H 8H\n")
    expect(prompt).not_to_contain_text("cannot")


def test_nothing_tapped_is_lost_to_the_network_or_a_reload(visit):
    page = recorder(visit)
    page.context.set_offline(True)
    tap(page, "9S 7H 7C 2 7D 3 7H 9H 1 9C take")
    expect(page.get_by_text("No connection")).to_be_visible()
    page.context.set_offline(False)
    page.reload()
    expect_text(page, BOUT)

    address = page.url
    page.context.set_offline(True)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Check").tap()
    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(address)
    expect_text(page, CUKAS)
    page.get_by_role("button", name="Bring it back").tap()
    expect_text(page, BOUT)


def test_a_record_sent_without_a_connection_goes_when_it_returns(visit):
    page = recorder(visit)
    page.context.set_offline(True)
    tap(page, "9S 7H take")
    page.get_by_role("button", name="Check").tap()
    page.context.set_offline(False)
    expect(page.locator(".listing li").last).to_have_text("2 take")


def test_a_cors_deal_needs_only_its_first_leader_and_its_cards(visit):
    record = bots.play_cors(CORS_PLAYERS, 2, Random(1)).as_seen()
    page = recorder(visit, "cors", CORS_PLAYERS, 2)
    tap(page, f"{record.moves[0].seat} 3C")
    expect(page.locator("[data-prompt]")).to_contain_text("2♣ must be led")
    tap(page, "undo")
    page.evaluate(
        "codes => codes.forEach(code => document.querySelector(`[data-tap='${code}']`).click())",
        [card.code for move in record.moves for card in move.cards],
    )
    expect_text(page, str(record))
    expect(page.locator("[data-prompt]")).to_contain_text("Points: Anna")
    page.get_by_role("button", name="Check").tap()
    expect(page.get_by_text("Valid.")).to_be_visible()


def test_every_card_and_the_trump_are_on_a_phones_screen_at_once(visit):
    page = recorder(visit, players=[f"Spēlētājs {n}" for n in range(7)])
    tap(page, "9S 7H")
    expect(page.locator("[data-trump]").get_by_role("img", name="9♠")).to_be_in_viewport(ratio=1)
    assert page.locator("[data-pack]").evaluate("pack => pack.getBoundingClientRect().bottom") < 680
    assert page.evaluate("scrollY") == 0
