"""The pad and the pages that start from it. `urls.py` gives each kind of competition its own."""

import json

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.context import reads_only
from tournaments.core.models import Competition
from tournaments.core.pages import go_back, posted, submit

from .models import Deal
from .offline import for_offline
from .pad import pad_of
from .questions import questions, unplaced_at
from .receiving import is_queued, receive
from .rulebook import rulebook
from .sent import Sent
from .services import deals


def pad_page(
    request: HttpRequest, competition: Competition, actor: Actor, table_id: int, **context: object
) -> HttpResponse:
    pad = pad_of(competition, actor, table_id)

    def enter(sent: Sent) -> Deal:
        form = pad.form(request.POST)
        typed = form.read()
        return deals.enter_deal(competition, actor, table_id, form.deal_number, typed, sent)

    if is_queued(request):
        return receive(request, pad, enter)
    form = pad.form(posted(request))
    if response := submit(form, lambda: receive(request, pad, enter, request.path)):
        return response
    reads_only(request, pad.state.sheet_id)
    state = pad.state
    script = {
        "game": pad.script,
        "title": state.title,
        "queue": pad.queue,
        "numberField": form.number_field,
        "next": state.next_number,
        "last": state.mark,
        "penalties": [penalty.number for penalty in state.penalties],
        **pad.for_script(),
    }
    context |= {"pad": pad, "state": state, "form": form, "script": json.dumps(script)}
    context |= {"questions": questions(pad), "unplaced": unplaced_at(pad)}
    context["rulebook"] = rulebook(state.game_key)
    return for_offline(render(request, pad.template, context))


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
    deals.resolve_dispute(competition, actor, table_id, deal_id, keep, consent_in(request))
    return go_back(request)
