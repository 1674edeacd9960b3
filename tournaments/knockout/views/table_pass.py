"""The page behind the QR code on a table's sheet: that table enters its own deals."""

from dataclasses import replace

from django import forms
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor, Refusal
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import page
from tournaments.registration.models import Event
from tournaments.scoring.models import Deal
from tournaments.scoring.receiving import is_queued, receive
from tournaments.scoring.sent import Sent
from tournaments.scoring.services.deals import answer_own_question, undo_own_deal
from tournaments.scoring.views import pad_page

from ..forms.day import ButtonForm, UndoForm
from ..models import Table
from ..pad import TablePad

# A code may have been revoked for misuse, so it must not be able to hold up the day for good.
MAX_FROM_DEAD_CODES = 30


class AnswerForm(ButtonForm):
    deal_id = forms.IntegerField()
    keep = forms.CharField(max_length=10)


@page(Event)
@asks_first
def table_pass(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    published = Table.objects.filter(stage__event=event).exclude(stage__published_at=None)
    table = published.filter(token=token).select_related("stage").first()
    # With this the page's queued deals can prove their table once the code no longer works.
    signer = Signer(salt=f"table-pass {event.pk} {token}")
    if table is None:
        if is_queued(request):
            return _keep_from_dead_code(request, event, actor, signer)
        return render(request, "knockout/dead_pass.html", status=404)
    name = f"QR {table.stage.number}.{table.number}"
    bearer = _bearer(actor, name)
    if "undo" in request.POST:
        deal_id = UndoForm(request.POST).read()["undo"]
        undo_own_deal(event, bearer, table.pk, deal_id, consent_in(request))
    elif "keep" in request.POST:
        answer = AnswerForm(request.POST).read()
        answer_own_question(event, bearer, table.pk, consent=consent_in(request), **answer)
    else:
        proof = signer.sign(f"{table.pk} {name}")
        return pad_page(request, event, bearer, table.pk, bearer=name, proof=proof)
    return redirect(request.path)


def _bearer(actor: Actor, name: str) -> Actor:
    """The code stands in for a referee in entering deals and undoing its own."""
    return replace(actor, name=name, roles=frozenset({Role.REFEREE}))


def _keep_from_dead_code(
    request: HttpRequest, event: Event, actor: Actor, signer: Signer
) -> HttpResponse:
    message = _("This table's code no longer works.")
    advice = _("Show this deal to a referee.")
    refusal = Refusal("revoked", f"{message} {advice}")
    try:
        table_id, name = signer.unsign(request.POST.get("proof", "")).split(" ", 1)
    except BadSignature:
        raise refusal from None
    pad = TablePad(event, _bearer(actor, name), int(table_id))
    disputed = Deal.objects.filter(sheet__table=pad.table_id, obstacle="revoked")
    unplaced = event.unplaced_deals.filter(table_id=pad.table_id)
    if disputed.count() + unplaced.count() >= MAX_FROM_DEAD_CODES:
        raise refusal

    def refuse(sent: Sent) -> Deal:
        if not pad.exists:
            raise Table.DoesNotExist
        raise Refusal("revoked", message)

    return receive(request, pad, refuse, may_remove=False)
