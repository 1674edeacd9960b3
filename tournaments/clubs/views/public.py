"""The public pages of a club."""

from collections.abc import Callable
from datetime import date
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.http import require_safe

from tournaments.core import cache
from tournaments.core.browsing import query_in
from tournaments.core.context import set_context
from tournaments.core.models import Club
from tournaments.core.names import alphabetical
from tournaments.core.pages import View, club_at
from tournaments.core.public import Address
from tournaments.core.views.site import by_status
from tournaments.formats.ratings import PROVISIONAL_GAMES
from tournaments.formats.season_night import evening_of
from tournaments.formats.season_ranking import Formula
from tournaments.publicity.views.public import for_good
from tournaments.seasons.state.standings import current_ranking

from .. import jobs
from ..forms import AllTimeForm
from ..models import Logo
from ..state import calendar
from ..state.all_time import all_time
from ..state.career import Career
from ..state.history import History, club_stamp, history_of, kind_key
from ..state.honours import honours, titles
from ..state.ratings import Ratings, ratings_of
from ..state.records import records
from ..tables import AllTimeTable

Context = dict[str, Any]


def club_page(template: str) -> Callable[[Callable[..., Context]], View]:
    """Turn `view(request, club, ...)`, which gives a template's context, into a cached page."""

    def decorate(view: Callable[..., Context]) -> View:
        @require_safe
        @wraps(view)
        def serve(request: HttpRequest, slug: str, **kwargs: object) -> HttpResponse:
            club = club_at(slug)
            if club.slug != slug:
                return redirect(
                    request.get_full_path().replace(f"/clubs/{slug}/", club.get_absolute_url(), 1)
                )
            set_context(request, club, is_public=True)

            def render() -> str:
                context = view(request, club, **kwargs)
                return render_to_string(f"clubs/{template}.html", context, request)

            now = hash((club_stamp(club), _tonight()))
            page = cache.fragment(Address.of(request), now, render)
            return HttpResponse(page, headers={"Cache-Control": "no-cache"})

        return serve

    return decorate


@club_page("home")
def home(request: HttpRequest, club: Club) -> Context:
    history = _history(club)
    return {
        "history": history,
        "reigning": next(reversed(honours(history)), None),
        "next": calendar.next_date(club, _tonight()),
        **by_status(club.competitions.all()),
    }


@club_page("honours")
def honours_page(request: HttpRequest, club: Club) -> Context:
    history = _history(club)
    most = sorted(titles(history).items(), key=lambda each: (-each[1], alphabetical(each[0])))
    return {"history": history, "honours": honours(history)[::-1], "most": most}


@club_page("all_time")
def all_time_page(request: HttpRequest, club: Club) -> Context:
    history, formula = _history(club), AllTimeForm(request.GET).formula
    game = _game_in(request, history)
    rows = all_time(history, formula, game)
    table = rows and AllTimeTable(request, rows)
    return {"history": history, "game": game, "formula": formula, "table": table}


@club_page("records")
def records_page(request: HttpRequest, club: Club) -> Context:
    history = _history(club)
    return {"history": history, "records": records(history)}


@club_page("ratings")
def ratings_page(request: HttpRequest, club: Club) -> Context:
    history = _history(club)
    game = _game_in(request, history) or next(iter(history.kinds.values()), "")
    ratings = _ratings(history)
    rows = [
        (history.people[pk], each) for pk, each in (ratings or {}).get(kind_key(game), {}).items()
    ]
    rows.sort(key=lambda row: (row[1].is_provisional, -row[1].strength, alphabetical(row[0])))
    context = {"game": game, "rows": rows, "is_due": ratings is None, "games": PROVISIONAL_GAMES}
    return {"history": history, **context}


@club_page("career")
def career_page(request: HttpRequest, club: Club, person_id: int) -> Context:
    history = _history(club)
    merged = (each for each in history.people.values() if person_id in each.former_ids)
    if (person := history.people.get(person_id) or next(merged, None)) is None:
        raise Http404
    career = Career(history, person)
    won = [honour for honour in honours(history) if person in honour.champions]
    if not (career.years or won):  # They may have played in an unlisted season.
        raise Http404
    rival = next((p for p in career.others if str(p.pk) == request.GET.get("against")), None)
    ratings = _ratings(history) or {}
    return {
        "history": history,
        "person": person,
        "career": career,
        "won": won[::-1],
        "row": next((row for row in all_time(history, Formula()) if row.person == person), None),
        "ratings": [
            (name, rating)
            for key, name in history.kinds.items()
            if (rating := ratings.get(key, {}).get(person.pk))
        ],
        "rival": rival,
        "rivalry": rival and career.rivalries.get(rival.pk),
        "meetings": rival and career.meetings_with(rival),
    }


@club_page("embed")
def _embedded(request: HttpRequest, club: Club) -> Context:
    season = calendar.season_to_show(club, request.GET.get("season", ""))
    return {"season": season, "standings": season and current_ranking(season).standings}


@xframe_options_exempt
def embed(request: HttpRequest, slug: str) -> HttpResponseBase:
    """The only page that another site may frame. It has no form, and nothing of a visitor's."""
    response = _embedded(request, slug=slug)
    policy = settings.CONTENT_SECURITY_POLICY
    response["Content-Security-Policy"] = policy.replace("ancestors 'none'", "ancestors *")
    return response


@require_safe
@for_good
def logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    found = get_object_or_404(Logo.objects.only("for_screen"), club__slug=slug, digest=digest)
    return HttpResponse(bytes(found.for_screen), "image/webp")


@require_safe
@for_good
def paper_logo(request: HttpRequest, slug: str, digest: str) -> HttpResponse:
    found = get_object_or_404(Logo, club__slug=slug, digest=digest)
    return HttpResponse(bytes(found.for_paper), found.paper_type)


def _history(club: Club) -> History:
    history = history_of(club)
    over = [past.season for past in history.seasons if past.season.is_closed]
    if any(each.pk not in history.stored for each in [*over, *(e for e, _ in history.events)]):
        jobs.order(club)
    return history


def _ratings(history: History) -> Ratings | None:
    if not history.club.has_ratings:
        return {}
    if (ratings := ratings_of(history)) is None:
        jobs.order(history.club)
    return ratings


def _game_in(request: HttpRequest, history: History) -> str:
    return history.kinds.get(kind_key(query_in(request, "game")), "")


def _tonight() -> date:
    return evening_of(timezone.localtime())
