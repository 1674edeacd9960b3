"""An event as a calendar file."""

from datetime import UTC, datetime, timedelta

import icalendar
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments.formats.plan import plan, timetable
from tournaments.registration.models import Event

# A field is taken to be this large until more have registered, to estimate the end.
LIKELY_PLAYERS = 36
FIRST_REVISION = datetime(2026, 1, 1, tzinfo=UTC)


def calendar_file(event: Event, address: str) -> bytes:
    """Adding it again after a move updates the appointment, since its UID stays."""
    changed_at = datetime.fromtimestamp(event.revision // 10**6, UTC)
    door = date_format(event.door_closes_at.astimezone(event.zone), "TIME_FORMAT")
    advice = _("On the day, everybody checks in at the venue by %(until)s.") % {"until": door}
    appointment = icalendar.Event()
    for name, value in {
        "uid": f"{event.slug}-{event.pk}@cccj",
        "dtstamp": changed_at,
        "sequence": max(int((changed_at - FIRST_REVISION).total_seconds()), 0),
        "summary": event.name,
        "dtstart": event.starts_at.astimezone(UTC),
        "dtend": _likely_end(event).astimezone(UTC),
        "location": event.place,
        "description": f"{advice}\n{address}".strip(),
        "url": address,
        "status": "CANCELLED" if event.status == Event.Status.CANCELLED else "CONFIRMED",
    }.items():
        if value != "":
            appointment.add(name, value)
    calendar = icalendar.Calendar(version="2.0", prodid="-//cccj//EN")
    calendar.add_component(appointment)
    return bytes(calendar.to_ical())


def _likely_end(event: Event) -> datetime:
    players = max(event.entries.placed().count(), min(event.capacity, LIKELY_PLAYERS), 2)
    play, rest = timedelta(minutes=event.stage_minutes), timedelta(minutes=event.break_minutes)
    return timetable(plan(players), event.starts_at, play, rest)[-1].ends_at
