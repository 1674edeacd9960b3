"""Leaving mail in the outbox. `jobs.py` sends it, so a dead mail server delays nobody."""

from collections.abc import Iterable
from datetime import timedelta
from enum import StrEnum

from django.conf import settings
from django.utils import timezone

from tournaments.core import outbox
from tournaments.core.models import Job

from ..models import Entry, Event

SEND = "registration.send"
REMIND = "registration.remind"
REMINDER_LEAD = timedelta(days=1)


class Letter(StrEnum):
    CONFIRMATION = "confirmation"
    PROMOTION = "promotion"
    REMINDER = "reminder"
    POSTPONEMENT = "postponement"
    CHANGE = "change"
    CANCELLATION = "cancellation"


def is_set_up() -> bool:
    return bool(settings.EMAIL_HOST)


def post(event: Event, letter: Letter, entries: Iterable[Entry]) -> None:
    """One job for each person, so that a bad address holds up nobody else's mail."""
    if is_set_up():
        for entry in entries:
            if entry.email:
                outbox.enqueue(SEND, event, letter=letter, number=entry.number)


def plan_reminder(event: Event) -> None:
    """Keep one job waiting for the day before the start, if anybody can be written to."""
    due_at = event.starts_at - REMINDER_LEAD
    planned = event.jobs.filter(task=REMIND, state=Job.State.WAITING)
    if due_at <= timezone.now():
        planned.filter(due_at__gt=timezone.now()).delete()
    elif not planned.update(due_at=due_at) and event.entries.exclude(email="").exists():
        outbox.enqueue(REMIND, event, due_at)
