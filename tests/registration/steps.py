"""Short ways to take the usual steps and to read their outcome."""

import re

from django.urls import reverse
from django.utils import timezone

from tests.people import FormReader, go_ahead
from tournaments.core import outbox
from tournaments.core.actions import PUBLIC, Actor
from tournaments.core.models import Role
from tournaments.knockout.models import Departure, Seat, Stage
from tournaments.registration.models import Entry
from tournaments.registration.services import entries


def url(name, *arguments):
    return reverse(f"registration:{name}", args=["cup", *arguments])


def online(event, name, **details):
    return entries.register_online(event, PUBLIC, Entry(name=name, **details), is_namesake=True)


def waiter(event, desk="Upe"):
    return Actor("Vilis", frozenset({Role.DESK}), event.desks.get(name=desk).pk)


def at_desk(event, name, desk="Upe", **options):
    return entries.register_at_desk(event, waiter(event, desk), Entry(name=name), **options)


def fresh(entry):
    return Entry.objects.get(pk=entry.pk)


def names(entries):
    return [entry.name for entry in entries]


def log_of(event):
    return [str(line) for line in event.audit_entries.reverse()]


def seat(*players, published=True):
    stage = Stage.objects.create(
        event=players[0].event,
        number=1,
        advance=1,
        minutes=30,
        published_at=timezone.now() if published else None,
    )
    table = stage.tables.create(number=1, first_dealer=1, sheet=stage.event.sheets.create())
    for number, entry in enumerate(players, 1):
        Seat.objects.create(stage=stage, table=table, number=number, entry=entry)
    return table


def disqualify(entry, **facts):
    return Departure.objects.create(
        entry=entry, kind="disqualified", stage_number=1, after_deals=0, **facts
    )


def delivered(postbox):
    """Runs the outbox, and returns the recipient and the subject of each new letter."""
    postbox.letters.clear()
    outbox.run_due()
    outbox.run_due()  # A reminder's job leaves one job for each player.
    return [(letter["To"], letter["Subject"].partition(": ")[2]) for letter in postbox.letters]


def join(event, name, language="en", **options):
    entry = Entry(name=name, email=f"{name}@example.com", language=language)
    return entries.register_online(event, PUBLIC, entry, is_namesake=True, **options)


def text_to(postbox, name):
    [letter] = [letter for letter in postbox.letters if letter["To"] == f"{name}@example.com"]
    return letter.get_content()


def press(client, page, action):
    return button(client, page, action)()


def button(client, page, action):
    """Opens a page now, and returns what presses its first button for that address later."""
    text = client.get(page).text
    start = 0 if page == action else re.search(f'<form[^>]*action="{action}"', text).start()
    fields = FormReader(text[start:]).forms[0]

    def press_and_agree():
        answer = client.post(action, fields, headers={"Referer": page}, follow=True)
        return (go_ahead(client, answer) if "consent-signature" in answer.text else answer).text

    return press_and_agree
