"""An event's year in Chromium, with a real mail server, from making it to holding it again."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.steps import go, press, sign_in_as_owner
from tests.conftest import DESKTOP
from tests.publicity.samples import file_of, noise
from tests.registration.steps import delivered
from tournaments.knockout.rehearsal import Rehearsal
from tournaments.registration.models import Event, Invitee

pytestmark = pytest.mark.browser
expect.set_options(timeout=15_000)

LANGUAGES = {"anna": "lv", "pau": "ca", "tom": "en", "ilze": "lv", "nuria": "ca"}
PLACED = {"lv": "Jums ir vieta", "ca": "Tens plaça", "en": "You have a place"}
WAITING = {"lv": "sarakstā esat 1. vietā", "ca": "número 1 de la llista", "en": "waiting list"}
CANCELLED = {"lv": "Jūsu pieteikums ir atcelts"}
AGAIN = {"ca": "Tornem a jugar"}


def check_mail(postbox, **expected):
    """Just these people have one new mail each, in their language, that states this."""
    delivered(postbox)
    letters = {letter["To"].partition("@")[0]: letter for letter in postbox.letters}
    assert (letters.keys(), len(postbox.letters)) == (expected.keys(), len(expected))
    for name, letter in letters.items():
        language, text = LANGUAGES[name], f"{letter['Subject']} {letter.get_content()}"
        assert letter["Content-Language"] == language
        assert expected[name][language] in text
        assert expected[name] is PLACED or PLACED[language] not in text
    return {name: letter.get_content() for name, letter in letters.items()}


def send(page):
    page.locator("main form button").first.click()


def make_and_dress(laptop):
    press(laptop, "New Cūkas tournament")
    typed = {"name": "Kauss 2098", "day": "2098-12-12", "slug": "cup", "capacity": "4"}
    for name, value in typed.items():
        laptop.locator(f"[name={name}]").fill(value)
    send(laptop)
    press(laptop, "Describe the tournament")
    laptop.locator("[name=description_en]").fill("Cards and supper.")
    laptop.get_by_label("Address of the venue").fill("Brīvzemnieka iela 53")
    send(laptop)
    press(laptop, "Add a picture")
    photo = file_of(noise(1800, 1200)).getvalue()
    laptop.set_input_files("[type=file]", {"name": "a.jpg", "mimeType": "", "buffer": photo})
    send(laptop)
    return laptop.locator("#share .private-link a").get_attribute("href")


def register(visit, address, name):
    phone = visit(address, locale=LANGUAGES[name])
    phone.locator(".offer .primary").click()
    phone.locator("[name=name]").fill(name)
    phone.locator("[name=email]").fill(f"{name}@example.com")
    phone.locator("[name=invite]").set_checked(name == "pau")
    send(phone)
    phone.wait_for_url("**/me/**")
    return phone


def test_a_whole_year(visit, postbox):
    laptop = sign_in_as_owner(visit, DESKTOP)
    address = make_and_dress(laptop)
    guest = visit(address)
    expect(guest.locator("main")).to_contain_text("Cards and supper.")
    assert guest.locator("img.cover").evaluate("image => image.decode().then(() => true)")
    preview = guest.locator("[property='og:image']").get_attribute("content")
    assert guest.request.get(preview).headers["content-type"] == "image/jpeg"

    phones = {name: register(visit, address, name) for name in LANGUAGES}
    mail = check_mail(postbox, anna=PLACED, pau=PLACED, tom=PLACED, ilze=PLACED, nuria=WAITING)
    assert all(phones[name].url in text for name, text in mail.items())

    go(laptop, "More")
    press(laptop, "Settings")
    press(laptop, "Postpone")
    laptop.locator("[name=day]").fill("2098-12-19")
    send(laptop)
    press(laptop, "Go ahead")
    expect(laptop.get_by_text("Saved.")).to_be_visible()
    mail = check_mail(postbox, anna=PLACED, pau=PLACED, tom=PLACED, ilze=PLACED, nuria=WAITING)
    assert "19 December 2098" in mail["tom"]

    phones["anna"].locator("a.danger").click()
    send(phones["anna"])
    expect(phones["nuria"].locator("#me")).to_contain_text(PLACED["ca"])
    check_mail(postbox, anna=CANCELLED, nuria=PLACED)

    go(laptop, "Players")
    go(laptop, "Write")
    laptop.get_by_label("Subject").fill("Parking")
    laptop.get_by_label("Message").fill("In the yard.")
    press(laptop, "Preview")
    press(laptop, "Send to the players (4)")
    expect(laptop.get_by_text("The message is on its way")).to_be_visible()
    check_mail(postbox, pau=PLACED, tom=PLACED, ilze=PLACED, nuria=PLACED)

    go(laptop, "Door")
    for arrived in range(1, 5):
        press(laptop, "and check in")
        expect(laptop.locator(".tally dd").first).to_have_text(str(arrived))
    expect(phones["tom"].locator("#me")).to_contain_text("You are checked in")
    Rehearsal(Event.objects.get(), Random(1)).play_to_the_end()
    expect(phones["tom"].get_by_role("link", name="Diploma")).to_be_visible()
    expect(guest.get_by_role("link", name="Report for the press")).to_be_visible()
    check_mail(postbox)

    go(laptop, "More")
    press(laptop, "Hold it again")
    expect(laptop.locator("[name=name]")).to_have_value("Kauss 2099")
    send(laptop)
    send(laptop)
    expect(laptop.get_by_text("The invitations are on their way")).to_be_visible()
    again, way_out = re.findall(r"http://localhost\S+", check_mail(postbox, pau=AGAIN)["pau"])
    guest.goto(again)
    expect(guest.locator("main")).to_contain_text("Cards and supper.")
    with phones["pau"].expect_response(lambda answer: answer.request.method == "POST"):
        phones["pau"].goto(way_out, wait_until="commit")
    assert not Invitee.objects.exists()
