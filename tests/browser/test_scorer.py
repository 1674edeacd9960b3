import pytest
from playwright.sync_api import expect

from tests.people import SCORER, hire
from tests.scoring.taps import press, type_deal
from tests.seasons.samples import NAMES, a_season, a_table, member, play, totals
from tournaments.seasons.services import striking

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]
expect.set_options(timeout=15_000)


def save(page):
    press(page, "Save the deal")


def open_pad(visit_as, game, **options):
    page = visit_as(hire(game.timba.season, "scorer"), **options)
    page.get_by_role("link", name="Score pad").click()
    expect(page.locator("#deal")).to_be_visible()
    return page


def test_a_scorer_runs_a_club_night_on_a_phone(visit_as):
    season = a_season()
    for name in NAMES:
        member(season, name)
    page = visit_as(hire(season, "scorer"))
    page.get_by_role("button", name="Go to tonight's timba").click()
    for name in NAMES[:4]:
        page.get_by_label(name).check()
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Draw seats and dealers").click()
    winner = page.locator("#board li span").first.inner_text()
    for deal in range(1, 5):
        expect(page.locator("#deal h2")).to_contain_text(f"Deal {deal}")
        page.get_by_role("button", name=f"Took all 26: {winner}").click()
        save(page)
        if deal > 1:
            press(page, f"Yes, add it as deal {deal}")
    press(page, "Go ahead")
    expect(page.get_by_text("The game is over")).to_be_visible()
    page.get_by_role("link", name="Standings").click()
    expect(page.locator(".standings tbody tr").first).to_contain_text(winner)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_pad_takes_several_deals_off_line(visit_as):
    game = a_table(a_season(), 5)
    page = open_pad(visit_as, game)
    page.context.set_offline(True)
    type_deal(page, 5, 0, 6, queen=0)
    expect(page.get_by_label("Hearts: Èlia")).to_have_value("2")
    save(page)
    expect(page.locator(".turn b")).to_have_text(["Biel", "Biel"])
    expect(page.locator("[data-fill=note]")).to_contain_text("right")
    page.locator("#renunci summary").click()
    page.locator("#renunci").get_by_label("Anna").check()
    page.get_by_role("button", name="Enter the renunci").click()
    expect(page.get_by_text("Played again", exact=True)).to_be_visible()
    type_deal(page, 13, queen=1)
    save(page)
    expect(page.locator("#board li b")).to_have_text(["39", "18", "13", "6", "2"])
    expect(page.locator(".turn b")).to_have_text(["Carla", "Carla"])
    assert totals(game) == [0] * 5
    page.context.set_offline(False)
    expect(page.locator(".sheet tfoot td")).to_have_text(["39", "18", "13", "6", "2"])
    expect(page.locator("#board li b")).to_have_text(["39", "18", "13", "6", "2"])


def test_a_half_typed_deal_keeps_its_number_when_another_phone_enters_it(visit_as):
    game = a_table(a_season())
    page = open_pad(visit_as, game)
    type_deal(page, 1, 2, 3, queen=0)
    play(game, "4 4 4 1q")
    expect(page.get_by_text("This came while you were entering yours.")).to_be_visible()
    save(page)
    expect(page.get_by_text("deal 1 has two results")).to_be_visible()
    assert totals(game) == [4, 4, 4, 14]


def test_the_pad_works_without_scripts(visit_as):
    game = a_table(a_season())
    page = open_pad(visit_as, game, java_script_enabled=False)
    type_deal(page, 1, 2, 3, queen=0)
    save(page)
    expect(page.locator("#board li b")).to_have_text(["14", "2", "3", "7"])


def test_a_half_typed_deal_outlives_a_reload_and_its_last_count_still_follows(visit_as):
    page = open_pad(visit_as, a_table(a_season()))
    type_deal(page, 1, 2, 3, queen=0)
    page.reload()
    expect(page.get_by_label("Hearts: Dídac")).to_have_value("7")
    expect(page.get_by_label("Q♠: Anna")).to_be_checked()
    page.get_by_label("Hearts: Anna").fill("2")
    expect(page.get_by_label("Hearts: Dídac")).to_have_value("6")


def test_an_open_page_says_when_its_game_is_struck_out_and_comes_back_with_it(visit):
    game = a_table(season := a_season())
    page = visit(f"/seasons/club/games/{game.pk}/")
    striking.strike_out(season, SCORER, game.pk)
    expect(page.get_by_text("This page is no longer there")).to_be_visible(timeout=15_000)
    expect(page.locator("#game")).to_be_hidden()
    striking.bring_back(season, SCORER, game.pk)
    expect(page.locator("#game")).to_be_visible(timeout=15_000)
    expect(page.get_by_text("This page is no longer there")).to_be_hidden()


def test_a_search_with_no_network_says_that_the_list_has_not_changed(visit_as):
    season = a_season()
    a_table(season)
    page = visit_as(hire(season, "organiser"))
    page.goto("/seasons/club/members/")
    page.get_by_role("searchbox").focus()
    page.wait_for_function("() => window.htmx")
    page.context.set_offline(True)
    page.get_by_role("searchbox").fill("anna")
    expect(page.get_by_text("the list has not changed")).to_be_visible()
