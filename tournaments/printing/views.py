"""The page that offers the papers, and the papers themselves."""

from collections import ChainMap
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import InternalError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.core import disk
from tournaments.core.actions import Actor, Refusal
from tournaments.core.limits import limit_hourly
from tournaments.core.models import Competition, Role
from tournaments.core.pages import absolute, page
from tournaments.registration.models import Event
from tournaments.seasons.models import Season

from . import catalogue, jobs, pdf
from .document import SHEETS_IN_A_PART, Side, html
from .models import Pack
from .papers import club, cukas, diplomas, entries

MAX_DIPLOMAS_IN_AN_HOUR = 20  # Of one player, from one network address.


@page(Competition, *Role)
def papers(request: HttpRequest, competition: Competition, actor: Actor) -> HttpResponse:
    parts = catalogue.PAPERS[competition.kind]
    context = {part: catalogue.allowed(papers, actor) for part, papers in parts.items()}
    has_champion = competition.status == Competition.Status.FINISHED
    template = f"printing/for_{competition.kind}.html"
    return render(request, template, {**context, "has_champion": has_champion})


@page(Competition, *Role)
def paper(request: HttpRequest, competition: Competition, actor: Actor, name: str) -> HttpResponse:
    chosen = ChainMap(*catalogue.PAPERS[competition.kind].values()).get(name)
    if chosen is None:
        raise Http404
    if not actor.may(chosen.role):
        raise PermissionDenied
    return _deliver(request, competition, name, chosen.title, chosen.compose(competition, actor))


@page(Event, Role.DESK, Role.REFEREE)
def receipt(request: HttpRequest, event: Event, actor: Actor, payment_id: int) -> HttpResponse:
    return _deliver(
        request, event, "receipt", _("Receipt"), entries.receipt(event, actor, payment_id)
    )


@page(Event)
def own_diploma(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    """It holds only what is public, so a player who has no private link gets it too."""
    message = _("This diploma has been fetched too often. Please try again in an hour.")
    sheets = diplomas.for_one_player(event, number)
    if not sheets:
        return redirect(event)
    whose = request.META.get("REMOTE_ADDR"), event.pk, number
    try:
        limit_hourly(request, "diplomas", whose, MAX_DIPLOMAS_IN_AN_HOUR, message)
    except Refusal:
        return render(request, "429.html", {"message": message}, status=429)
    return _deliver(request, event, f"diploma-{number}", _("Diploma"), sheets)


@page(Event, Role.REFEREE)
def seating(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    sheets = cukas.seating(event, actor, number)
    return _deliver(request, event, f"seating-{number}", _("Seating list"), sheets)


@page(Event, Role.REFEREE)
def score_sheets(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    sheets = cukas.score_sheets(event, actor, number)
    return _deliver(request, event, f"score-sheets-{number}", _("Score sheets"), sheets)


@page(Season, Role.SCORER)
def game_sheet(request: HttpRequest, season: Season, actor: Actor, game_id: int) -> HttpResponse:
    sheets = club.game_sheet(season, actor, game_id)
    name = "cors" if sheets[0].template == "cors" else "score-sheet"
    return _deliver(request, season, name, _("Score sheet"), sheets)


@page(Competition, *Role)
def pack(request: HttpRequest, competition: Competition, actor: Actor, token: str) -> HttpResponse:
    """The progress of a pack and, with `?open`, the pack. Its token keeps it to who asked."""
    packs = Pack.objects.filter(competition=competition, token=token)
    found = packs.defer("parts", "pdf").select_related("job").first()
    if found is None:
        messages.warning(request, _("A pack is kept for one hour only. Ask for it again."))
        return redirect("printing:papers", competition.slug)
    is_ready = packs.exclude(pdf=None).exists()
    if is_ready and "open" in request.GET:
        return _pdf_response(bytes(found.pdf or b""), found.file_name)
    return render(request, "printing/pack.html", {"pack": found, "is_ready": is_ready})


def _deliver(
    request: HttpRequest,
    competition: Competition,
    name: str,
    title: object,
    sheets: Sequence[Side],
) -> HttpResponse:
    """A PDF at once, a big one by way of a job, or a page to print where there is no Pango.

    A job must be stored, so when nothing can be, even a big one is made while the request waits.
    """
    if not pdf.is_available():
        return HttpResponse(html(request, title, sheets, for_browser=True)[0])
    file_name = f"{competition.slug}-{name}.pdf"
    if len(sheets) > SHEETS_IN_A_PART and disk.state().can_spare():
        with suppress(OperationalError, InternalError):  # The database may be full or read-only.
            ordered = _order_pack(request, competition, file_name, title, sheets)
            return redirect("printing:pack", competition.slug, ordered.token)
    content = pdf.render(html(request, title, sheets), competition_id=competition.pk)
    return _pdf_response(content, file_name)


def _order_pack(
    request: HttpRequest,
    competition: Competition,
    file_name: str,
    title: object,
    sheets: Sequence[Side],
) -> Pack:
    variant = (competition.version, absolute(request.get_full_path(), request), get_language())
    key = sha256(ascii(variant).encode()).hexdigest()
    ordered = Pack.objects.filter(competition=competition, key=key, job__error="").only("token")
    if (found := ordered.first()) is None:
        found = Pack(competition=competition, key=key, title=str(title), file_name=file_name)
        found.sheets, found.parts = len(sheets), html(request, title, sheets)
        jobs.order(found)
    return found


def _pdf_response(content: bytes, file_name: str) -> HttpResponse:
    response = HttpResponse(content, "application/pdf")
    response["Content-Disposition"] = content_disposition_header(False, file_name) or ""
    return response
