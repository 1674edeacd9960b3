"""Deals from a code or a staff link that was revoked while they waited on a phone."""

from functools import wraps

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.translation import gettext as _

from tournaments.core.access import revoked_link
from tournaments.core.actions import Actor, Refusal
from tournaments.core.models import Competition, Role, Staff
from tournaments.core.pages import View, page

from .models import Deal
from .pad import Pad, pad_of
from .receiving import is_queued, receive, sent_with
from .sent import Sent

# It may have been revoked for misuse, so it must not be able to hold up the day for good.
MAX_FROM_REVOKED = 30


def not_kept(why: str) -> Refusal:
    advice = _("Show this deal to the organiser.")
    return Refusal("revoked", f"{why} {advice}")


def receive_from_revoked(request: HttpRequest, pad: Pad, why: str) -> HttpResponse:
    """Keep it for a ruling. It never counts by itself, and removes nothing that does."""
    disputed = Deal.objects.filter(**{pad.table_lookup: pad.table_id}, obstacle="revoked")
    unplaced = pad.competition.unplaced_deals.filter(table_id=pad.table_id)
    if disputed.count() + unplaced.count() >= MAX_FROM_REVOKED:
        raise not_kept(why)

    def refuse(sent: Sent) -> Deal:
        raise Refusal("revoked", why) if pad.exists else ObjectDoesNotExist

    return receive(request, pad, refuse, may_remove=False)


def also_from_revoked(view: View) -> View:
    """For a staff page to which phones queue deals."""

    @wraps(view)
    def serve(request: HttpRequest, slug: str, table_id: int) -> HttpResponseBase:
        response = view(request, slug, table_id=table_id)
        asks_to_sign_in = is_queued(request) and isinstance(response, HttpResponseRedirect)
        if asks_to_sign_in and (link := revoked_link(request, slug)):
            return _from_link(request, slug, link=link, table_id=table_id)
        return response

    return serve


@page(Competition)
def _from_link(
    request: HttpRequest, competition: Competition, actor: Actor, link: Staff, table_id: int
) -> HttpResponse:
    why, holder = _("Your link has been revoked."), Actor(link.name, frozenset({link.role}))
    holder.require(Role.REFEREE, Role.SCORER)
    if link.revoked_at and sent_with(request).played_at > link.revoked_at:
        raise not_kept(why)
    return receive_from_revoked(request, pad_of(competition, holder, table_id), why)
