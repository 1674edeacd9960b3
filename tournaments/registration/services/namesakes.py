"""Telling people of one name apart, and noticing one person who is entered twice."""

import re

from django.db.models import Count, Q

from tournaments.core.names import name_key

from ..models import Entry, Event

PHONE_DIGITS = 8  # A Latvian number without its country code.


def mark(event: Event, *entries: Entry) -> None:
    """Bring every entry's `has_namesake` up to date, and that of these instances too."""
    shared = (
        event.entries.exclude(state__in=[Entry.State.MERGED, Entry.State.CANCELLED])
        .values("name_key")
        .annotate(count=Count("pk"))
        .filter(count__gt=1)
    )
    keys = set(shared.values_list("name_key", flat=True))
    event.entries.filter(has_namesake=True).exclude(name_key__in=keys).update(has_namesake=False)
    event.entries.filter(has_namesake=False, name_key__in=keys).update(has_namesake=True)
    for entry in entries:
        entry.has_namesake = entry.name_key in keys


def same_name(entry: Entry) -> Q:
    return Q(name_key=name_key(entry.name))


def same_name_or_contact(entry: Entry) -> Q:
    alike = same_name(entry)
    if entry.email:
        alike |= Q(email__iexact=entry.email)
    digits = re.findall("[0-9]", entry.phone)[-PHONE_DIGITS:]
    if len(digits) == PHONE_DIGITS:
        alike |= Q(phone__regex="[^0-9]*".join(digits) + "$")
    return alike
