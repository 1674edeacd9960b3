"""Leaving mail in the outbox. `jobs.py` sends it, so a dead mail server delays nobody."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core import mail_server, outbox
from tournaments.core.actions import Refusal
from tournaments.core.models import Job

from ..models import Entry, Event, LastMail

SEND = "registration.send"
# A task of its own, so that a letter to one player takes turns with a letter to 2,000.
SEND_MANY = "registration.send-many"
REMIND = "registration.remind"
REMINDER_LEAD = timedelta(days=1)


class Letter(StrEnum):
    """The occasion of a mail. Whatever it is, the mail states the entry's present status."""

    CONFIRMATION = "confirmation"
    STATUS = "status"
    REMINDER = "reminder"
    POSTPONEMENT = "postponement"
    CHANGE = "change"
    MESSAGE = "message"
    INVITATION = "invitation"

    @classmethod
    def _missing_(cls, value: object) -> "Letter | None":
        """Version 1.0.0 may have left these in the outbox."""
        return cls.STATUS if value in {"promotion", "cancellation"} else None


def is_set_up() -> bool:
    return mail_server.current() is not None


def require_set_up() -> None:
    if not is_set_up():
        raise Refusal("no-mail", _("This site sends no mail."))


def tell(event: Event, entry_ids: Iterable[int]) -> None:
    """Tell these players their status and of any move, unless by then they know both."""
    post(event, Letter.STATUS, event.entries.filter(pk__in=list(entry_ids)))


def note_old_appointment(event: Event, appointment: str) -> None:
    """Before a move: whoever has had no mail yet knows the appointment from elsewhere."""
    unmailed = event.entries.exclude(email="").filter(last_mail=None)
    LastMail.objects.bulk_create([LastMail(entry=each) for each in unmailed], ignore_conflicts=True)
    LastMail.objects.filter(entry__event=event, appointment="").update(appointment=appointment)


def post(event: Event, letter: Letter, entries: QuerySet[Entry], **arguments: object) -> None:
    reachable = entries.exclude(email="").order_by("number").values_list("number", flat=True)
    if is_set_up():
        enqueue(event, list(reachable), None, letter=letter, **arguments)


def enqueue(event: Event, numbers: list[int], due_at: datetime | None, **arguments: object) -> None:
    """One row, however many they are. The numbers are those of entries, or the ids of invitees."""
    if len(numbers) == 1:
        outbox.enqueue(SEND, event, due_at, number=numbers[0], **arguments)
    elif numbers:
        outbox.enqueue(SEND_MANY, event, due_at, numbers=numbers, **arguments)


def numbers_in(job: Job) -> list[int]:
    """Those whom a job has yet to write to."""
    return list(job.arguments["numbers"]) if job.task == SEND_MANY else [job.arguments["number"]]


def unfinished(event: Event) -> QuerySet[Job]:
    return event.jobs.filter(task__in=[SEND, SEND_MANY]).exclude(state=Job.State.DONE)


def plan_reminder(event: Event) -> None:
    """Keep one job waiting for the day before the start, if anybody can be written to."""
    due_at = event.starts_at - REMINDER_LEAD
    planned = event.jobs.filter(task=REMIND, state=Job.State.WAITING)
    # Only the site that runs the event reminds, so nobody is reminded twice.
    if due_at <= timezone.now() or event.frozen_at:
        planned.filter(due_at__gt=timezone.now()).delete()
    elif not planned.update(due_at=due_at) and event.entries.exclude(email="").exists():
        outbox.enqueue(REMIND, event, due_at)
