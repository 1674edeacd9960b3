"""The papers that advertise an event."""

from tournaments.core.actions import Actor
from tournaments.registration.models import Event

from ..document import Side
from .entries import desks_of


def poster(event: Event, actor: Actor) -> list[Side]:
    return [Side("poster", "")]


def large_poster(event: Event, actor: Actor) -> list[Side]:
    return [Side("poster", "", {"is_large": True})]


def table_tents(event: Event, actor: Actor) -> list[Side]:
    return [Side("tent", "", {"desk": desk}) for desk in desks_of(event, actor)]
