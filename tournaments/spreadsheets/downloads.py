"""The exports as files to download."""

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from tournaments.core.actions import Actor
from tournaments.core.models import Competition, Role
from tournaments.core.pages import page
from tournaments.core.public import public_page
from tournaments.registration.models import Event
from tournaments.seasons.models import Season

from . import exports
from .writing import CONTENT_TYPES, Export, write


@page(Event, Role.ORGANISER)
def entrants(request: HttpRequest, event: Event, actor: Actor, format: str) -> HttpResponse:
    return _download(exports.entrants(event), f"{event.slug}-entrants", format)


@page(Season, Role.ORGANISER)
def results(request: HttpRequest, season: Season, actor: Actor, format: str) -> HttpResponse:
    return _download(exports.results(season), f"{season.slug}-games", format)


@page(Season, Role.ORGANISER)
def results_table(request: HttpRequest, season: Season, actor: Actor, format: str) -> HttpResponse:
    return _download(exports.results_table(season), f"{season.slug}-table", format)


@public_page(Competition)
def standings(request: HttpRequest, competition: Competition, format: str) -> HttpResponse:
    return _download(exports.standings(competition), f"{competition.slug}-standings", format)


def _download(export: Export, name: str, file_format: str) -> HttpResponse:
    if file_format not in CONTENT_TYPES:
        raise Http404
    response = HttpResponse(write(export, file_format), CONTENT_TYPES[file_format])
    response["Content-Disposition"] = (
        content_disposition_header(True, f"{name}.{file_format}") or ""
    )
    return response
