"""The public form, and what a player can do with their private link."""

import segno
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe

from tournaments.core.actions import Actor
from tournaments.core.edits import editing
from tournaments.core.pages import for_phones, form_page, page

from .. import bots
from ..forms.entries import CorrectionForm, OnlineForm
from ..models import Entry, Event
from ..services import entries, invitations, places
from .parts import confirm, entry_url


@page(Event)
def register(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = OnlineForm(request)

    def save() -> HttpResponse:
        typed = form.cleaned_data
        bots.screen(request, typed["served"], typed["homepage"])
        entry = entries.register_online(
            event, actor, form.entry(), is_namesake=typed["is_namesake"], invite=typed["invite"]
        )
        return redirect(entry)

    context = {"closed": entries.why_closed(event), "places": places.Places.of(event)}
    return form_page(request, form, save, "registration/register.html", **context)


@page(Event)
@editing
def correct(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), token=token, erased_at=None)
    form, back = CorrectionForm(request, entry), _page_of(entry, actor)

    def save() -> HttpResponse:
        if not actor.is_organiser:
            bots.throttle_corrections(request, entry.pk)
        entries.correct(event, actor, token, form.entry(), form.wish())
        if actor.is_organiser:  # The player's own page shows no messages, but the details.
            messages.success(request, _("Saved."))
        return redirect(back)

    return form_page(request, form, save, title=_("Correct the details"), back=back)


@page(Event)
def cancel(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), token=token)
    if not entry.is_live and request.method != "POST":
        return redirect(_page_of(entry, actor))
    if entry.is_waiting:
        follows = _("Whoever registers again joins the end of the waiting list.")
    elif event.entries.waiting().exists():
        follows = _("The place goes to the first on the waiting list, and cannot be had back.")
    else:
        follows = _("Somebody else may then take the place.")
    return confirm(
        request,
        lambda: entries.cancel(event, actor, token),
        _("Cancel the entry"),
        f"{entry}. {follows}",
        _page_of(entry, actor),
        shown=entry.mark,
    )


@page(Event)
def restore(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), token=token)
    if entry.is_live and request.method != "POST":
        return redirect(_page_of(entry, actor))
    if places.Places.of(event).in_advance:
        follows = _("A place is free.")
    elif event.has_waiting_list:
        follows = _("All the places are taken, so the entry joins the end of the waiting list.")
    else:
        follows = _("All the places are taken.")
    return confirm(
        request,
        lambda: entries.restore(event, actor, token),
        _("Register again"),
        f"{entry}. {follows}",
        _page_of(entry, actor),
        style="primary",
    )


@page(Event)
@require_safe
def door_code(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    """It opens the door's page, so showing it gives nobody the private link."""
    get_object_or_404(event.entries.only("event"), number=number)
    door = reverse("registration:door", args=[event.slug], query={"q": number})
    address = for_phones(door, request)  # With none, the number is what the door types in.
    code = segno.make_qr(address or number, error="m").svg_inline(omitsize=True, light="#fff")
    svg = code.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
    return HttpResponse(
        svg, "image/svg+xml", headers={"Cache-Control": f"max-age={3600 if address else 0}"}
    )


@csrf_exempt  # A mail program posts here (RFC 8058), and the token is proof enough.
@page(Event)
def no_invitations(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    """Mail filters open every link, so the page's script presses its button."""
    context = {"is_listed": invitations.of_series(event).filter(token=token).exists()}
    if context["is_listed"] and request.method == "POST":
        invitations.opt_out(event, actor, token)
        context = {"is_done": True}
    return render(request, "registration/no_invitations.html", context)


def _page_of(entry: Entry, actor: Actor) -> str:
    return entry_url(entry) if actor.is_organiser else entry.get_absolute_url()
