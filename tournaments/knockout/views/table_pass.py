"""The page behind the QR code on a table's sheet: that table enters its own deals."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.core.actions import Actor
from tournaments.core.models import Role
from tournaments.core.pages import acknowledge, page
from tournaments.registration.models import Event

from ..forms.day import UndoForm
from ..models import Table
from ..services import deals
from ..state import load_table
from .referee import answer_phone


@page(Event)
def table_pass(request: HttpRequest, event: Event, actor: Actor, token: str) -> HttpResponse:
    published = Table.objects.filter(stage__event=event).exclude(stage__published_at=None)
    table = published.filter(token=token).select_related("stage").first()
    if table is None:
        return render(request, "knockout/dead_pass.html", status=404)
    name = f"QR {table.stage.number}.{table.number}"
    if request.method != "POST":
        context = {"state": load_table(event, table.pk), "enter_url": request.path, "pass": name}
        return render(request, "knockout/pad.html", context)
    # The code stands in for a referee in these two actions only.
    bearer = replace(actor, name=name, roles=frozenset({Role.REFEREE}))
    if "undo" in request.POST:
        deals.undo_own_deal(event, bearer, table.pk, UndoForm(request.POST).read()["undo"])
        return acknowledge(request, "saved")
    return answer_phone(request, event, bearer, table.pk)
