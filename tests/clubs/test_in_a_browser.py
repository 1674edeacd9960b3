import pytest
from playwright.sync_api import expect

from tests.clubs.samples import all_time, person
from tests.conftest import PHONE
from tests.people import hire

pytestmark = pytest.mark.browser


def test_a_merge_on_a_phone_then_back_and_an_undo(visit, club):
    before, anna = all_time(), person("Anna")
    page = visit(hire(club, "organiser").get_absolute_url(), PHONE)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Edit: Ana").click()
    page.get_by_role("link", name="Merge with a duplicate").click()
    page.get_by_label("Is the same person as").select_option(str(anna.pk))
    page.get_by_role("button", name="Merge").click()
    expect(page.get_by_text("Temporada 2024. Anna: rank 4 → 1")).to_be_visible()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_text("Merged into this person")).to_be_visible()
    assert all_time()[0] == (1, "Anna", 35, 5, 2)

    page.go_back()
    page.reload()
    page.get_by_role("link", name="Edit: Anna").click()
    page.get_by_role("button", name="Undo the merge").click()
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_role("link", name="Edit: Ana")).to_be_visible()
    assert all_time() == before
