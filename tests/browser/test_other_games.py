"""A whole game of each kind on a phone, by its keys alone. The totals are worked out by hand."""

from datetime import date

import pytest
from playwright.sync_api import expect

from tests.people import hire
from tests.scoring.taps import press, shows_deal
from tests.seasons.samples import NAMES, a_pad, a_season, member, totals

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
expect.set_options(timeout=15_000)
SMALL_PHONE = {"width": 360, "height": 600}


def open_pad(visit_as, game):
    page = visit_as(hire(game.timba.season, "scorer"), SMALL_PHONE, has_touch=True)
    page.get_by_role("link", name="Score pad").click()
    expect(page.locator(".keys")).to_be_visible()
    return page


def key(page, name):
    return page.locator(".keys").get_by_role("button", name=name, exact=True)


def keys(page, names):
    for name in names.split():
        key(page, {">": "Next →", "-": "Minus", "<": "Delete the last digit"}.get(name, name)).tap()


def deal(page, names):
    keys(page, names)
    press(page, "Save the deal")


def board(page, *figures):
    expect(page.locator("#board li b")).to_have_text([*map(str, figures)])


def ends(page, *lines):
    """Each line is a place, a name, a total and the season's points."""
    expect(page.locator("#result tbody tr")).to_have_text([*lines], use_inner_text=True)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_pocha_partly_off_line(visit_as):
    game = a_pad(a_season(), "Pocha", hands=[10, 10, 2, 1])
    page = open_pad(visit_as, game)
    keys(page, "2 4 0")  # Biel, Carla and Dídac bid.
    expect(page.get_by_text("Anna may not bid 4.")).to_be_visible()
    expect(key(page, "4")).to_be_disabled()
    keys(page, "3 3")
    page.reload()
    keys(page, "4 0")
    # Playwright leaves the page wherever its last attempt at a tap has scrolled it.
    page.locator("#typed .primary").evaluate(
        "button => scrollBy(0, button.getBoundingClientRect().bottom + 2 - innerHeight)"
    )
    for part in ("#board", "#typed .cells >> nth=0", ".keys", "#typed .primary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.locator("[data-cell]:not([inputmode=none])").count() == 0
    press(page, "Save the deal")
    shows_deal(page, 2)
    board(page, 25, -5, 30, 10)

    page.context.set_offline(True)
    deal(page, "5 1 1 1 5 3 1")  # From Carla: 5/5, 1/3, 1/1, 1/1.
    board(page, 40, 10, 65, 0)
    expect(page.locator("#board [data-fill=dealer]")).to_have_text("Carla")
    expect(page.locator("[data-fill=note]")).to_have_text("Cards: 2")
    expect(key(page, "3")).to_be_disabled()
    deal(page, "2 0 1 0 2")  # From Dídac: 2/2, 0/0, 1/0, 0/0.
    board(page, 50, 5, 75, 20)
    assert totals(game) == [25, -5, 30, 10]

    page.context.set_offline(False)
    shows_deal(page, 4)
    keys(page, "0 0 0 0")
    page.locator("#ask-tricks").get_by_label("Carla").tap()
    press(page, "Save the deal")
    ends(page, "1 Carla 70 10", "2 Anna 60 7", "3 Dídac 30 5", "4 Biel 15 2")


def test_king(visit_as):
    page = open_pad(visit_as, a_pad(a_season(), "King", 3))
    deal(page, "9 9 0")
    expect(page.locator("#ask-taken [data-tally]")).to_have_text("18 / 13")
    board(page, 0, 0, 0)
    press(page, "Clear")
    for number, typed in enumerate(["4 4", "8", "1 3"], 2):
        deal(page, typed)
        shows_deal(page, number)
    expect(page.locator("[data-fill=note]")).to_have_text("Avoid the 12 of cups")
    page.locator("#ask-taken").get_by_label("Carla").tap()
    page.context.set_offline(True)
    press(page, "Save the deal")
    deal(page, "0 7")
    page.get_by_role("group", name="but one").get_by_label("Anna").tap()
    page.locator("#ask-last").get_by_label("Biel").tap()
    press(page, "Save the deal")
    board(page, -4 - 8 - 2 - 2, -4 - 6 - 7 - 3, -5 - 4 - 3)
    for typed in ("13", "0 6", "1 2"):
        deal(page, typed)
    expect(page.get_by_text("That was the last deal")).to_be_visible()
    page.context.set_offline(False)
    ends(page, "1 Carla 5 10", "2 Anna -2 6", "3 Biel -12 2")


def test_chinchon_with_a_reentry_off_line(visit_as):
    page = open_pad(visit_as, a_pad(a_season(), "Chinchón", 3))
    deal(page, "1 2 > −10 > 3 1 < 0")
    shows_deal(page, 2)
    page.context.set_offline(True)
    deal(page, "9 5 > 5 > 2 0")
    expect(page.locator("#board [data-out]")).to_contain_text("Anna")
    expect(page.locator("#ask-points").get_by_label("Anna")).to_be_disabled()
    page.get_by_label("Anna re-enters on 50").check()
    deal(page, "6 0 > 4 > 7")
    board(page, 110, -1, 57)
    expect(page.locator("#board [data-fill=dealer]")).to_have_text("Biel")
    page.get_by_text("Not sent yet:").click()
    expect(page.get_by_role("button", name="Change", exact=True)).to_have_count(1)
    page.get_by_text("Not sent yet:").click()
    page.context.set_offline(False)
    shows_deal(page, 4)
    deal(page, "9 > 0")
    shows_deal(page, 5)
    page.get_by_text("Somebody made a chinchón").click()
    page.locator("#chinchon").get_by_label("Biel").check()
    page.get_by_text("Somebody made a chinchón").click()
    expect(page.locator("#ask-points").get_by_label("Biel")).to_be_enabled()
    page.get_by_text("Somebody made a chinchón").click()
    page.locator("#chinchon").get_by_label("Carla").check()
    press(page, "Save the deal")
    ends(page, "1 Carla 57 10", "2 Biel 8 6", "3 Anna 110 2")


def test_remigio(visit_as):
    page = open_pad(visit_as, a_pad(a_season(), "Remigio", limit=50))
    deal(page, "5 0 > 5 1 > 0 > 2 0")
    shows_deal(page, 2)
    deal(page, "3 0 > 0 > 3 1")  # Biel stays out. Anna has 80, and Dídac 51.
    ends(page, "1 Carla 0 10", "2 Dídac 51 7", "3 Anna 80 5", "4 Biel 51 2")


def test_the_plain_pad_and_a_correction_by_its_keys(visit_as):
    page = open_pad(visit_as, a_pad(a_season(), "Cul", 2))
    deal(page, "- 7 > 1 2")
    shows_deal(page, 2)
    page.get_by_role("link", name="Correct deal 1").click()
    page.get_by_label("Anna").tap()
    keys(page, "1 7")
    press(page, "Save")
    board(page, 17, 12)
    page.get_by_label("The game ends here").check()
    press(page, "Save the deal")
    ends(page, "1 Biel 12 10", "2 Anna 17 2")


# The places of the club's Cors tournament of 24 July 2004, with made-up names.
PLACES_2004 = ["2314", "1423", "2143", "3142", "2314", "1234", "2341", "4321"]


def test_the_summer_tournament_of_2004(visit_as, visit):
    season = a_season(first_day=date(2004, 7, 24), last_day=date(2004, 7, 24))
    for name in NAMES[:4]:
        member(season, name)
    page = visit_as(hire(season, "organiser"))
    page.get_by_role("link", name="Plan the tournament").click()
    press(page, "Save")
    page.get_by_role("link", name="Add games to the plan").click()
    page.get_by_label("How many games").fill("8")
    press(page, "Add")
    page.get_by_role("link", name="Go to the tournament").click()
    projector, seatings = visit("/seasons/club/projector/", {"width": 1280, "height": 720}), []
    for number, places in enumerate(PLACES_2004, 1):
        expect(page.locator("#next-game h2")).to_have_text(f"Cors, game {number}")
        page.get_by_role("link", name="Enter a final result").click()
        page.get_by_label("Places").check()
        seatings.append(page.locator(".finish option:checked").all_inner_texts()[:4])
        for seat, name in enumerate(seatings[-1], 1):
            page.get_by_label(f"Result {seat}", exact=True).fill(places[NAMES.index(name)])
        press(page, "Save")
    table = [
        "Anna 7 10 7 5 7 10 7 2 55 1",
        "Biel 5 2 10 10 5 7 5 5 49 2",
        "Carla 10 7 2 2 10 5 2 7 45 3",
        "Dídac 2 5 5 7 2 2 10 10 43 4",
    ]
    for screen in (page, projector):
        expect(screen.locator(".summer tbody tr")).to_have_text(table, use_inner_text=True)
    assert [seats[0] for seats in seatings] == NAMES[:4] * 2
    assert len(set(map(tuple, seatings))) == 8
