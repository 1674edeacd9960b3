"""Erasing everybody's contact details when their time is up."""

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.core.actions import COMMAND_LINE, Actor, action
from tournaments.core.audit import erased, log
from tournaments.core.models import Role

from ..models import Entry, Event
from . import mail


def due(event: Event) -> QuerySet[Entry]:
    day = event.contacts_erased_on
    if day is None or day > timezone.localdate(timezone=event.zone):
        return event.entries.none()
    return event.entries.exclude(email="", phone="")


def warning(event: Event) -> list[str]:
    """For the preview of a change that makes the time be up at once."""
    message = _("The time is up already, so these contact details are erased for good: %(count)s.")
    return [message % {"count": count}] if (count := due(event).count()) else []


@action(Role.ORGANISER, even_if_frozen=True)
def erase(event: Event, actor: Actor) -> None:
    if count := due(event).update(email="", phone=""):
        # Version 1.0.0 kept a mail server's complaints whole, with the address.
        event.jobs.filter(task=mail.SEND).exclude(error="").delete()
        erased.send(Entry, scope=event)
        log(event, actor, "contacts.erased", count=count)


def erase_all_due() -> None:
    """A sweep rather than a planned job, so it also follows a restore or a changed date."""
    for event in Event.objects.exclude(keeps_contacts_days=None):
        if due(event).exists():
            erase(event, COMMAND_LINE)
