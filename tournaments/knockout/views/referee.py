"""The referee's pages, made for a phone in one hand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.access import staff_roles
from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import acknowledge, form_page, go_back, page, posted
from tournaments.registration.models import Event
from tournaments.scoring.offline import for_offline
from tournaments.scoring.receiving import sent_with

from ..forms.day import ConfirmForm, NoteForm, TieForm
from ..forms.grid import grid_for
from ..models import RefereeTables
from ..services import notes, tables
from ..services.grid import save_sheet
from ..state import current_day, load_table, shown

referee_page = page(Event, Role.REFEREE)


@referee_page
def table_list(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    day, ranges = current_day(event), RefereeTables.objects.filter(staff__in=staff_roles(request))
    own = list(ranges.filter(staff__competition=event))
    hall = day.hall_tables(day.current) if day.current else []
    mine = [state for state in hall if any(state.table.number in each for each in own)]
    context = {"day": day, "mine": sorted(mine, key=lambda state: state.table.number)}
    context["elsewhere"] = {state.pk for state in mine}
    return for_offline(render(request, "knockout/tables.html", context))


@referee_page
@asks_first
def sheet(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    state = load_table(event, table_id)
    grid = grid_for(state, posted(request))
    problem = ""
    if grid.is_valid():
        try:
            save_sheet(event, actor, table_id, grid.changes(), consent_in(request))
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, _("The sheet is saved."))
            return redirect("knockout:pad", event.slug, table_id)
    return render(
        request, "knockout/sheet.html", {"state": state, "grid": grid, "problem": problem}
    )


@referee_page
@require_POST
def draw_lots(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    tables.settle_by_lot(event, actor, table_id)
    return redirect(_closing(event, table_id))


@referee_page
def settle_tie(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    state = load_table(event, table_id)
    back = _closing(event, table_id)
    if not state.tied:
        if request.method == "POST":
            messages.warning(request, _("There is no tie for going through."))
        return redirect(back)
    form = TieForm(state.tied, posted(request), shown.tie(state))

    def save() -> HttpResponse:
        method = form.cleaned_data["method"]
        try:
            tables.settle_in_order(event, actor, table_id, form.order(), method)
        except Refusal as refusal:
            if refusal.code == "changed-meanwhile":  # The form now names those who are tied now.
                form.data = {**request.POST.dict(), "shown": shown.tie(state)}
            raise
        return redirect(back)

    intro = _("Only the tied players take part. Enter them in order of going out, the loser last.")
    return form_page(request, form, save, title=_("A deciding deal"), intro=intro, back=back)


@referee_page
@require_POST
@asks_first
def confirm(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    seen = ConfirmForm(request.POST).read()
    tables.confirm(event, actor, table_id, seen["deals"], seen["through"], consent_in(request))
    return go_back(request)


@referee_page
@require_POST
def add_note(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    sent, form = sent_with(request), NoteForm(request.POST)
    if sent.is_change and "taken_back" in request.POST:
        notes.take_back_note(event, actor, sent.key)
        return acknowledge(request, "saved")
    if not form.is_valid():
        raise Refusal("unreadable", " ".join(str(each[0]) for each in form.errors.values()))
    notes.add_note(event, actor, table_id, sent=sent, **form.cleaned_data)
    return acknowledge(request, "saved", _("Saved."))


def _closing(event: Event, table_id: int) -> str:
    """The part of the pad that settles a tie and confirms the table."""
    return reverse("knockout:pad", args=[event.slug, table_id], fragment="closing")


@page(Event, Role.ORGANISER)
@require_POST
def renew_pass(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    tables.renew_pass(event, actor, table_id)
    done = _("The old code no longer works. Show the table the new one, or print its sheet again.")
    return acknowledge(request, "saved", done)
