"""The consolation cup: its public pages, the staff's list, and a player's own two buttons."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from tournaments.core import names
from tournaments.core.actions import Actor, Refusal
from tournaments.core.browsing import one_page, query_in
from tournaments.core.limits import limit_hourly
from tournaments.core.pages import go_back, page
from tournaments.core.public import public_page
from tournaments.registration.models import Event

from ..services import cup
from ..state import current_day, shown
from ..state.whereabouts import whereabouts
from .organiser import organiser_page, seating_context
from .public import PLACES_ON_A_PAGE, TABLES_ON_A_PAGE, show_stage
from .referee import referee_page

PLAYERS_ON_A_PAGE = 50
MAX_CHOICES_IN_AN_HOUR = 30  # Of one player. Each may send others to another table.


@public_page(Event)
def cup_page(request: HttpRequest, event: Event) -> HttpResponse:
    day = current_day(event)
    playing = day.cup.round.tables if day.cup.round and day.cup.round.open_tables else []
    context = {"day": day, "places": one_page(request, day.cup.standings, PLACES_ON_A_PAGE)}
    return render(request, "knockout/cup.html", context | {"tables": playing[:TABLES_ON_A_PAGE]})


@public_page(Event)
def round_page(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    day = current_day(event)
    return show_stage(request, day, day.cup.round_numbered(number))


@referee_page
def players(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    """One list of all who are in the cup or could be, so that a tap moves no row."""
    day, query = current_day(event), query_in(request)
    listed = [entry for entry in day.entries.values() if day.cup.admits(entry)]
    if query:  # Also those who cannot join, with the reason.
        listed = [e for e in {*listed, *day.players} if names.matches(query, str(e))]
    found = one_page(request, sorted(listed, key=names.alphabetical), PLAYERS_ON_A_PAGE)
    rows = [(whereabouts(day, e), day.cup.admits(e), day.cup.has_joined(e)) for e in found]
    context = {"day": day, "query": query, "found": found, "rows": rows}
    return render(request, "knockout/cup_players.html", context)


@referee_page
@require_POST
def join(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    moves = cup.join(event, actor, number)
    return _done(request, event, number, _("Joined the consolation cup: %(name)s."), moves)


@referee_page
@require_POST
def stop(request: HttpRequest, event: Event, actor: Actor, number: int) -> HttpResponse:
    moves = cup.stop(event, actor, number)
    message = _("Stopped playing in the consolation cup: %(name)s.")
    return _done(request, event, number, message, moves)


@csrf_exempt  # The player's page is cached, so it has no token but the one in its address.
@page(Event)
@require_POST
def choose(
    request: HttpRequest, event: Event, actor: Actor, token: str, *, plays: bool
) -> HttpResponse:
    entry = get_object_or_404(event.entries.listed(), token=token)
    message = _("You have changed your mind too often. Ask a referee.")
    try:
        limit_hourly(request, "cup-choices", entry.pk, MAX_CHOICES_IN_AN_HOUR, message)
        cup.choose(event, actor, token, plays=plays)
    except Refusal as refusal:  # The player's page shows no messages.
        context = {"why": refusal.message, "back": entry.get_absolute_url()}
        return render(request, "core/not_done.html", context)
    return redirect(entry)


@organiser_page
def seating(request: HttpRequest, event: Event, actor: Actor) -> HttpResponse:
    day = current_day(event)
    if day.cup.round is None:
        return redirect("knockout:cup-players", event.slug)
    context = seating_context(day, day.cup.round, shown.cup_seating(day))
    return render(request, "knockout/seating.html", context)


def _done(
    request: HttpRequest, event: Event, number: int, message: str, moves: list[str]
) -> HttpResponse:
    name = event.entries.get(number=number)
    messages.success(request, "\n".join([message % {"name": name}, *moves]))
    return go_back(request)
