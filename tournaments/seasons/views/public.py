"""The public pages of a season."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from tournaments.core.actions import Actor
from tournaments.core.models import Role
from tournaments.core.pages import page
from tournaments.core.public import public_page

from ..models import Season
from ..standings import standings


@public_page(Season)
def season_page(request: HttpRequest, season: Season) -> HttpResponse:
    return render(request, "seasons/season.html", {"standings": standings(season)})


@page(Season, Role.SCORER)
def manage(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    return render(request, "seasons/season.html", {"standings": standings(season)})


def create(request: HttpRequest) -> HttpResponse:
    return redirect("core:mine")
