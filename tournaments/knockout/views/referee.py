"""The referee's pages, made for a phone in one hand."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import ask, asks_first, consent_in
from tournaments.core.consent import ConsentNeeded
from tournaments.core.models import Role
from tournaments.core.names import listing
from tournaments.core.pages import acknowledge, form_page, go_back, page, posted
from tournaments.records.forms import RecordForm
from tournaments.registration.models import Event

from ..forms.day import ConfirmForm, DealForm, DisputeForm, TieForm
from ..forms.grid import grid_for
from ..models import Deal
from ..services import deals, records, tables
from ..state import current_day, load_table

referee_page = page(Event, Role.REFEREE)


@referee_page
def table_list(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    return render(request, "knockout/tables.html", {"day": current_day(event)})


@referee_page
def pad(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    context = {
        "state": load_table(event, table_id),
        "enter_url": reverse("knockout:enter-deal", args=[event.slug, table_id]),
    }
    return render(request, "knockout/pad.html", context)


@referee_page
@require_POST
def enter_deal(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    return answer_phone(request, event, actor, table_id)


def answer_phone(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    """Enter the deal that a phone sends, and tell it of anything that it did not expect."""
    try:
        deal = deals.enter_deal(event, actor, table_id, **DealForm(request.POST).read())
    except Refusal as refusal:
        is_in = refusal.code == deals.ENTERED_ALREADY
        return acknowledge(request, "saved" if is_in else "refused", refusal.message)
    if deal.state != Deal.State.DISPUTED:
        return acknowledge(request, "saved")
    state = load_table(event, table_id)
    facts = {"number": deal.number, "second": listing(state.names(deal.order))}
    if deal.number >= state.next_number:
        message = _(
            "Deal %(number)s does not follow the table's last deal. "
            "It is kept, but counts only if a referee adds it."
        )
    else:
        facts["first"] = listing(state.names(state.deals[deal.number - 1].order))
        message = _(
            "Deal %(number)s already has another result, which stands for now: %(first)s. "
            "Yours is kept beside it: %(second)s."
        )
    return acknowledge(request, "conflict", message % facts)


@referee_page
@asks_first
def sheet(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    state = load_table(event, table_id)
    grid = grid_for(state, posted(request))
    problem = ""
    if grid.is_valid():
        try:
            deals.save_sheet(event, actor, table_id, grid.changes(), consent_in(request))
        except Refusal as refusal:
            problem = refusal.message
        else:
            messages.success(request, _("The sheet is saved."))
            return redirect("knockout:pad", event.slug, table_id)
    return render(
        request, "knockout/sheet.html", {"state": state, "grid": grid, "problem": problem}
    )


@referee_page
def record(
    request: HttpRequest, event: Event, actor: Actor, table_id: int, number: int
) -> HttpResponse:
    state = load_table(event, table_id)
    # A deal may have been removed while the record was being tapped in, which must not lose it.
    seating = records.seating_of(state, min(number, state.next_number))
    keeps_illegal = "evidence" in request.POST
    form = RecordForm(
        posted(request), request.FILES or None, seating=seating, allow_illegal=keeps_illegal
    )

    def save() -> HttpResponse:
        text = form.cleaned_data["text"]
        try:
            deal = records.enter_record(event, actor, table_id, number, text, consent_in(request))
        except ConsentNeeded as needed:
            return ask(request, needed, text=text)
        if deal.state == Deal.State.ILLEGAL:
            messages.warning(
                request, _("The record scores nothing. The organiser can now cite it.")
            )
        else:
            messages.success(request, _("The record is legal, and the deal is saved with it."))
        return redirect("knockout:pad", event.slug, table_id)

    return form_page(request, form, save, "knockout/record.html", state=state, number=number)


@referee_page
@require_POST
@asks_first
def remove_deal(
    request: HttpRequest, event: Event, actor: Actor, table_id: int, deal_id: int
) -> HttpResponse:
    deals.remove_deal(event, actor, table_id, deal_id, consent_in(request))
    return acknowledge(
        request, "saved", _("The deal is removed. You can put it back from the list of deals.")
    )


@referee_page
@require_POST
def resolve_dispute(
    request: HttpRequest, event: Event, actor: Actor, table_id: int, deal_id: int
) -> HttpResponse:
    deals.resolve_dispute(event, actor, table_id, deal_id, **DisputeForm(request.POST).read())
    return go_back(request)


@referee_page
def settle_tie(request: HttpRequest, event: Event, actor: Actor, table_id: int) -> HttpResponse:
    state = load_table(event, table_id)
    back = reverse("knockout:pad", args=[event.slug, table_id])
    if not state.tied:
        return redirect(back)
    form = TieForm(state.tied, posted(request))

    def save() -> HttpResponse:
        tables.settle_in_order(event, actor, table_id, form.order(), form.cleaned_data["method"])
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
