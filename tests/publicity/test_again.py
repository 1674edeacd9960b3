"""Holding an event again, and inviting those who asked for it."""

import re
from datetime import date
from decimal import Decimal

import pytest
from django.forms import model_to_dict
from django.test import Client

from tests.people import ORGANISER, client_as, fields_of, hire, submit
from tests.publicity.samples import dress
from tests.registration.steps import at_desk, delivered, join, text_to, url
from tournaments.publicity import services
from tournaments.registration.models import Event, Invitee
from tournaments.registration.services import events, people


def hold_again(organiser, slug="cup", **typed):
    submit(organiser, f"/events/{slug}/again/", **typed)
    return Event.objects.latest("pk")


def invite(organiser, event):
    return submit(organiser, f"/events/{event.slug}/invitations/")


def invited(postbox):
    return [to.partition("@")[0] for to, subject in delivered(postbox) if "have a" not in subject]


def page_of(event):
    return [
        list(event.texts.values_list("topic", "language", "body")),
        list(event.desks.values_list("name", "address")),
        list(event.sponsors.values_list("name", "link")),
        {(str(each.sponsor), each.digest, bytes(each.for_paper)) for each in event.pictures.all()},
    ]


def test_the_settings_desks_texts_and_pictures_come_along_and_no_people(event, organiser):
    dress(event, sponsors=2)
    events.edit(event, ORGANISER, fee=Decimal(5), stage_minutes=20, keeps_contacts_days=30)
    events.name_desk(event, ORGANISER, "Osta", address="Ostas iela 1")
    at_desk(event, "Anna"), hire(event, "referee")
    events.announce(event, ORGANISER, "Soup")
    before, again = page_of(event), hold_again(organiser)
    event.refresh_from_db()
    assert (again.name, again.day) == ("Cūku turnīrs 2032", date(2032, 12, 11))
    moments = [getattr(again, name).astimezone(again.zone) for name in events.MOMENTS]
    assert [f"{at:%a %R}" for at in moments] == ["Sat 14:00", "Sat 00:00", "Sat 13:45"]
    assert page_of(again) == page_of(event) == before
    assert (again.fee, again.stage_minutes, again.contact_name) == (5, 20, "Inese Liepa")
    assert (again.entries.count(), again.payments.count(), again.announcement) == (0, 0, "")
    assert [staff.user.username for staff in again.staff.all()] == ["owner"]
    assert again.get_absolute_url() in organiser.get("/events/cup/").text


def test_every_setting_is_either_copied_or_belongs_to_one_year(event):
    own = {"id", "competition_ptr", "kind", "slug", "name", "status", "announcement"}
    own |= {"first_day", "last_day", "revision", "table_revisions", *events.MOMENTS}
    assert model_to_dict(event).keys() - own == set(services.SETTINGS)


def test_a_second_tab_or_a_past_day_makes_no_event(event, organiser):
    stale = fields_of(organiser.get("/events/cup/again/"))
    hold_again(organiser)
    assert "on that day already" in organiser.post("/events/cup/again/", stale).text
    assert "That day has passed" in submit(organiser, "/events/cup/again/", day="2020-12-12").text
    assert Event.objects.count() == 2


def test_an_organiser_with_only_a_link_is_told_that_it_takes_an_account(event):
    page = submit(client_as(event, "organiser"), "/events/cup/again/")
    assert ("Only somebody with an account" in page.text, Event.objects.count()) == (True, 1)


def test_the_box_is_unticked_and_needs_an_address(event, client):
    assert "invite" not in fields_of(client.get(url("register")))
    assert "needs your email" in submit(client, url("register"), name="A", invite="on").text
    submit(client, url("register"), name="Anna", email="anna@example.com", invite="on")
    submit(client, url("register"), name="Juris", email="juris@example.com")
    assert [each.email for each in Invitee.objects.all()] == ["anna@example.com"]


def test_only_those_who_asked_are_invited_once_and_in_their_language(postbox, event, organiser):
    for name in ("anna", "anna", "early", "erased"):
        entry = join(event, name, "ca", invite=True)
    people.erase(event, ORGANISER, entry.pk)
    join(event, "juris")
    delivered(postbox)
    again = hold_again(organiser)
    assert invited(postbox) == []
    stale = fields_of(organiser.get(f"/events/{again.slug}/invitations/"))
    invite(organiser, again)
    join(again, "early")
    assert (
        "have been sent already" in organiser.post(f"/events/{again.slug}/invitations/", stale).text
    )
    assert invited(postbox) == ["anna"]
    assert "11 de desembre de 2032" in text_to(postbox, "anna")
    assert f"http://testserver{again.get_absolute_url()}" in text_to(postbox, "anna")


def test_one_click_ends_the_invitations_of_every_year(postbox, event, organiser):
    join(event, "anna", invite=True), join(event, "juris", invite=True)
    second = hold_again(organiser)
    join(second, "anna", invite=True)
    delivered(postbox)
    third = hold_again(organiser, second.slug)
    invite(organiser, third)
    assert invited(postbox) == ["anna", "juris"]
    letter, mail_program = postbox.letters[0], Client(enforce_csrf_checks=True)
    way_out = re.fullmatch(" ?<(.+)>", letter["List-Unsubscribe"])[1]
    assert way_out in letter.get_content()
    mail_program.get(way_out)
    assert Invitee.objects.count() == 3
    for _ in range(2):
        assert mail_program.post(way_out, {"List-Unsubscribe": "One-Click"}).status_code == 200
    invite(organiser, hold_again(organiser, third.slug))
    assert invited(postbox) == ["juris"]


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [({"email": "new@example.com"}, ["new@example.com"]), ({"invite": ""}, [])],
)
def test_a_player_changes_the_wish_on_the_private_link(event, client, typed, addresses):
    submit(client, url("correct", join(event, "anna", invite=True).token), **typed)
    assert [each.email for each in Invitee.objects.all()] == addresses


def test_invitations_that_a_cancellation_held_back_can_be_sent_later(postbox, event, organiser):
    join(event, "anna", invite=True)
    again = hold_again(organiser)
    invite(organiser, again)
    events.call_off(again, ORGANISER)
    assert invited(postbox) == []
    events.reopen(again, ORGANISER)
    invite(organiser, again)
    assert invited(postbox) == ["anna"]


def test_an_earlier_years_organiser_sees_nobody_of_a_later_one(event, organiser, settings):
    settings.EMAIL_HOST = ""
    join(hold_again(organiser), "zigmars", invite=True)
    assert "zigmars" not in client_as(event, "organiser").get(url("invite")).text


def test_a_broken_way_out_does_not_say_that_it_worked(event, client):
    token = join(event, "anna", invite=True).invitee.token
    answers = [client.post(url("no-invitations", each)).text for each in (token[:-1], token)]
    assert ["off the list" in text for text in answers] == [False, True]
