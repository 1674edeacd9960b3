"""Undoing the import of an entry list."""

from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet, Sum
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.audit import mentioned_after
from tournaments.core.batches import Batch
from tournaments.core.models import Job
from tournaments.core.money import money
from tournaments.registration.models import Entry, Event, Payment
from tournaments.registration.services import mail, namesakes, places
from tournaments.registration.services.entries import require_not_over

from .entry_changes import FIELDS
from .importing import built_on
from .models import Import


def details_of(entry: Entry) -> dict[str, Any]:
    """What an import may change, as JSON."""
    details = {name: entry.serializable_value(name) for name in ("id", *FIELDS)}
    return details | {"checked_in_at": entry.checked_in_at and entry.checked_in_at.isoformat()}


def undo(event: Event, actor: Actor, done: Import) -> list[str]:
    require_not_over(event)
    added = event.entries.filter(pk__in=done.made["entries"])
    lines = event.payments.filter(pk__in=done.made["payments"])
    earlier = [_as_it_was(details) for details in done.made["details"]]
    _check_untouched(event, done, added, lines)
    if {entry.desk_id for entry in earlier} - {None, *event.desks.values_list("pk", flat=True)}:
        raise built_on(_("Desk"))
    cash = lines.aggregate(cash=Sum("amount", default=0))["cash"]
    lines.exclude(reverses=None).delete()
    lines.delete()
    Batch(earlier, FIELDS).update()
    added.delete()
    desks = event.desks.filter(pk__in=done.made["desks"])
    desks.filter(entry=None, payment=None, handover=None, staff=None).delete()
    if places.Places.of(event).free < 0:
        raise built_on(_("Places"))
    namesakes.mark(event)
    places.move_up(event, actor)
    counts = {"added": done.added, "changed": done.changed, "cash": money(cash, event.currency)}
    message = _(
        "Entries to delete: %(added)s. To put back: %(changed)s. Out of the tills: %(cash)s."
    )
    return [message % counts]


def _as_it_was(details: dict[str, Any]) -> Entry:
    at = details["checked_in_at"]
    values: dict[str, Any] = details | {"checked_in_at": at and datetime.fromisoformat(at)}
    return Entry(desk_id=values.pop("desk"), **values)


def _check_untouched(
    event: Event, done: Import, added: QuerySet[Entry], lines: QuerySet[Payment]
) -> None:
    changed = {each["id"] for each in done.made["details"]}
    changed |= set(lines.values_list("entry", flat=True))
    touched = changed | set(done.made["entries"])
    mentioned = mentioned_after(event, done.last_logged)
    used = {pk for pk in touched if f"registration.entry:{pk}" in mentioned}
    used |= touched.intersection(event.descriptor.seated(event))
    # Whatever else refers to a new entry: a seat, a mail that was sent, a wish to be invited.
    for link in Entry._meta.get_fields(include_hidden=True):
        if link.auto_created and link.related_model not in (None, Payment):
            name = link.remote_field.name  # type: ignore[union-attr]
            rows = link.related_model._default_manager.filter(**{f"{name}__in": added})  # type: ignore[union-attr]
            used |= set(rows.values_list(name, flat=True)[:1])
    if used:
        raise built_on(event.entries.get(pk=min(used)))
    counted = event.handovers.filter(voided_at=None, at__gte=done.at)
    tills = lines.exclude(amount=0).values("desk")
    at_the_door = Q(desk=None) if tills.filter(desk=None).exists() else Q(pk=None)
    if counted.filter(Q(desk__in=tills) | at_the_door).exists():
        raise built_on(_("Cash"))
    # A mail names its reader by a number, which the next entry would get.
    if event.jobs.filter(task__in=[mail.SEND, mail.SEND_MANY], state=Job.State.WAITING).exists():
        raise built_on(_("Mail"))
