"""The papers that advertise an event."""

from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.registration.models import Event

from ..document import Side
from .entries import desks_of


def poster(event: Event, actor: Actor) -> list[Side]:
    _refuse_if_cancelled(event)
    return [Side("poster", "")]


def large_poster(event: Event, actor: Actor) -> list[Side]:
    _refuse_if_cancelled(event)
    return [Side("poster", "", {"is_large": True})]


def table_tents(event: Event, actor: Actor) -> list[Side]:
    _refuse_if_cancelled(event)
    return [Side("tent", "", {"desk": desk}) for desk in desks_of(event, actor)]


def _refuse_if_cancelled(event: Event) -> None:
    if event.status == Event.Status.CANCELLED:
        raise Refusal("cancelled", _("This tournament has been cancelled."))
