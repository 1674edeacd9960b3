"""The door: find a name, and check the player in with one tap."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.browsing import query_in
from tournaments.core.consent import Consent
from tournaments.core.models import Role
from tournaments.core.names import name_key
from tournaments.core.pages import form_page, page
from tournaments.core.public import stale_after

from ..forms.entries import InPersonForm
from ..models import Entry, Event
from ..services import door, ledger, places
from .parts import number_in, page_of


@page(Event, Role.REFEREE)
def search(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    stale_after(request, event.door_closes_at)
    query = query_in(request)
    people = event.entries.listed().search(query) if query else event.entries.live()
    beginnings = [f" {word}" for word in name_key(query).split()]

    def order(entry: Entry) -> tuple[object, ...]:
        """Checking in moves no row, or the other door could put another name under a finger."""
        is_inside = not all(word in f" {entry.name_key}" for word in beginnings)
        return is_inside, not entry.is_live, entry.sort_key

    done = event.entries.exclude(checked_in_at=None).filter(pk=number_in(request, "done")).first()
    paid = event.entries.filter(pk=number_in(request, "paid")).first()
    context = {
        "query": query,
        "page": page_of(request, sorted(people, key=order)),
        "done": done,
        "receipt_only": paid and ledger.last_receipt(event, actor, paid),
        "reversible": ledger.Reversible(event, actor),
        "places": places.Places.of(event),
        "present": event.entries.present().count(),
        "absent": event.entries.placed().filter(checked_in_at=None).count(),
        "absence_mark": actor.is_organiser and not query and door.absence_mark(event),
        "release": event.releases.filter(undone_at=None).last(),
    }
    return render(request, "registration/door.html", context)


@page(Event, Role.REFEREE)
@require_POST
def check_in(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    pays, is_late = (request.POST.get(name) == "True" for name in ("pays", "is_late"))
    entry = door.check_in(event, actor, entry_id, pays=pays, is_late=is_late)
    return _show(event, entry, "paid" if "was_in" in request.POST else "done")


@page(Event, Role.REFEREE)
@require_POST
@asks_first
def check_out(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    """It asks first, since Undo can come under a finger that was going to check the player in."""
    door.check_out(event, actor, entry_id, number_in(request, "receipt"), _consent(request, actor))
    messages.success(request, _("The check-in has been taken back."))
    return redirect("registration:door", event.slug)


@page(Event, Role.ORGANISER)
@require_POST
@asks_first
def release(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    door.release(event, actor, _consent(request, actor))
    return redirect("registration:door", event.slug)


@page(Event, Role.REFEREE)
def walk_in(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    sought = query_in(request)
    form = InPersonForm(request, event, name="" if sought.lstrip("#").isdecimal() else sought)

    def save() -> HttpResponse:
        is_late = "is_late" in request.POST
        entry = door.register_at_door(event, actor, form.entry(), is_late=is_late, **form.options())
        return _show(event, entry)

    template = "registration/walk_in.html"
    return form_page(request, form, save, template, places=places.Places.of(event))


def _consent(request: HttpRequest, actor: Actor) -> Consent | None:
    """A program written for version 1.0.0 says nothing of what it saw, and expects no question."""
    return consent_in(request) if actor.shown else None


def _show(event: Event, entry: Entry, what: str = "done") -> HttpResponse:
    """Lead to an empty search, under a note of what the tap did."""
    return redirect(reverse("registration:door", args=[event.slug], query={what: entry.pk}))
