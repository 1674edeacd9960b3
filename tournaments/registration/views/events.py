"""The organiser's pages for an event's settings."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.consent import Consent
from tournaments.core.edits import EditForm, editing
from tournaments.core.models import Role
from tournaments.core.pages import form_page, page, posted
from tournaments.core.returning import signed_in
from tournaments.core.views.creating import create_page, with_clubs

from ..forms import events as forms
from ..models import Event
from ..services import events
from .parts import confirm


@signed_in
def create(request: HttpRequest) -> HttpResponse:
    return create_page(
        request,
        with_clubs(request, forms.NewEventForm(posted(request))),
        events.create_event,
        template="registration/create.html",
        title=_("New Cūkas tournament"),
        intro=_("Say how many places there are, and check the fee. You can change it all later."),
        verb=_("Create the tournament"),
    )


@page(Event, Role.ORGANISER)
@asks_first
@editing
def edit(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.SettingsForm(event, posted(request))

    def save() -> HttpResponse:
        events.edit(event, actor, consent=_consent(request, form), **form.cleaned_data)
        return _saved(request, event)

    return form_page(request, form, save, "registration/settings.html")


@page(Event, Role.ORGANISER)
@editing
def points(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.PointsForm(event, posted(request))

    def save() -> HttpResponse:
        events.edit(event, actor, **form.settings())
        return _saved(request, event)

    intro = _("The regulation's points table is lost, so the choice is yours. Fewer is better.")
    template = "registration/points.html"
    return form_page(
        request, form, save, template, title=_("Points"), intro=intro, back=_settings(event)
    )


@page(Event, Role.ORGANISER)
@asks_first
@editing
def postpone(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.PostponementForm(posted(request), initial={"day": event.first_day})

    def save() -> HttpResponse:
        events.postpone(event, actor, form.cleaned_data["day"], _consent(request, form))
        return _saved(request, event)

    intro = _("The start and both deadlines move together. Entries and fees stay as they are.")
    return form_page(request, form, save, title=_("Postpone"), intro=intro, back=_settings(event))


@page(Event, Role.ORGANISER)
def call_off(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    return confirm(
        request,
        lambda: events.call_off(event, actor),
        _("Cancel the tournament"),
        _("Registration closes, and players are told by mail if possible. Fees can be refunded."),
        _settings(event),
    )


@page(Event, Role.ORGANISER)
@editing
def announce(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = forms.AnnouncementForm(posted(request), initial={"text": event.announcement})
    back = event.workplace(Role.ORGANISER)

    def save() -> HttpResponse:
        events.announce(event, actor, form.cleaned_data["text"])
        messages.success(request, _("Saved."))
        return redirect(back)

    return form_page(request, form, save, title=_("Announcement"), back=back)


@page(Event, Role.ORGANISER)
@editing
def name_desk(
    request: HttpRequest, event: Event, actor: Actor, desk_id: int | None = None
) -> HttpResponse:
    desk = get_object_or_404(event.desks, pk=desk_id) if desk_id else None
    form = forms.DeskForm(posted(request), initial=model_to_dict(desk) if desk else {})

    def save() -> HttpResponse:
        address = form.cleaned_data["address"] if "address" in form.data else None
        events.name_desk(event, actor, form.cleaned_data["name"], desk_id, address)
        return _saved(request, event)

    title = _("Change the desk") if desk else _("Add a desk")
    template = "registration/name_desk.html"
    return form_page(request, form, save, template, title=title, desk=desk, back=_settings(event))


def _consent(request: HttpRequest, form: EditForm) -> Consent | None:
    """A program written for version 1.0.0 expects no preview."""
    return consent_in(request) if form.carries_what_it_saw else None


def _settings(event: Event) -> str:
    return reverse("registration:edit", args=[event.slug])


def _saved(request: HttpRequest, event: Event) -> HttpResponse:
    messages.success(request, _("Saved."))
    return redirect(_settings(event))
