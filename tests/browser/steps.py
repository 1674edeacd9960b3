"""Moving about the site as a person does."""

from playwright.sync_api import expect

from tournaments.core.services.accounts import owner_link


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def go(page, tab):
    page.get_by_role("navigation").get_by_role("link", name=tab, exact=True).click()


def sign_in_as_owner(visit, viewport):
    page = visit(owner_link().get_absolute_url(), viewport)
    page.get_by_label("Username").fill("olga")
    for box in page.locator("[type=password]").all():
        box.fill("a long walk home")
    press(page, "Save and sign in")
    return page


def open_table(phone, name):
    go(phone, "Tables")
    phone.locator(".tile").get_by_text(name, exact=True).first.click()
    expect(phone.locator(".taps")).to_be_visible()
    return phone.locator(".taps span").all_inner_texts()


def tap(phone, name):
    phone.locator(".taps").get_by_text(name, exact=True).click()


def enter(phone, *going_out):
    """Taps all but the loser, who is filled in, and saves."""
    before = phone.locator(".deals li[id]").count()
    for name in going_out:
        tap(phone, name)
    press(phone, "Save the deal")
    expect(phone.locator(".deals li[id]")).to_have_count(before + 1)
    phone.wait_for_function("() => !cccjQueue.pending(document.forms.deal.dataset.queue).length")
