"""A scorer's second steps, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_accessibility import faults_on
from tests.people import SCORER, hire
from tests.seasons.pages import url
from tests.seasons.samples import NAMES, a_table, totals
from tests.servers import wait_for
from tournaments.seasons.services import tables, timbes

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


def save_king(page, scores):
    page.locator("[name=kind]").select_option(label="King")
    for seat, (name, score) in enumerate(scores.items(), 1):
        page.locator(f"[name=seat_{seat}]").select_option(label=name)
        page.locator(f"[name=result_{seat}]").fill(str(score))
    page.get_by_role("button", name="Save").click()


def test_save_back_mend_and_save_leaves_one_game(season, visit_as):
    tables.suspend(season, SCORER, a_table(season).pk)
    timba, page = timbes.schedule(season, SCORER), visit_as(hire(season, "scorer"))
    page.goto(url("night", timba.pk))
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


def test_a_scorer_changes_table_with_no_network(season, visit_as):
    for names in (NAMES[:4], ["Pau", "Ona", "Jan", "Iu"]):
        game = a_table(season, names, season.tonight)
    page = visit_as(hire(season, "scorer"))
    is_kept = "path => Object.keys(sessionStorage).some((name) => name.endsWith(path))"
    wait_for(lambda: page.evaluate(is_kept, url("pad", game.pk)))
    page.context.set_offline(True)
    page.get_by_role("link", name="Score pad").first.click()
    expect(page.locator("#board")).to_contain_text("Anna")
    page.get_by_role("link", name="Club nights").first.click()
    page.get_by_role("link", name="Score pad").last.click()
    expect(page.locator("#board")).to_contain_text("Pau")
