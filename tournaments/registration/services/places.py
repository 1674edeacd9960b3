"""The one capacity that every way of registering shares, and the waiting list."""

from dataclasses import dataclass

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal, step
from tournaments.core.audit import log
from tournaments.formats.plan import MOST_PLAYERS

from ..models import Entry, Event
from . import mail

MAX_WAITING = MOST_PLAYERS


@dataclass
class Places:
    free: int
    held: int  # Of the free places, those that only somebody at the door may take.
    waiting: int

    @classmethod
    def of(cls, event: Event) -> "Places":
        placed = Q(state=Entry.State.REGISTERED)
        counts = event.entries.aggregate(
            taken=Count("pk", filter=placed),
            at_door=Count("pk", filter=placed & Q(channel=Entry.Channel.DOOR)),
            waiting=Count("pk", filter=Q(state=Entry.State.WAITING)),
        )
        free = event.capacity - counts["taken"]
        return cls(
            free, max(min(event.held_places - counts["at_door"], free), 0), counts["waiting"]
        )

    @property
    def in_advance(self) -> int:
        return self.free - self.held

    def give(self, entry: Entry) -> bool:
        """Give the entry a place if there is one for it, without saving."""
        if entry.checked_in_at and self.held:
            self.held -= 1
            entry.channel = Entry.Channel.DOOR
        elif self.in_advance <= 0:
            return False
        self.free -= 1
        entry.state = Entry.State.REGISTERED
        return True


def place_or_queue(event: Event, entry: Entry) -> None:
    """Give the entry a place, or else put it on the waiting list, without saving."""
    places = Places.of(event)
    if places.give(entry):
        return
    if not event.has_waiting_list:
        raise Refusal("full", _("All the places are taken."))
    if places.waiting >= MAX_WAITING:
        raise Refusal("full", _("All the places are taken, and the waiting list is full."))
    entry.state = Entry.State.WAITING


@step
def move_up(event: Event, actor: Actor) -> None:
    """Give the free places to those who wait, in order. After check-in has closed, nobody moves."""
    places = Places.of(event)
    if not (event.is_door_open and places.free and places.waiting):
        return
    moved = [entry for entry in event.entries.waiting() if places.give(entry)]
    for entry in moved:
        entry.save()
        log(event, actor, "entry.moved-up", name=entry)
    mail.tell(event, [entry.pk for entry in moved])


def position(entry: Entry) -> int:
    """Where an entry stands on the waiting list, from 1."""
    return [*entry.event.entries.waiting().values_list("pk", flat=True), entry.pk].index(
        entry.pk
    ) + 1
