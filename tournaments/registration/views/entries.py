"""The organiser's list of entries, and the page of each."""

import django_tables2 as tables
from django.contrib import messages
from django.db.models import Q, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from tournaments.core.actions import Actor
from tournaments.core.browsing import query_in
from tournaments.core.models import Role
from tournaments.core.names import alphabetical
from tournaments.core.pages import form_page, page
from tournaments.core.tables import Table

from ..forms.entries import AddForm
from ..models import Entry, Event
from ..services import entries, ledger, namesakes, people
from .parts import PAGE_SIZE, confirm, entry_url

MAX_CANDIDATES = 10


class EntryTable(Table):
    number = tables.Column("#", attrs={"td": {"class": "rank"}})
    name = tables.Column(
        gettext_lazy("Name"), order_by="sort_key", linkify=lambda record: entry_url(record)
    )
    state = tables.TemplateColumn(
        verbose_name=gettext_lazy("Status"),
        template_name="registration/badges.html",
        extra_context={"in_full": True},
        order_by=("state", "checked_in_at"),
    )
    source = tables.Column(gettext_lazy("Registered at"), attrs={"cell": {"class": "roomy"}})
    email = tables.Column(gettext_lazy("Email"), attrs={"cell": {"class": "roomy"}}, default="")
    phone = tables.Column(gettext_lazy("Phone"), attrs={"cell": {"class": "roomy"}}, default="")

    def render_name(self, record: Entry) -> str:
        return str(record)


def _selections(event: Event) -> dict[str, tuple[str, QuerySet[Entry]]]:
    everybody = event.entries.listed()
    return {
        "": (_("All"), everybody),
        "owing": (_("Not paid"), everybody.owing()),
        "absent": (_("Not checked in"), everybody.placed().filter(checked_in_at=None)),
        "waiting": (_("Waiting list"), everybody.waiting()),
        "namesakes": (_("Namesakes"), everybody.live().filter(has_namesake=True)),
        "gone": (
            pgettext("of several entries", "Cancelled"),
            everybody.exclude(pk__in=everybody.live()),
        ),
    }


@page(Event, Role.ORGANISER)
def entry_list(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    selections, query = _selections(event), query_in(request)
    shown = request.GET.get("show", "") if request.GET.get("show") in selections else ""
    rows = selections[shown][1].select_related("desk")
    if query:
        by_contact = Q(email__icontains=query) | Q(phone__contains=query) if query[3:] else Q(pk=0)
        rows = rows.filter(Q(pk__in=event.entries.search(query)) | by_contact)
    in_order = list(rows) if shown == "waiting" else sorted(rows, key=alphabetical)
    table = EntryTable(in_order, request, PAGE_SIZE)
    prefetch_related_objects([row.record for row in table.paginated_rows], "payments")
    labels = {key: label for key, (label, _rows) in selections.items()}
    context = {"table": table, "query": query, "shown": shown, "selections": labels}
    return render(request, "registration/entries.html", context)


@page(Event, Role.ORGANISER)
def add(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    form = AddForm(request, event)
    back = reverse("registration:entries", args=[event.slug])

    def save() -> HttpResponse:
        entry = entries.register_as_organiser(event, actor, form.entry(), **form.options())
        messages.success(request, f"{entry.get_state_display()}: {entry}")
        return redirect(request.path)

    template = "registration/add.html"
    return form_page(
        request, form, save, template, title=_("Add a player"), verb=_("Register"), back=back
    )


@page(Event, Role.ORGANISER)
def detail(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.with_ledger(), pk=entry_id)
    if entry.merged_into:
        return redirect(entry_url(entry.merged_into))
    query = query_in(request)
    others = event.entries.listed().filter(erased_at=None).exclude(pk=entry.pk)
    others = others.search(query) if query else others.filter(namesakes.same_name_or_contact(entry))
    context = {
        "entry": entry,
        "lines": ledger.visible_to(event, actor).filter(entry=entry),
        "reversible": ledger.Reversible(event, actor),
        "refundable": ledger.refundable(entry),
        "query": query,
        "candidates": others.select_related("desk").order_by("number")[:MAX_CANDIDATES],
    }
    return render(request, "registration/entry.html", context)


@page(Event, Role.ORGANISER)
def merge(
    request: HttpRequest, event: Event, actor: Actor, entry_id: int, double_id: int
) -> HttpResponse:
    entry, double = (get_object_or_404(event.entries, pk=pk) for pk in (entry_id, double_id))
    intro = _(
        "Stays: %(name)s. Goes: %(double)s. The entry that stays gets the better place,"
        " all payments and any details that it lacks. This cannot be undone."
    ) % {"name": entry, "double": double}
    return confirm(
        request,
        lambda: people.merge(event, actor, entry_id, double_id),
        _("Merge the entries"),
        intro,
        entry_url(entry),
    )


@page(Event, Role.ORGANISER)
def erase(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), pk=entry_id)
    intro = _(
        "%(name)s will be known only by a number, in the log too, and the private link will stop"
        " working. Results and payments stand. This cannot be undone."
    ) % {"name": entry}
    elsewhere = _(
        "Older backups still hold the person. If a note on a hand-over, a message or a text of the"
        " public page names them, change it there."
    )
    return confirm(
        request,
        lambda: people.erase(event, actor, entry_id),
        _("Erase the details"),
        f"{intro} {elsewhere}",
        entry_url(entry),
    )
