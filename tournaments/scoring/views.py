"""The pad and the pages that start from it. `urls.py` gives each kind of competition its own."""

import json
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.access import QUEUE_HEADER
from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.context import reads_only
from tournaments.core.models import Competition
from tournaments.core.pages import acknowledge, go_back, posted, submit

from .models import Deal
from .pad import Pad, pad_of
from .services import deals
from .services.steps import ENTERED_ALREADY, changed_meanwhile


def pad_page(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, **context: object
) -> HttpResponse:
    pad = pad_of(competition, actor, table_id)
    form = pad.form(posted(request))

    def enter() -> Deal:
        return deals.enter_deal(competition, actor, table_id, form.deal_number, form.typed)

    if response := submit(form, lambda: answer(request, pad, enter, request.path)):
        return response
    if QUEUE_HEADER in request.headers:
        return acknowledge(request, "refused", " ".join(form.problems))
    reads_only(request, pad.state.sheet_id)
    state = pad.state
    script = {
        "title": state.title,
        "queue": pad.queue,
        "numberField": form.number_field,
        "next": state.next_number,
        "penalties": [penalty.number for penalty in state.penalties],
        **pad.for_script(),
    }
    context |= {"pad": pad, "state": state, "form": form, "script": json.dumps(script)}
    return render(request, pad.template, context)


def answer(request: HttpRequest, pad: Pad, enter: Callable[[], Deal], back: str) -> HttpResponse:
    """Enter what a phone sends, and tell it of anything that it did not expect."""
    try:
        deal = enter()
    except Refusal as refusal:
        if refusal.code != ENTERED_ALREADY:
            raise
        return acknowledge(request, "saved", refusal.message, back)
    if deal.state != Deal.State.DISPUTED:
        return acknowledge(request, "saved", then=back)
    state = pad.reread().state
    facts = {"number": deal.number, "second": state.spell(deal)}
    if first := state.counting(*deal.place):
        facts["first"] = state.spell(first)
        message = _(
            "Deal %(number)s already has another result, which stands for now: %(first)s. "
            "Yours is kept beside it: %(second)s."
        )
    else:
        message = _(
            "Deal %(number)s does not follow the table's last deal. "
            "It is kept, but counts only if somebody adds it."
        )
    return acknowledge(request, "conflict", message % facts, back)


@require_POST
@asks_first
def remove(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, deal_id: int
) -> HttpResponse:
    deals.remove_deal(competition, actor, table_id, deal_id, consent_in(request))
    messages.success(request, _("Removed. You can put it back from the list of deals."))
    return redirect(pad_of(competition, actor, table_id).url)


@require_POST
@asks_first
def restore(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, deal_id: int
) -> HttpResponse:
    deals.restore_deal(competition, actor, table_id, deal_id, consent_in(request))
    return go_back(request)


@require_POST
@asks_first
def resolve(
    request: HttpRequest,
    competition: Competition,
    actor: Actor,
    table_id: int,
    deal_id: int,
    keep: str = "",
) -> HttpResponse:
    keep = keep or request.POST.get("keep", "")
    if keep not in {"first", "second", "both"}:
        raise changed_meanwhile()
    deals.resolve_dispute(competition, actor, table_id, deal_id, keep, consent_in(request))
    return go_back(request)
