"""Wording a mail as it is sent, so that one which was held up never tells an old story."""

import re
from collections.abc import Mapping
from email.headerregistry import Address
from email.utils import parseaddr
from enum import StrEnum

from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils import timezone, translation

from tournaments.core import mail_server
from tournaments.core.names import tidy

from .models import Entry, Event, Invitee, LastMail, Message
from .services import places
from .services.mail import Letter

A_LINK = "https://…"


class Status(StrEnum):
    """What a mail says of an entry. They are stored in `LastMail`."""

    PLACED = "placed"
    WAITING = "waiting"
    CANCELLED = "cancelled"
    RELEASED = "released"
    WITHDRAWN = "withdrawn"
    DISQUALIFIED = "disqualified"
    OFF = "off"  # The tournament is cancelled.


def status_of(entry: Entry) -> Status:
    if entry.state in {Entry.State.CANCELLED, Entry.State.MERGED}:
        return Status.CANCELLED
    if entry.event.status == Event.Status.CANCELLED:
        return Status.OFF
    if not entry.has_place:
        return Status(entry.state)
    if entry.is_disqualified:
        return Status.DISQUALIFIED
    if entry.event.descriptor.has_withdrawn(entry):
        return Status.WITHDRAWN
    return Status.PLACED


def occasion(letter: Letter, entry: Entry, status: Status, told: LastMail) -> Letter | None:
    """The letter if it is still true, else one about whatever is news to the player."""
    event = entry.event
    if letter == Letter.REMINDER:
        is_due = status == Status.PLACED and event.is_door_open and _days_to(event) <= 1
        return letter if is_due else None
    if letter == Letter.CONFIRMATION or Status.OFF in {status, told.status}:
        return Letter.STATUS if letter == Letter.CONFIRMATION or status != told.status else None
    # Version 1.0.0 queued these two, and kept no note of what a player knew.
    if letter in {Letter.POSTPONEMENT, Letter.CHANGE} and not told.appointment:
        return letter if is_expected(event, status) else None
    return _move(event, status, told) or (Letter.STATUS if status != told.status else None)


def to_player(
    letter: Letter,
    entry: Entry,
    status: Status,
    link: str,
    told: LastMail,
    message: Message | None = None,
) -> EmailMessage:
    event = entry.event
    context = {
        "entry": entry,
        "status": status,
        "told": told.status,
        "move": _move(event, status, told) or letter,
        "is_coming": event.status == Event.Status.COMING,
        "is_today": _days_to(event) == 0,
        "position": status == Status.WAITING and places.position(entry),
        "link": link,
        "message": message,
    }
    return _compose(event, letter, entry.language, entry.email, context)


def of_message(message: Message, entry: Entry, link: str = A_LINK) -> EmailMessage:
    """Without a link it is a sample."""
    return to_player(Letter.MESSAGE, entry, status_of(entry), link, LastMail(), message)


def invitation(event: Event, invitee: Invitee, site: str) -> EmailMessage:
    way_out = site + invitee.get_absolute_url()
    context = {"entry": invitee.entry, "link": site + event.get_absolute_url(), "way_out": way_out}
    mail = _compose(event, Letter.INVITATION, invitee.entry.language, invitee.email, context)
    # RFC 8058: a mail program shows its own button for this.
    mail.extra_headers["List-Unsubscribe"] = f"<{way_out}>"
    mail.extra_headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return mail


def invitation_to_copy(event: Event, site: str, *, is_sample: bool) -> EmailMessage:
    """It names nobody. Unless it is a sample, it is for an organiser's own mail program."""
    context = {"link": site + event.get_absolute_url(), "way_out": is_sample and A_LINK}
    return _compose(event, Letter.INVITATION, "", "", context)


def _compose(
    event: Event, template: str, language: str, to: str, context: Mapping[str, object]
) -> EmailMessage:
    language = language or event.language
    with translation.override(language), timezone.override(event.zone):
        text = render_to_string(f"registration/mail/{template}.txt", {"event": event, **context})
    subject, _, body = text.strip().partition("\n")
    mailbox, _, domain = parseaddr(mail_server.sender())[1].rpartition("@")
    return EmailMessage(
        tidy(subject),
        re.sub(r"\n{3,}", "\n\n", body.strip()) + "\n",
        str(Address(tidy(event.name), mailbox, domain)),
        [to],
        reply_to=[event.contact_email] if event.contact_email else None,
        headers={"Content-Language": language},
    )


def is_expected(event: Event, status: Status) -> bool:
    is_coming = event.status == Event.Status.COMING and timezone.now() < event.starts_at
    return is_coming and status in {Status.PLACED, Status.WAITING}


def _move(event: Event, status: Status, told: LastMail) -> Letter | None:
    if not (
        told.appointment and event.has_moved_from(told.appointment) and is_expected(event, status)
    ):
        return None
    return Letter.CHANGE if told.appointment.startswith(str(event.day)) else Letter.POSTPONEMENT


def _days_to(event: Event) -> int:
    return (event.day - timezone.localdate(timezone=event.zone)).days
