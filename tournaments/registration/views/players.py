"""The public form, and the page behind a player's private link."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.edits import editing
from tournaments.core.pages import form_page, page

from .. import bots
from ..forms.entries import CorrectionForm, OnlineForm
from ..models import Event
from ..services import entries, places


@page(Event)
def register(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = OnlineForm(request)

    def save() -> HttpResponse:
        typed = form.cleaned_data
        bots.screen(request, typed["served"], typed["homepage"])
        entry = entries.register_online(
            event, actor, form.entry(), is_namesake=typed["is_namesake"]
        )
        return redirect(entry)

    context = {"closed": entries.why_closed(event), "places": places.Places.of(event)}
    return form_page(request, form, save, "registration/register.html", **context)


@page(Event)
def ticket(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    entry = event.entries.with_ledger().filter(token=token).first()
    if entry is None:
        return render(request, "core/dead_link.html", status=404)
    if entry.merged_into:
        return redirect(entry.merged_into)
    context = {
        "entry": entry,
        "position": entry.is_waiting and places.position(entry),
        # The code opens the door's page, so showing it gives nobody the private link.
        "door_path": f"{reverse('registration:door', args=[event.slug])}?q={entry.number}",
    }
    return render(request, "registration/ticket.html", context)


@page(Event)
@editing
def correct(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), token=token, erased_at=None)
    form = CorrectionForm(request, entry)
    back = entry.get_absolute_url()
    if actor.is_organiser:
        back = reverse("registration:entry", args=[event.slug, entry.pk])

    def save() -> HttpResponse:
        if not actor.is_organiser:
            bots.throttle_corrections(request, entry.pk)
        entries.correct(event, actor, token, form.entry())
        messages.success(request, _("Saved."))
        return redirect(back)

    return form_page(request, form, save, title=_("Correct the details"), back=back)
