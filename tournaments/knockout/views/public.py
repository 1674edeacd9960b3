"""What players and spectators see. No contact details, reasons or drafts."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from tournaments.core import names
from tournaments.core.browsing import one_page, query_in
from tournaments.core.context import reads_only
from tournaments.core.public import public_page, stale_after
from tournaments.formats.cup import CUP_SCALES
from tournaments.registration.models import Entry, Event

from ..report import report
from ..state import Day, StageState, current_day, placings
from ..state.loading import scale_of
from ..state.whereabouts import Whereabouts, seating_list, whereabouts

TABLES_ON_A_PAGE = 48
PLACES_ON_A_PAGE = 300
MOST_FOUND = 20


def search(day: Day, request: HttpRequest) -> dict[str, object]:
    """The context of a search for players by name."""
    query = query_in(request)
    found: Iterable[Entry] = filter(day.is_listed, day.entries.values()) if query else ()
    found = sorted((e for e in found if names.matches(query, str(e))), key=names.alphabetical)
    listed: list[Whereabouts] = [whereabouts(day, entry) for entry in found[:MOST_FOUND]]
    return {"query": query, "found": listed, "more_found": len(found) > MOST_FOUND}


@public_page(Event)
def event_page(request: HttpRequest, event: Event) -> HttpResponse:
    day = current_day(event)
    stale_after(request, event.online_closes_at, event.door_closes_at)
    context = {"day": day, **search(day, request)}
    if day.champion:
        places = placings(day)
        context |= {"podium": places[:3], "places": one_page(request, places, PLACES_ON_A_PAGE)}
        context["report"] = report(day, places)
    elif day.current:
        context["tables"] = one_page(request, day.current.tables, TABLES_ON_A_PAGE)
    return render(request, "knockout/event.html", context)


@public_page(Event)
def stage_page(request: HttpRequest, event: Event, number: int) -> HttpResponse:
    day = current_day(event)
    return show_stage(request, day, day.stage(number))


def show_stage(request: HttpRequest, day: Day, stage: StageState | None) -> HttpResponse:
    if stage is None:
        raise Http404
    context = {
        "day": day,
        "stage": stage,
        "tables": one_page(request, stage.tables, TABLES_ON_A_PAGE),
    }
    return render(request, "knockout/stage.html", context)


@public_page(Event)
def table_page(request: HttpRequest, event: Event, number: int, table_number: int) -> HttpResponse:
    day = current_day(event)
    stage = day.stage(number)
    hall = day.hall_tables(stage) if stage else []
    state = next((each for each in hall if each.table.number == table_number), None)
    if state is None:
        raise Http404
    reads_only(request, state.sheet_id)
    return render(request, "knockout/table.html", {"state": state})


@public_page(Event)
def rules_page(request: HttpRequest, event: Event) -> HttpResponse:
    reads_only(request)
    scale = sorted(scale_of(event).items(), reverse=True)
    return render(
        request, "knockout/rules.html", {"scale": scale, "cup_scales": CUP_SCALES.items()}
    )


@public_page(Event)
def projector(request: HttpRequest, event: Event) -> HttpResponse:
    day = current_day(event)
    context = {"day": day, "seating": seating_list(day)}
    if day.champion:
        context["podium"] = placings(day)[:3]
    return render(request, "knockout/projector.html", context)
