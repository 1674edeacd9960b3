"""Back, Forward and reload, in Chromium: no form is sent again, and no error page shows."""

from datetime import date

import pytest
from playwright.sync_api import expect

from tests.knockout.samples import finish_stage, seated_event, table
from tests.people import hire
from tests.registration.samples import add_players, make_event
from tests.seasons.samples import a_season
from tournaments.core.models import AccountLink, User

pytestmark = pytest.mark.browser


def press(page, label):
    with page.expect_event("load"):
        page.get_by_role("button", name=label, exact=True).first.click()


def travel(page, *moves):
    """The heading after each move. Fails if a move posts anything, or ends on an error."""
    methods, headings = set(), []
    page.on(
        "request", lambda request: request.is_navigation_request() and methods.add(request.method)
    )
    for move in moves:
        assert {"back": page.go_back, "forward": page.go_forward, "reload": page.reload}[move]().ok
        headings.append(page.locator("h1").inner_text())
    assert methods == {"GET"}
    return headings


def test_the_preview_of_a_form_gives_way_to_the_page_before(visit_as):
    event = make_event()
    add_players(event, ["Anna"])
    page = visit_as(hire(event, "organiser"))
    page.goto("/events/cup/settings/postpone/")
    page.get_by_label("New day").fill("2040-01-01")
    press(page, "Save")
    press(page, "Go ahead")
    headings = travel(page, "back", "back", "forward", "reload", "forward")
    assert headings == ["Postpone"] * 4 + ["Settings"]
    assert event.audit_entries.filter(code="event.postponed").count() == 1


def test_the_preview_of_a_button_gives_way_to_the_buttons_page(visit_as):
    event = seated_event(16)
    finish_stage(event)
    page = visit_as(hire(event, "organiser"))
    pad = f"/events/cup/tables/{table(event).pk}/"
    page.goto(pad)
    title = page.locator("h1").inner_text()
    remove = page.locator("form[action$='/remove/'] button")
    for leave in (lambda: travel(page, "reload"), lambda: travel(page, "back", "forward")):
        with page.expect_event("load"):
            remove.evaluate("button => button.click()")
        expect(page.locator("h1")).to_have_text("Before anything changes")
        assert set(leave()) == {title}
    assert len(table(event).deals) == 1


def test_a_form_that_came_back_with_errors(visit_as):
    page = visit_as(hire(make_event(), "organiser"))
    page.goto("/events/cup/settings/desks/new/")
    for name in ("Upe", "Libava", "Osta"):
        page.get_by_label("Name").fill(name)
        press(page, "Save")
    headings = travel(page, "back", "reload", "back", "forward", "forward")
    assert headings == ["Add a desk"] * 4 + ["Settings"]


def test_an_upload_that_was_refused_then_previewed_and_imported(visit_as):
    event = make_event()
    page = visit_as(hire(event, "organiser"))
    page.goto("/events/cup/import/")
    for content in (b"", b"name\nAnna"):
        file = {"name": "list.csv", "mimeType": "text/csv", "buffer": content}
        page.get_by_label("File").set_input_files(file)
        press(page, "Preview")
    press(page, "Import")
    assert travel(page, "back", "back", "reload") == ["Entries"] + ["Import an entry list"] * 2
    assert event.entries.count() == 1


def test_a_records_check(visit):
    page = visit("/records/")
    page.get_by_role("textbox").fill("game: cukas")
    press(page, "Check")
    page.goto("/")
    assert travel(page, "back", "reload") == ["Check and replay a deal"] * 2
    expect(page.get_by_role("textbox")).to_have_value("game: cukas")


def test_a_double_tap_sends_a_form_once(visit):
    page = visit(AccountLink.objects.create(name="Inese").get_absolute_url())
    page.get_by_label("Username").fill("inese")
    for box in page.locator("[type=password]").all():
        box.fill("a long phrase")
    is_stopped = page.evaluate("""() => {
        const stopped = [], button = document.querySelector("main button");
        addEventListener("submit", (event) => stopped.push(event.defaultPrevented));
        button.click();
        button.click();
        return stopped;
    }""")
    assert is_stopped == [False, True]
    page.wait_for_url("/staff/")
    assert User.objects.get().username == "inese"


def test_a_form_that_back_fills_in_again_takes_effect_once(visit_as):
    event = make_event()
    page = visit_as(hire(event, "organiser"))
    page.goto("/competitions/cup/staff/")
    for name in ("Sergi", "Sergi", "Marta"):
        page.get_by_label("Name").fill(name)
        press(page, "Make the link")
        page.go_back()
    assert event.staff.filter(name__in=["Sergi", "Marta"]).count() == 2


def test_the_error_of_a_form_far_down_its_page_is_in_view(visit_as):
    season = a_season()
    for day in range(1, 25):
        season.timbes.create(date=date(2026, 2, day), venue="Cal Pep")
    page = visit_as(hire(season, "organiser"))
    page.goto("/seasons/club/manage/")
    page.locator("[name=date]").fill("2026-02-03")
    page.locator("[name=venue]").fill("Elsewhere")
    page.locator("form:has([name=venue]) button").click()
    expect(page.locator("form :is(.errorlist, .notice.error)")).to_be_in_viewport()
