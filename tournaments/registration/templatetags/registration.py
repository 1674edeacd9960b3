"""What other apps' pages need to show an event's registration."""

from django import template
from django.db.models import Count, Q
from django.template import RequestContext

from tournaments.core.context import CONTEXT
from tournaments.core.public import stale_after

from ..models import Event
from ..models.events import map_of
from ..services import door, entries, events, mail
from ..services.places import Places

register = template.Library()
register.simple_tag(door.paid_on_arrival)
register.filter(events.past_warning)
register.filter(map_of)


@register.simple_tag(takes_context=True)
def offer(context: RequestContext, event: Event) -> dict[str, object]:
    request = getattr(context, "request", None)
    if request and CONTEXT in request.META:
        stale_after(request, event.online_closes_at, event.door_closes_at)
    return {"places": Places.of(event), "closed": entries.why_closed(event)}


@register.simple_tag
def summary(event: Event) -> dict[str, int]:
    counts = event.entries.placed().aggregate(
        registered=Count("pk"), present=Count("pk", filter=Q(checked_in_at__isnull=False))
    )
    return {
        **counts,
        "waiting": event.entries.waiting().count(),
        "paid": counts["registered"] - event.entries.owing().count(),
        "has_mail": mail.is_set_up(),
    }
