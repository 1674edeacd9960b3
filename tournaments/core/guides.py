"""The one-page guides to each role's work."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .actions import Actor
from .models import Competition, Role
from .pages import View, page


def guide(model: type[Competition], role: Role, template: str) -> View:
    @page(model, role)
    def read(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
        return render(request, template)

    return read
