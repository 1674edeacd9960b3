"""One game's final result entered twice, over plain HTTP and over HTTPS."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_on
from tests.people import SCORER, hire
from tests.scoring.taps import press
from tests.seasons.pages import url
from tests.seasons.samples import a_season, a_table, member, totals
from tournaments.seasons.services import tables, timbes

pytestmark = [pytest.mark.browser, pytest.mark.servers]


def save_king(page, scores):
    page.locator("[name=kind]").select_option(label="King")
    for seat, (name, score) in enumerate(scores.items(), 1):
        page.locator(f"[name=seat_{seat}]").select_option(label=name)
        page.locator(f"[name=result_{seat}]").fill(str(score))
    page.get_by_role("button", name="Save").click()


def test_save_back_mend_and_save_leaves_one_game(phone):
    season = a_season()
    tables.suspend(season, SCORER, a_table(season).pk)
    timba = timbes.schedule(season, SCORER)
    page = phone(url("night", timba.pk), hire(season, "scorer"))
    expect(page.get_by_role("button", name="Resume the game")).to_be_visible()
    assert faults_on(page) == []
    page.get_by_role("link", name="Enter a final result").click()
    save_king(page, {"Anna": 5, "Biel": -8})
    expect(page.get_by_text("is saved: Anna 5, Biel -8.")).to_be_visible()

    page.go_back()
    save_king(page, {"Anna": 5, "Biel": 8})
    expect(page.get_by_text("This looks like game 1.")).to_be_in_viewport()
    assert faults_on(page) == []
    page.get_by_label("Replace game 1 with mine").check()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_text("Biel: rank 2 → 1, points 2 → 10.")).to_be_visible()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_text("is saved: Biel 8, Anna 5.")).to_be_visible()
    assert totals(timba.games.get(state="finished")) == [5, 8]


def test_a_result_that_two_scorers_enter_is_one_game(phone):
    timba, scores = timbes.schedule(season := a_season(), SCORER), {"Anna": 5, "Biel": -8}
    for name in scores:
        member(season, name)
    scorers = [season.staff.create(name=name, role="scorer") for name in ("Sergi", "Marta")]
    a, b = (phone(url("night", timba.pk), staff) for staff in scorers)
    for page in (a, b):
        page.get_by_role("link", name="Enter a final result").click()
    save_king(a, scores)
    expect(a.get_by_text("is saved: Anna 5, Biel -8.")).to_be_visible()
    save_king(b, scores)
    expect(b.get_by_text("This looks like game 1.")).to_be_in_viewport()
    b.locator("[value^=keep]").check()
    with b.expect_navigation():
        press(b, "Go ahead")
    assert [totals(game) for game in timba.games.all()] == [[5, -8]]
