"""The staff's pages for a club night: the calendar, who came, and the night's games."""

import re
from random import SystemRandom

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.names import alphabetical
from tournaments.core.pages import form_page, page, posted
from tournaments.formats.season_night import splits
from tournaments.scoring.offline import for_offline

from ..forms.games import TableForm
from ..forms.people import AttendanceForm
from ..forms.settings import TimbaForm
from ..models import Game, Season, Timba
from ..services import tables, timbes
from ..state.game import games_of, summaries, that_night
from ..state.standings import champions, standings
from ..state.summer import day_of
from .new_game import NewGame
from .public import calendar_of, day_shown

SEATS = "seasons/seats.html"


@page(Season, Role.SCORER)
def manage(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    form = TimbaForm(posted(request))

    def save() -> HttpResponse:
        timba = timbes.schedule(
            season, actor, form.cleaned_data["date"], form.cleaned_data["venue"]
        )
        return redirect(request.path if timba.date > season.tonight else night_url(season, timba))

    unfinished = games_of(season).filter(state__in=Game.UNFINISHED)
    response = form_page(
        request,
        form,
        save,
        "seasons/manage.html",
        has_members=season.members.exists(),
        is_in_season=season.covers(season.tonight),
        is_over=season.last_day and season.last_day < season.tonight,
        timbes=calendar_of(season),
        day=day_of(season),
        unfinished=summaries(season, unfinished),
        champions=champions(standings(season)) if season.is_closed else [],
        following=Season.objects.filter(previous=season).first(),
    )
    return for_offline(response)


@page(Season, Role.SCORER)
@require_POST
def tonight(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    return redirect(night_url(season, timbes.schedule(season, actor)))


@page(Season, Role.SCORER)
@editing
def night(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    form = AttendanceForm(season, timba, posted(request))

    def save() -> HttpResponse:
        data = form.cleaned_data
        is_namesake = data.get("is_namesake", False)
        with form.asking() as answers:
            timbes.take_attendance(
                season,
                actor,
                timba_id,
                data["present"],
                data["guest"],
                is_namesake=is_namesake,
                answers=answers,
            )
        return redirect(request.path)

    is_over, is_ahead = timba.date < season.tonight, timba.date > season.today
    is_on = not (is_over or is_ahead)
    waiting = sorted(timbes.waiting(timba), key=alphabetical) if is_on else []
    is_tonight = timba.date == season.tonight
    response = form_page(
        request,
        form,
        save,
        "seasons/night.html",
        timba=timba,
        day=day_shown(request, day_of(season, timba)),
        came=timba.present.count(),
        is_ahead=is_ahead,
        earlier=summaries(season, timbes.left_unfinished(season, timba)) if is_tonight else [],
        waiting=waiting,
        waiting_mark=timbes.mark_of(waiting),
        splits=splits(len(waiting)),
        games=summaries(season, games_of(season).filter(that_night(timba)).reverse()),
    )
    return for_offline(response)


@page(Season, Role.SCORER)
@require_POST
def draw(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    sizes = [int(size) for size in re.findall("[0-9]", request.POST.get("sizes", ""))]
    games = tables.draw_tables(season, actor, timba_id, sizes, SystemRandom())
    if len(games) == 1:
        return redirect("seasons:pad", season.slug, games[0])
    return redirect(night_url(season, timba))


@page(Season, Role.SCORER)
def open_table(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    new = NewGame(request, season, timba)
    form = TableForm(season, timba, posted(request), new.kind)
    new.fill_in(form)

    def save() -> HttpResponse:
        if new.taken_by and new.taken_by.state == Game.State.PLAYING:  # Begun on another phone.
            return redirect("seasons:pad", season.slug, new.taken_by.pk)
        new.check_plan(actor)
        rng, scale = SystemRandom(), form.cleaned_data["scale"]
        by_lot = rng if form.cleaned_data["by_lot"] else None
        game = tables.open_table(
            season,
            actor,
            timba_id,
            form.players,
            by_lot,
            scale,
            new.kind,
            form.settings,
            new.planned,
        )
        return redirect("seasons:pad", season.slug, game.pk)

    title, back = _("Open a table"), night_url(season, timba)
    return form_page(request, form, save, SEATS, title=title, new=new, verb=title, back=back)


@page(Season, Role.ORGANISER)
@editing
def change_timba(request: HttpRequest, season: Season, actor: Actor, timba_id: int) -> HttpResponse:
    timba = get_object_or_404(season.timbes, pk=timba_id)
    form = TimbaForm(posted(request), initial=vars(timba))
    back = night_url(season, timba)

    def save() -> HttpResponse:
        data = form.cleaned_data
        timbes.change_timba(season, actor, timba_id, data["date"], data["venue"])
        return redirect(back)

    return form_page(request, form, save, title=_("Change the date or the venue"), back=back)


def night_url(season: Season, timba: Timba) -> str:
    return reverse("seasons:night", args=[season.slug, timba.pk])
