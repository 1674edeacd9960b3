"""Sending mail to players."""

from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F

from tournaments.core import outbox
from tournaments.core.models import Job

from . import letters
from .models import Event
from .services import invitations, mail, messages
from .services.mail import Letter

MOST_ON_A_CONNECTION = 50  # Mail servers hang up after about a hundred.


class Undeliverable(Exception):
    """The mail server works, but will not take this one mail."""


@outbox.task(mail.SEND)
def send(job: Job) -> None:
    _write_to(job, job.arguments["number"], get_connection())


@outbox.task(mail.SEND_MANY)
def send_many(job: Job) -> None:
    """Sends until other work is due, and then leaves the rest to a new job behind that work."""
    left = mail.numbers_in(job)
    arguments = {name: value for name, value in job.arguments.items() if name != "numbers"}
    row, event = Job.objects.filter(pk=job.pk), Event.objects.get(jobs=job)
    with get_connection() as connection:
        for number in left[:MOST_ON_A_CONNECTION]:
            try:
                _write_to(job, number, connection)
            except Undeliverable:  # It is tried again, and reported, on its own.
                mail.enqueue(event, [number], **arguments)
            del left[0]
            if not row.update(arguments={**arguments, "numbers": left}):
                return  # The organiser has stopped it.
            if outbox.due().exclude(task=mail.SEND_MANY).exists():
                break
    with transaction.atomic():
        if row.update(arguments={**arguments, "numbers": []}):
            mail.enqueue(event, left, **arguments)


@outbox.task(mail.REMIND)
def remind(job: Job) -> None:
    event = Event.objects.get(jobs=job)
    mail.post(event, Letter.REMINDER, event.entries.placed())


def _write_to(job: Job, number: int, connection: BaseEmailBackend) -> None:
    event = Event.objects.filter(pk=job.competition_id or 0).first()
    if event is None:
        return
    if job.arguments["letter"] != Letter.INVITATION:
        _write_to_player(event, job, number, connection)
    elif event.is_registration_open and (invitee := invitations.still_due(event, number)):
        site = settings.SITE_URL or job.arguments["site"]
        _deliver(letters.invitation(event, invitee, site), connection, "An invitation")


def _write_to_player(event: Event, job: Job, number: int, connection: BaseEmailBackend) -> None:
    entry = event.entries.with_ledger().get(number=number)
    status = letters.status_of(entry)
    letter = letters.occasion(Letter(job.arguments["letter"]), entry, status)
    message = event.messages.filter(pk=job.arguments.get("message", 0)).first()
    if letter == Letter.MESSAGE and not (message and messages.readers(message).contains(entry)):
        return
    if not (letter and entry.email):
        return
    site = settings.SITE_URL or entry.origin or job.arguments.get("site", "")
    link = site and site + entry.get_absolute_url()
    _deliver(letters.to_player(letter, entry, status, link, message), connection, f"#{number}")
    with transaction.atomic():
        event.entries.filter(pk=entry.pk).update(told=status)
        if message:
            event.messages.filter(pk=message.pk).update(sent=F("sent") + 1)
    # A change while this mail was on its way may have been taken for no news.
    event.refresh_from_db()
    if letters.status_of(event.entries.get(pk=entry.pk)) != status:
        mail.tell(event, [entry.pk])


def _deliver(letter: EmailMessage, connection: BaseEmailBackend, which: str) -> None:
    try:
        connection.send_messages([letter])
    except (SMTPRecipientsRefused, SMTPDataError, ValueError) as refusal:
        raise Undeliverable(f"{which}: {refusal}") from None
