"""Actors for services, and signed-in clients for pages."""

import re
from contextlib import contextmanager
from html.parser import HTMLParser

import pytest
from django.test import Client

from tournaments.core.access import SESSION_KEY
from tournaments.core.actions import Actor, Refusal
from tournaments.core.consent import Consent, ConsentNeeded
from tournaments.core.models import Role, User

ORGANISER = Actor("Olga", frozenset({Role.ORGANISER}))
REFEREE = Actor("Rihards", frozenset({Role.REFEREE}))
SCORER = Actor("Sergi", frozenset({Role.SCORER}))


def hire(competition, role, desk=None):
    if role == Role.DESK and desk is None:
        desk = competition.desks.first() or competition.desks.create(name="Upe")
    return competition.staff.create(name=f"The {role}", role=role, desk=desk)


def visitor():
    return Client(headers={"Accept-Language": "en"})


def client_of(staff):
    client = visitor()
    session = client.session
    session[SESSION_KEY] = [staff.token]
    session.save()
    return client


def client_as(competition, role, desk=None):
    return client_of(hire(competition, role, desk))


def account_client(username="owner", *, is_owner=True):
    client = visitor()
    user, _ = User.objects.get_or_create(username=username, is_owner=is_owner)
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code


def consenting(service, *args, remedy="", reason=""):
    """Calls a service that must ask first, agrees, and returns what it asked."""
    try:
        service(*args)
    except ConsentNeeded as needed:
        service(*args, consent=Consent(needed.signature, remedy, reason))
        return needed
    raise AssertionError("The service went ahead without asking.")


class FormReader(HTMLParser):
    """Collects what a browser would send for each form that is posted."""

    def __init__(self, text):
        super().__init__()
        self.forms, self.fields, self.select, self.textarea = [], {}, None, None
        self.feed("".join(re.findall(r"<form\b.*?</form>", text, re.DOTALL)))  # The rest is slow.

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_tick = given.get("type") in {"checkbox", "radio"}
        if tag == "form":
            self.fields = {}
            if given.get("method") == "post":
                self.forms.append(self.fields)
        elif tag == "input" and "name" in given and (not is_tick or "checked" in given):
            self.fields.setdefault(given["name"], []).append(given.get("value", "on" * is_tick))
        elif tag == "textarea" and "name" in given:
            self.textarea = self.fields[given["name"]] = [""]
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and ("selected" in given or self.select not in self.fields):
            self.fields[self.select] = [given.get("value", "")]

    def handle_data(self, text):
        if self.textarea:
            self.textarea[0] = re.sub("\r?\n", "\r\n", text.removeprefix("\n"))

    def handle_endtag(self, tag):
        self.textarea = None


def fields_of(page):
    """The first form that a page posts, as it stands."""
    return FormReader(page.text).forms[0]


def submit(client, address, /, **typed):
    """Opens a page, types into its form and sends it."""
    return client.post(address, fields_of(client.get(address)) | typed, follow=True)


def go_ahead(client, preview):
    """Presses the button of a page that shows a correction's consequences."""
    return client.post(preview.request["PATH_INFO"], fields_of(preview), follow=True)


def standings(competition):
    competition.refresh_from_db()
    return competition.descriptor.standings(competition)
