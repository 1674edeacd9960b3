"""The organiser's page of the hall's tables, and the form behind each of its lists."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.pages import form_page, posted
from tournaments.registration.models import Event

from ..forms.hall import AssignForm, KeepForm, NameForm
from ..models import KeptTable, RefereeTables
from ..services import hall
from ..state import current_day
from .organiser import organiser_page


@organiser_page
def hall_page(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    assigned = RefereeTables.objects.filter(staff__competition=event, staff__revoked_at=None)
    context = {
        "day": current_day(event),
        "kept": KeptTable.objects.filter(entry__event=event).select_related("entry"),
        "names": event.table_names.all(),
        "assigned": assigned.select_related("staff"),
    }
    return render(request, "knockout/hall.html", context)


@organiser_page
def keep(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = KeepForm(event, posted(request))
    return _adding(request, event, actor, form, hall.keep_table, _("Keep a table for a player"))


@organiser_page
def name(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = NameForm(posted(request))
    return _adding(request, event, actor, form, hall.name_tables, _("Name a room or a table"))


@organiser_page
def assign(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = AssignForm(event, posted(request))
    return _adding(request, event, actor, form, hall.assign_tables, _("Give a referee tables"))


def _adding(
    request: HttpRequest,
    event: Event,
    actor: Actor,
    form: Form,
    service: Callable[..., None],
    title: str,
) -> HttpResponse:
    back = reverse("knockout:hall", args=[event.slug])

    def save() -> HttpResponse:
        service(event, actor, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(back)

    return form_page(request, form, save, title=title, back=back)
