"""Events and entrants for the tests of any app."""

from datetime import timedelta

from django.utils import timezone

from tournaments.core.actions import locked, touch
from tournaments.registration.models import Entry
from tournaments.registration.services.entries import enrol
from tournaments.registration.services.events import create_event


def make_event(slug="cup", day=None, **settings):
    """An event that is a month away unless `day` says otherwise, so every deadline is open."""
    day = day or timezone.now().date() + timedelta(days=30)
    return create_event(None, slug, day, **settings)


def add_players(event, count_or_names, checked_in=True):
    """Entries that have a place and have not paid. A count gives `Player 1`, `Player 2`…"""
    names = count_or_names
    if isinstance(names, int):
        first = event.entries.count() + 1
        names = [f"Player {n}" for n in range(first, first + names)]
    entries = [Entry(name=n, checked_in_at=timezone.now() if checked_in else None) for n in names]
    with locked(event):
        enrol(event, entries)
        touch(event)
    return entries
