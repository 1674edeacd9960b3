"""Moving about the site as a person does."""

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
