"""The page behind the QR code on a table's sheet: that table enters its own deals."""

from dataclasses import replace

from django import forms
from django.core.signing import BadSignature, Signer
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import page
from tournaments.registration.models import Event
from tournaments.scoring.receiving import is_queued
from tournaments.scoring.revoked import not_kept, receive_from_revoked
from tournaments.scoring.services.deals import answer_own_question, undo_own_deal
from tournaments.scoring.views import pad_page

from ..forms.day import ButtonForm, UndoForm
from ..models import Table
from ..pad import TablePad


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
    name = f"QR {table.stage.main.number}.{table.number}"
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
    try:
        table_id, name = signer.unsign(request.POST.get("proof", "")).split(" ", 1)
    except BadSignature:
        raise not_kept(message) from None
    return receive_from_revoked(
        request, TablePad(event, _bearer(actor, name), int(table_id)), message
    )
