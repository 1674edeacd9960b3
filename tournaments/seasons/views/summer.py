"""The staff's pages for planning a summer tournament and correcting its clock."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.pages import form_page, page, posted

from ..forms.summer import ClockForm, PlanForm, TimesForm
from ..models import Programme, Season
from ..services import summer_clock, summer_plan
from ..services.checks import if_closed
from ..state.summer import day_of
from .new_game import NewGame
from .night import night_url


@page(Season, Role.ORGANISER)
@editing
def plan(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    day = day_of(season)
    form = TimesForm((day and day.programme) or Programme(), posted(request))

    def save() -> HttpResponse:
        summer_plan.set_times(season, actor, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(request.path)

    refused = if_closed(season) if day or season.is_one_day else summer_plan.not_one_day().message
    context = {"title": _("Summer tournament"), "day": day, "refused": refused}
    return form_page(request, form, save, "seasons/summer/plan.html", **context)


@page(Season, Role.ORGANISER)
def add_games(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    back, day = reverse("seasons:summer", args=[season.slug]), day_of(season)
    if not day:
        return redirect(back)
    new = NewGame(request, season, day.timba)
    form = PlanForm(new.kind, posted(request))

    def save() -> HttpResponse:
        count, scale = form.cleaned_data["count"], form.cleaned_data["scale"]
        summer_plan.plan_games(season, actor, new.kind, count, scale, form.settings)
        return redirect(back)

    context = {"title": _("Add games to the plan"), "verb": _("Add"), "new": new, "back": back}
    return form_page(request, form, save, "seasons/summer/add.html", **context)


@page(Season, Role.SCORER)
@editing
def correct_clock(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    day = day_of(season)
    title = _("Correct the clock")
    if not day or not day.clock:
        refused = summer_clock.not_running().message
        return render(request, "components/form_page.html", {"title": title, "refused": refused})
    form, back = ClockForm(day, day.clock, posted(request)), night_url(season, day.timba)

    def save() -> HttpResponse:
        actor.require_shown(form.shown)
        summer_clock.correct_clock(season, actor, form.moment("started_at"), form.pauses)
        return redirect(back)

    intro = _("Add a pause that was forgotten, or empty both times of one to remove it.")
    context = {"title": title, "intro": intro, "shown": form.shown, "back": back}
    return form_page(request, form, save, "seasons/summer/clock.html", **context)
