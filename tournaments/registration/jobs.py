"""Sending mail to players."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.db.models import F
from django.utils import timezone, translation
from django.utils.encoding import force_str
from django.utils.translation import gettext as _

from tournaments.core import addresses, outbox
from tournaments.core.models import Job

from . import letters
from .models import Entry, Event, Invitee, LastMail
from .services import invitations, mail, messages
from .services.mail import Letter

MOST_ON_A_CONNECTION = 50  # Mail servers hang up after about a hundred.
LONGEST_MAIL = timedelta(seconds=90)
PAUSE = timedelta(seconds=5)
PERMANENT = 500  # The lowest SMTP code that refuses for good.


class Undeliverable(Exception):
    """The mail server works, but will not take this one mail."""


class Deferred(Exception):
    """The mail server asks to try later, as it does when it finds a mailing too quick."""


@outbox.task(mail.SEND)
def send(job: Job) -> None:
    _write_to(job, job.arguments["number"], get_connection())


@outbox.task(mail.SEND_MANY)
def send_many(job: Job) -> None:
    """Sends until other work is due, and then leaves the rest to a new job behind that work."""
    left, event = mail.numbers_in(job), Event.objects.get(jobs=job)

    def leave(numbers: list[int]) -> bool:
        """False once the organiser has stopped it."""
        row = Job.objects.filter(pk=job.pk)
        return bool(
            row.update(arguments=job.arguments | {"numbers": numbers}, attempts=job.attempts)
        )

    with get_connection() as connection:
        for number in left[:MOST_ON_A_CONNECTION]:
            left.remove(number)
            try:
                _write_to(job, number, connection)
            except Undeliverable:  # It is tried again, and reported, on its own.
                _pass_on(job, event, [number])
            except Deferred:
                leave([*left, number])
                raise
            job.attempts = 1  # A job that gets on does not give up.
            if not leave(left):
                return
            if outbox.due().exclude(task=mail.SEND_MANY).exists():
                break
    with transaction.atomic():
        if leave([]):
            _pass_on(job, event, left)


@outbox.task(mail.REMIND)
def remind(job: Job) -> None:
    event = Event.objects.get(jobs=job)
    mail.post(event, Letter.REMINDER, event.entries.placed())


def _pass_on(job: Job, event: Event, numbers: list[int], due_at: datetime | None = None) -> None:
    arguments = {name: job.arguments[name] for name in job.arguments.keys() - {"number", "numbers"}}
    mail.enqueue(event, numbers, due_at, **arguments)


def _write_to(job: Job, number: int, connection: BaseEmailBackend) -> None:
    event = Event.objects.filter(pk=job.competition_id or 0).first()
    if event is None:
        return
    match Letter(job.arguments["letter"]):
        case Letter.INVITATION:
            _invite(event, job, number, connection)
        case Letter.MESSAGE:
            _send_message(event, job, number, connection)
        case letter:
            with _alone_with(event.entries.get(number=number)) as told:
                if told:
                    _send_news(letter, job, told, connection)
                else:
                    _pass_on(job, event, [number], timezone.now() + PAUSE)


@contextmanager
def _alone_with(entry: Entry) -> Iterator[LastMail | None]:
    """Nothing while another worker is writing to this player, lest both find the same news."""
    row = LastMail.objects.filter(pk=LastMail.objects.get_or_create(entry=entry)[0].pk)
    now = timezone.now()
    if not row.filter(busy_until__lte=now).update(busy_until=now + LONGEST_MAIL):
        yield None
        return
    try:
        yield row.select_related("entry__event").get()
    finally:
        row.update(busy_until=now)


def _send_news(wanted: Letter, job: Job, told: LastMail, connection: BaseEmailBackend) -> None:
    entry = told.entry
    status = letters.status_of(entry)
    if entry.email and (letter := letters.occasion(wanted, entry, status, told)):
        written = letters.to_player(letter, entry, status, _link(job, entry), told)
        _deliver(written, connection, entry)
        told.status = status
        if letters.is_expected(entry.event, status):  # Only then does a mail say when and where.
            told.appointment = entry.event.appointment
        told.save(update_fields=["status", "appointment"])


def _send_message(event: Event, job: Job, number: int, connection: BaseEmailBackend) -> None:
    """It counts as telling nothing, so that news is never left to the foot of a message."""
    row = event.messages.filter(pk=job.arguments["message"])
    message = row.first()
    if message and (
        entry := messages.readers(message).exclude(email="").filter(number=number).first()
    ):
        _deliver(letters.of_message(message, entry, _link(job, entry)), connection, entry)
        row.update(sent=F("sent") + 1)


def _invite(event: Event, job: Job, invitee_id: int, connection: BaseEmailBackend) -> None:
    if event.is_registration_open and (invitee := invitations.still_due(event, invitee_id)):
        site = addresses.site() or job.arguments["site"]
        _deliver(letters.invitation(event, invitee, site), connection, invitee.entry)
        Invitee.objects.filter(pk=invitee_id).update(last_invited_to=event)


def _link(job: Job, entry: Entry) -> str:
    known = filter(
        addresses.reaches_phones, filter(None, [entry.origin, job.arguments.get("site")])
    )
    site = addresses.site() or next(known, "")
    if not settings.SITE_URL and entry.origin.startswith("https:"):
        site = entry.origin  # A borrowed event: the laptop's address opens only in the hall.
    return site and site + entry.get_absolute_url()


def _deliver(letter: EmailMessage, connection: BaseEmailBackend, entry: Entry) -> None:
    """A failure is worded for the organiser, and names the entry's number and not its person."""
    answer: object
    try:
        connection.send_messages([letter])
        return
    except SMTPRecipientsRefused as refusal:
        [(code, answer)] = refusal.recipients.values()
    except SMTPDataError as refusal:
        code, answer = refusal.smtp_code, refusal.smtp_error
    except ValueError as refusal:
        code, answer = PERMANENT, refusal
    with translation.override(entry.event.language):
        whose = f"{entry.event}, {_('Entry %(number)s') % {'number': entry.number}}"
        problem = _("The mail server did not take it: %(reason)s")
    reason = f"{code} {force_str(answer, errors='replace')}"
    failure = Undeliverable if code >= PERMANENT else Deferred
    raise failure(f"{whose}. {problem % {'reason': reason}}")
