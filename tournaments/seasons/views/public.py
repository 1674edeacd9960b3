"""The public pages of a season."""

from datetime import timedelta

from django.db.models import Count, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.cors.game import LIMITS
from tournaments.core.browsing import one_page
from tournaments.core.context import reads_only
from tournaments.core.names import alphabetical
from tournaments.core.public import public_page, stale_after
from tournaments.formats.season_points import DEFAULT_SCALES

from ..models import Game, Season, Timba
from ..state import charts, figures
from ..state.game import games_of, placings, summaries
from ..state.sheet import state_of
from ..state.standings import champions, current_ranking
from ..state.summer import Day, day_of
from ..tables import StandingsTable

GAMES_A_PAGE = 200
RESULTS_A_PAGE = 50


@public_page(Season)
def season_page(request: HttpRequest, season: Season) -> HttpResponse:
    kinds = season.kinds.filter(games__state=Game.State.FINISHED).distinct()
    kind = next((each for each in kinds if str(each.pk) == request.GET.get("game")), None)
    ranked = current_ranking(season, kind)
    table = ranked.standings
    wanted = request.GET.getlist("with")[-charts.RACERS :]
    chosen = [each.member for each in table if str(each.member.pk) in wanted]
    chart = charts.race(season, ranked, chosen)
    listed = Season.objects.filter(is_listed=True)
    context = {
        "kinds": kinds,
        "kind": kind,
        "day": None if kind else day_shown(request, day_of(season)),
        "standings": table,
        "table": StandingsTable(request, season, table),
        "champions": champions(table) if season.is_closed and not kind else [],
        "chart": chart,
        "chosen": chosen,
        "watching": chart
        and sorted((s.member for s in table if s.member not in chart.racers), key=alphabetical),
        "playing": summaries(season, games_of(season).filter(state=Game.State.PLAYING)),
        "previous": listed.filter(following=season).first(),
        "following": listed.filter(previous=season).first(),
    }
    return render(request, "seasons/season.html", context)


def day_shown(request: HttpRequest, day: Day | None) -> Day | None:
    """While its clock runs, a page that shows it is out of date within the minute."""
    if day and day.clock and not day.clock.pause:
        stale_after(request, day.now + timedelta(seconds=60 - day.clock.played.seconds % 60))
    return day


@public_page(Season)
def projector(request: HttpRequest, season: Season) -> HttpResponse:
    if not season.is_one_day and not day_of(season):
        raise Http404
    return render(request, "seasons/projector.html", {"day": day_shown(request, day_of(season))})


def calendar_of(season: Season) -> QuerySet[Timba]:
    """The timbes, latest first, each with its number of games."""
    games = Count("games", filter=~Q(games__state=Game.State.VOID))
    return season.timbes.annotate(game_count=games).order_by("-date")


@public_page(Season)
def calendar(request: HttpRequest, season: Season) -> HttpResponse:
    return render(request, "seasons/calendar.html", {"timbes": calendar_of(season)})


@public_page(Season)
def timba_page(request: HttpRequest, season: Season, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    games = games_of(season).filter(timba=timba).exclude(state=Game.State.VOID)
    shown = one_page(request, games, GAMES_A_PAGE)
    context = {
        "timba": timba,
        "day": day_shown(request, day_of(season, timba)),
        "page": shown,
        "games": summaries(season, shown),
        "earned": figures.evening(season, timba),
    }
    return render(request, "seasons/timba.html", context)


@public_page(Season)
def game_page(request: HttpRequest, season: Season, game_id: int) -> HttpResponse:
    game = get_object_or_404(games_of(season).exclude(state=Game.State.VOID), pk=game_id)
    context: dict[str, object] = {"game": game, "placings": placings(season, game)}
    if game.sheet_id:
        reads_only(request, game.sheet_id)
        state = state_of(game)
        context |= {"state": state, "chart": charts.totals(state)}
    return render(request, "seasons/game.html", context)


@public_page(Season)
def member_page(request: HttpRequest, season: Season, member_id: int) -> HttpResponse:
    member = get_object_or_404(season.members, pk=member_id)
    reads_only(request)
    ranked = current_ranking(season)
    own = ranked.results.get(member.pk, [])
    shown = one_page(request, own[::-1], RESULTS_A_PAGE)
    context = {
        "member": member,
        "standing": next((each for each in ranked.standings if each.member == member), None),
        "has_career": own and season.club.counted().filter(pk=season.pk).exists(),
        "chart": own and charts.race(season, ranked, [member], leaders=1),
        "page": shown,
        "earnings": figures.earnings(season, own, shown),
        "rivalries": figures.rivalries(season, member, ranked),
        "cors": figures.cors_figures(season, member),
    }
    return render(request, "seasons/member.html", context)


@public_page(Season)
def rules(request: HttpRequest, season: Season) -> HttpResponse:
    scales = [(players, season.scale_for(players)) for players in sorted(map(int, season.scales))]
    context = {"scales": scales, "club_scale": DEFAULT_SCALES[4], "limits": LIMITS.items()}
    return render(request, "seasons/rules.html", context)
