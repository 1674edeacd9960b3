import pytest
from playwright.sync_api import expect

from tests.knockout.samples import seated_event, table
from tests.people import hire
from tests.registration.samples import add_players, make_event
from tests.registration.steps import names, online, url

pytestmark = pytest.mark.browser


def press(page, label):
    page.get_by_role("button", name=label, exact=True).click()


def test_a_player_registers_cancels_and_the_next_in_line_sees_the_place_come_free(visit):
    make_event(capacity=1)
    first, second = visit(url("register")), visit(url("register"))
    for page, name in ((first, "Jānis Bērziņš"), (second, "Līga Kalniņa")):
        page.get_by_label("Name and surname").fill(name)
        press(page, "Register")
        expect(page.get_by_role("heading", name=name)).to_be_visible()
    expect(first.locator(".qr")).to_be_visible()
    expect(second.get_by_text("You are number 1 on the waiting list")).to_be_visible()
    first.get_by_role("link", name="Cancel the entry").click()
    press(first, "Cancel the entry")
    expect(second.get_by_text("You have a place")).to_be_visible(timeout=15_000)


def test_a_waiter_is_warned_of_a_namesake_and_gets_a_numbered_receipt(visit_as):
    event = make_event()
    online(event, "Jānis Bērziņš")
    page = visit_as(hire(event, "desk"))
    page.get_by_label("Name and surname").fill("Janis Berzins")
    press(page, "Register")
    page.get_by_label("This is a different person").check()
    press(page, "Register")
    expect(page.locator(".receipt")).to_contain_text("Janis Berzins #2")
    expect(page.locator(".receipt")).to_contain_text("Receipt 1")
    expect(page.get_by_label("Name and surname")).to_be_empty()
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_door_takes_three_letters_and_one_tap_which_can_be_undone(visit_as):
    event = make_event()
    janis, _ = add_players(event, ["Jānis Bērziņš", "Līga Kalniņa"], checked_in=False)
    page = visit_as(hire(event, "organiser"))
    page.goto(url("door"))
    page.get_by_role("searchbox").press_sequentially("ber")
    expect(page.get_by_text("Līga Kalniņa")).to_have_count(0)
    page.get_by_role("button", name="and check in").click()
    expect(page.locator(".notice.success")).to_contain_text("Receipt 1")
    expect(page.get_by_role("searchbox")).to_be_focused()
    assert (names(event.entries.present()), janis.cash) == (["Jānis Bērziņš"], 2)
    page.locator(".notice.success").get_by_role("button", name="Undo").click()
    press(page, "Go ahead")
    expect(page.get_by_text("The check-in has been taken back.")).to_be_visible()
    assert (names(event.entries.present()), janis.cash) == ([], 0)


def test_undo_takes_no_tap_as_it_comes_under_the_finger_at_the_door(visit_as):
    event = make_event()
    add_players(event, ["Jānis Bērziņš"], checked_in=False)
    page = visit_as(hire(event, "organiser"))
    page.goto(f"{url('door')}?q=ber")
    page.add_init_script("""addEventListener("DOMContentLoaded", () => {
        const undo = document.querySelector(".notice.success button");
        window.taps = getComputedStyle(undo).pointerEvents;
    })""")
    page.get_by_role("button", name="and check in").click()
    expect(page.locator(".notice.success")).to_contain_text("Receipt 1")
    page.wait_for_load_state()
    assert page.evaluate("taps") == "none"


def test_a_tap_at_the_door_with_no_network_keeps_the_list_and_counts_once_later(visit_as):
    event = make_event()
    add_players(event, ["Jānis Bērziņš"], checked_in=False)
    page = visit_as(hire(event, "referee"))
    page.goto(url("door"))
    page.context.set_offline(True)
    page.get_by_role("button", name="and check in").click()
    expect(page.locator("[data-part=tap-again]")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("button", name="and check in").click()
    expect(page.locator(".notice.success")).to_contain_text("Receipt 1")
    assert event.payments.count() == 1


def test_staff_keep_their_tabs_on_a_public_page(visit_as):
    page = visit_as(hire(make_event(), "referee"))
    page.get_by_role("link", name="Public page").click()
    page.wait_for_url("**/events/cup/")
    expect(page.get_by_role("navigation").get_by_role("link", name="Door")).to_be_visible()


def test_long_names_are_shown_whole_on_the_finals_buttons(visit_as):
    people = [f"Maria del Carme Fernández-Villaverde {end}" for end in ("Rodríguez", "Ramírez")]
    event = seated_event([*people, "Montserrat Puigdomènech", "Pau"])
    page = visit_as(hire(event, "referee"), locale="ca")
    page.goto(f"/events/cup/tables/{table(event).pk}/")
    page.locator(".taps").get_by_text(people[0]).click()
    expect(page.locator("#save")).to_contain_text(people[0])
    cut_off = "spans => spans.map((span) => span.scrollHeight - span.clientHeight > 3)"
    assert page.locator(".taps span, #save span").evaluate_all(cut_off) == [False] * 5
