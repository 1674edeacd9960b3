"""Two phones at one Cors game in Chromium, over plain HTTP and over HTTPS."""

import pytest
from playwright.sync_api import expect

from tests.scoring.taps import cut, press, shows_deal, spots, type_deal
from tests.seasons.samples import a_season, a_table, play, totals
from tournaments.seasons.state.sheet import state_of

pytestmark = [pytest.mark.browser, pytest.mark.servers]


@pytest.fixture
def scorer(phone):
    def at(game, name):
        staff = game.timba.season.staff.create(name=name, role="scorer")
        return phone(f"/seasons/club/tables/{game.pk}/", staff)

    return at


def open_renunci(page, name):
    page.locator("#renunci summary").click()
    page.locator("#renunci").get_by_label(name).check()


def test_a_renunci_that_two_phones_enter_is_charged_once(scorer):
    game = a_table(a_season())
    a, b = scorer(game, "Sergi"), scorer(game, "Marta")
    before = spots(b)
    for page in (b, a):
        open_renunci(page, "Anna")
    press(a, "Enter the renunci")
    expect(b.get_by_text("This came while you were entering yours.")).to_be_visible()
    assert spots(b) == before
    press(b, "Enter the renunci")
    press(b, "No, count it once")
    expect(a.locator(".question")).to_have_count(0)
    assert (totals(game), state_of(game).disputes) == ([26, 0, 0, 0], [])


def test_a_disputed_renunci_goes_with_the_deal_before_it(scorer):
    game = a_table(a_season())
    deal = play(game, "13 0q 0 0")
    a, b = scorer(game, "Sergi"), scorer(game, "Marta")
    open_renunci(a, "Anna")
    open_renunci(b, "Biel")
    press(a, "Enter the renunci")
    expect(b.locator("#last")).to_contain_text("Anna +26")
    press(b, "Enter the renunci")
    expect(b.locator(".versions")).to_be_visible()
    a.goto(f"/seasons/club/tables/{game.pk}/deals/{deal.pk}/")
    press(a, "Take this deal back")
    press(a, "Go ahead")
    expect(b.locator(".question")).to_have_count(0)
    assert totals(game) == [0, 0, 0, 0]


def test_a_slip_that_reaches_the_limit_off_line_can_be_mended(scorer):
    game = a_table(a_season())
    play(game, *["12q 1 0 0"] * 3)
    a = scorer(game, "Sergi")
    cut(a)
    type_deal(a, 12, 1, queen=0)
    press(a, "Save the deal")
    expect(a.get_by_text("That was the last deal")).to_be_visible()
    a.get_by_text("Not sent yet:").click()
    press(a, "Change")
    type_deal(a, 1, 12, queen=1)
    press(a, "Save the deal")
    type_deal(a, 0, 0, 13, queen=3)
    press(a, "Save the deal")
    a.wifi.mend()
    shows_deal(a, 6)
    assert totals(game) == [76, 28, 13, 13]


def test_the_inputs_stay_where_they_are_as_the_turn_goes_round(scorer):
    game = a_table(a_season(), ["Montserrat Puigdomènech", "Montserrat Pujol", *"CDEFG"])
    a = scorer(game, "Sergi")
    save = a.get_by_role("button", name="Save the deal")
    before = save.evaluate("button => button.getBoundingClientRect().y + scrollY")
    for number, row in enumerate(["- - - 1q 4 4 4", "4 - - - 1q 4 4", "4 4 - - - 4 1q"], 2):
        play(game, row)
        shows_deal(a, number)
        assert save.evaluate("button => button.getBoundingClientRect().y + scrollY") == before
