"""The page behind the QR code on a table's sheet: that table enters its own deals."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.core.actions import Actor
from tournaments.core.models import Role
from tournaments.core.pages import acknowledge, page
from tournaments.registration.models import Event
from tournaments.scoring.services.deals import undo_own_deal
from tournaments.scoring.views import pad_page

from ..forms.day import UndoForm
from ..models import Table


@page(Event)
def table_pass(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    published = Table.objects.filter(stage__event=event).exclude(stage__published_at=None)
    table = published.filter(token=token).select_related("stage").first()
    if table is None:
        return render(request, "knockout/dead_pass.html", status=404)
    name = f"QR {table.stage.number}.{table.number}"
    # The code stands in for a referee in entering deals and undoing its own.
    bearer = replace(actor, name=name, roles=frozenset({Role.REFEREE}))
    if "undo" in request.POST:
        undo_own_deal(event, bearer, table.pk, UndoForm(request.POST).read()["undo"])
        return acknowledge(request, "saved")
    return pad_page(request, event, bearer, table.pk, bearer=name)
