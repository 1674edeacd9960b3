"""A restaurant's desk: one screen to register a player and take the fee."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.browsing import LONGEST_QUERY, query_in
from tournaments.core.models import Desk, Role
from tournaments.core.names import name_key, tidy
from tournaments.core.pages import form_page, page

from ..forms.entries import InPersonForm
from ..models import Entry, Event
from ..services import entries, ledger, places
from .parts import number_in, page_of

MOST_NAMESAKES = 10
LINK_IS_SHOWN_FOR = timedelta(minutes=10)


@page(Event, Role.DESK)
def start(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    """Leads a desk's staff to their desk, and lets an organiser choose one."""
    if not actor.is_organiser:
        return _desk(request, event, actor, actor.desk_id)
    if desk_id := number_in(request, "desk"):
        return _desk(request, event, actor, desk_id)
    return render(request, "registration/desks.html")


@page(Event, Role.DESK)
@require_POST
def take_fee(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries, pk=entry_id)
    shown_desk = number_in(request, "desk")
    line = ledger.take_fee(event, actor, entry_id, shown_desk or entry.desk_id)
    return _show_receipt(event, line.desk_id, entry_id)


def _desk(request: HttpRequest, event: Event, actor: Actor, desk_id: int | None) -> HttpResponse:
    desk = get_object_or_404(event.desks, pk=desk_id)
    form = InPersonForm(request, event)

    def save() -> HttpResponse:
        entry = form.entry()
        entry.desk = desk
        entry = entries.register_at_desk(event, actor, entry, **form.options())
        return _show_receipt(event, desk_id, entry.pk)

    # Anybody may pay here, so a search finds all. The page shows no contact details.
    people, query = event.entries.listed(), query_in(request)
    done = None if form.is_bound else people.filter(pk=number_in(request, "done")).first()
    found = people.search(query) if query else people.filter(desk=desk)
    typed = tidy(form.data.get("name", "")[:LONGEST_QUERY])
    return form_page(
        request,
        form,
        save,
        "registration/desk.html",
        desk=desk,
        closed=entries.why_closed(event),
        places=places.Places.of(event),
        done=done,
        is_just_registered=done and _is_just_registered(done, desk),
        receipt=done and ledger.last_receipt(event, actor, done),
        reversible=ledger.Reversible(event, actor),
        query=query,
        page=page_of(request, found.order_by("-number")),
        namesakes=people.live().filter(name_key=name_key(typed)).with_ledger()[:MOST_NAMESAKES],
    )


def _is_just_registered(entry: Entry, desk: Desk) -> bool:
    """Only then is the private link shown, since it leads to details that the player adds later."""
    is_own = entry.channel == Entry.Channel.DESK and entry.desk == desk and not entry.erased_at
    is_recent = timezone.now() < entry.registered_at + LINK_IS_SHOWN_FOR
    return is_own and is_recent and not entry.doubles.exists()


def _show_receipt(event: Event, desk_id: int | None, entry_id: int) -> HttpResponse:
    query = {"desk": desk_id or 0, "done": entry_id}
    return redirect(reverse("registration:desk", args=[event.slug], query=query))
