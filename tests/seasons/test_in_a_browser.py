"""A scorer's second steps, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.people import hire
from tests.seasons.pages import url
from tests.seasons.samples import NAMES, a_table
from tests.servers import wait_for

pytestmark = [pytest.mark.browser, pytest.mark.django_db(transaction=True)]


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
