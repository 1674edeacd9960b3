"""Records on a phone while a second one changes the sheet, over plain HTTP and over HTTPS."""

import re
from random import Random

import pytest
from django.urls import reverse
from playwright.sync_api import expect

import games
from tests.knockout.samples import play, seated_event, seating_of, table
from tests.people import REFEREE, hire
from tests.records.test_at_a_table import IN_ORDER, address, recorded
from tests.records.test_browser import tap
from tests.records.test_pages import ILLEGAL, VALID
from tests.scoring.taps import press
from tests.servers import wait_for
from tournaments.scoring.services import deals

pytestmark = [pytest.mark.browser, pytest.mark.servers]


@pytest.fixture
def event(transactional_db):
    return seated_event(12)


def other_referee(phone, event):
    staff = event.staff.create(name="Rihards", role="referee")
    return phone(reverse("knockout:pad", args=["cup", table(event).pk]), staff)


def correct(page, event):
    """Turns the first deal's order round."""
    before = table(event).deals[0].result
    page.get_by_role("link", name="Correct").click()
    for box in page.locator("[name^=form-0-player]").all():
        box.fill(str(7 - int(box.input_value())))
    press(page, "Save")
    wait_for(lambda: table(event).deals[0].result != before)


def remove(page, event):
    press(page, "Remove")
    wait_for(lambda: not table(event).deals)


@pytest.mark.parametrize(("change", "saved"), [(correct, [False, True]), (remove, [True])])
def test_half_a_record_is_offered_again_and_can_be_saved(phone, event, change, saved):
    state = play(event, table(event), IN_ORDER)
    whole = str(games.read(seating_of(state, 2).play(Random(1))).as_seen())
    opening = re.search(r"trump: (\w+)\n\d attack (\w+)", whole)
    page = phone(address(state, 2), hire(event, "referee"), has_touch=True)
    tap(page, " ".join(opening.groups()))
    assert page.locator("[data-pack]").evaluate("pack => pack.getBoundingClientRect().bottom") < 680
    change(other_referee(phone, event), event)
    page.reload()
    page.get_by_role("button", name="Bring it back").tap()
    expect(page.locator("textarea")).to_have_value(whole[: opening.end()] + "\n")
    page.get_by_text("Type, paste or upload the record").tap()
    page.locator("textarea").fill(whole)
    page.get_by_role("button", name="Check and save").tap()
    page.get_by_label("A new one").check()
    page.get_by_role("button", name="Check and save").first.tap()
    expect(page.get_by_text("the deal is saved with it")).to_be_visible()
    assert recorded(event) == saved


@pytest.mark.parametrize(
    ("change", "warning"), [(correct, "was corrected"), (remove, "was removed")]
)
def test_a_replay_stops_being_valid_when_another_phone_changes_its_deal(
    phone, event, change, warning
):
    state = table(event)
    deal = deals.enter_record(event, REFEREE, state.pk, 1, seating_of(state, 1).play(Random(1)))
    page = phone(deal.record.get_absolute_url())
    expect(page.locator("h1")).to_contain_text("Stage 1, Table 1 · Deal 1")
    expect(page.locator("main .notice.success")).to_contain_text("Valid")
    change(other_referee(phone, event), event)
    page.reload()
    expect(page.get_by_text(warning)).to_be_visible()
    expect(page.locator("main .notice.success")).to_have_count(0)


def test_a_deal_that_is_not_there_and_an_illegal_record_among_several_are_said(phone, event):
    page = phone(address(table(event), 99), hire(event, "referee"))
    expect(page.get_by_text("This table has no deal 99.")).to_be_visible()
    page.goto("/records/")
    page.get_by_role("textbox").fill(VALID + ILLEGAL + VALID)
    press(page, "Check")
    expect(page.locator("#overall.error")).to_contain_text("Illegal: 1. Valid: 2.")
