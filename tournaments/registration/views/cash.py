"""Pages for money: the tills, a hand-over, a payment, a refund and a waiver."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.browsing import one_page, query_in
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.money import money
from tournaments.core.pages import form_page, go_back, page, posted

from ..forms.money import HandoverForm, NoteEditForm, NoteForm, PaymentForm, RefundForm
from ..models import Event
from ..services import cash, ledger
from .parts import PAGE_SIZE, entry_url, number_in


@page(Event, Role.DESK, Role.REFEREE)
def tills(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    found = cash.tills(event)
    shown = [found[till] for till in (found if actor.is_organiser else ledger.own_tills(actor))]
    lines = ledger.visible_to(event, actor).prefetch_related("entry__payments").reverse()
    query = query_in(request)
    if receipt := number_in(request, "q"):
        lines = lines.filter(number=receipt)
    elif query:
        lines = lines.filter(entry__in=event.entries.search(query))
    context = {
        "query": query,
        "tills": shown,
        "reversible": ledger.Reversible(event, actor),
        "totals": {
            name: sum(getattr(till, name) for till in shown)
            for name in ("taken", "counted", "expected", "difference")
        },
        "page": one_page(request, lines, PAGE_SIZE),
    }
    return render(request, "registration/cash.html", context)


@page(Event, Role.DESK, Role.REFEREE)
@require_POST
def reverse_line(request: HttpRequest, event: Event, actor: Actor, payment_id: int) -> HttpResponse:
    reversal = ledger.reverse(event, actor, payment_id)
    if reversal.amount < 0:
        messages.warning(request, f"{reversal.entry}: {ledger.to_give_back(reversal)}")
    return go_back(request)


@page(Event, Role.ORGANISER)
def hand_over(request: HttpRequest, event: Event, actor: Actor, desk_id: int) -> HttpResponse:
    """Desk 0 is the door."""
    till = cash.tills(event).get(desk_id or None)
    if till is None:
        raise Http404
    form = HandoverForm(posted(request))
    back = reverse("registration:cash", args=[event.slug])

    def save() -> HttpResponse:
        cash.hand_over(event, actor, till.desk_id, **form.cleaned_data)
        return redirect(back)

    title = _("Hand-over: %(desk)s") % {"desk": till}
    return form_page(
        request, form, save, "registration/handover.html", title=title, till=till, back=back
    )


@page(Event, Role.ORGANISER)
@editing
def handover_note(
    request: HttpRequest, event: Event, actor: Actor, handover_id: int
) -> HttpResponse:
    form = NoteEditForm(posted(request), initial={"note": event.handovers.get(pk=handover_id).note})
    back = reverse("registration:cash", args=[event.slug])

    def save() -> HttpResponse:
        cash.change_note(event, actor, handover_id, form.cleaned_data["note"])
        return redirect(back)

    return form_page(request, form, save, title=_("Change the note"), back=back)


@page(Event, Role.ORGANISER)
def pay(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), pk=entry_id)
    form = PaymentForm(event, posted(request))

    def save() -> HttpResponse:
        ledger.take_fee(event, actor, entry_id, **form.cleaned_data)
        return redirect(entry_url(entry))

    if not (form.is_bound or entry.owed):
        return redirect(entry_url(entry))
    verb = _("Take %(amount)s") % {"amount": money(entry.owed, event.currency)}
    return form_page(
        request, form, save, title=entry, verb=verb, back=entry_url(entry), shown=entry.owed
    )


@page(Event, Role.ORGANISER)
def refund(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), pk=entry_id)
    amount = entry.overpaid or ledger.refundable(entry)
    form = RefundForm(event, posted(request), amount, ledger.till_of(entry))

    def save() -> HttpResponse:
        ledger.refund(event, actor, entry_id, **form.cleaned_data)
        return redirect(entry_url(entry))

    facts = {"name": entry, "amount": money(entry.cash, event.currency)}
    intro = _("%(name)s has paid %(amount)s.") % facts
    return form_page(
        request, form, save, title=_("Refund"), intro=intro, back=entry_url(entry), shown=entry.cash
    )


@page(Event, Role.ORGANISER)
def waive(request: HttpRequest, event: Event, actor: Actor, entry_id: int) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), pk=entry_id)
    form = NoteForm(posted(request))

    def save() -> HttpResponse:
        ledger.waive(event, actor, entry_id, form.cleaned_data["note"])
        return redirect(entry_url(entry))

    title, intro = _("Waive the fee"), f"{entry}: {money(entry.owed, event.currency)}"
    return form_page(
        request, form, save, title=title, intro=intro, back=entry_url(entry), shown=entry.owed
    )
