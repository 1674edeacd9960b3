"""The organiser's pages for beginning, setting up and continuing a season."""

from collections.abc import Callable

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from games.cors.rules import Cors
from tournaments.core.access import redeem_link
from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.edits import editing
from tournaments.core.models import Role
from tournaments.core.pages import form_page, page, posted
from tournaments.core.returning import signed_in
from tournaments.core.views.creating import create_page, with_clubs

from ..forms.settings import DetailsForm, KindForm, NewSeasonForm, NextSeasonForm, ScoringForm
from ..models import Season
from ..services import seasons
from ..services.checks import if_closed

TEMPLATE = "seasons/settings.html"


@signed_in
def create(request: HttpRequest) -> HttpResponse:
    form = with_clubs(request, NewSeasonForm(posted(request)))
    intro = _("It starts with the club's scoring and games. You can change them afterwards.")
    return create_page(
        request,
        form,
        seasons.create_season,
        title=_("New club season"),
        intro=intro,
        verb=_("Create"),
    )


@page(Season, Role.ORGANISER)
@editing
def details(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    form = DetailsForm(posted(request), initial=vars(season))

    def save() -> HttpResponse:
        seasons.change_details(season, actor, **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect(request.path)

    return _settings_page(request, season, form, save, title=_("Name and dates"))


@page(Season, Role.ORGANISER)
@asks_first
@editing
def scoring(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    form = ScoringForm(season, posted(request))

    def save() -> HttpResponse:
        seasons.change_scoring(season, actor, form.formula, form.scales, consent_in(request))
        messages.success(request, _("Saved."))
        return redirect(request.path)

    intro = _("A change applies to every game of this season, and to no other season.")
    return _settings_page(request, season, form, save, title=_("Scoring"), intro=intro)


@page(Season, Role.ORGANISER)
@asks_first
@editing
def kinds(
    request: HttpRequest, season: Season, actor: Actor, kind_id: int | None = None
) -> HttpResponse:
    changeable = season.kinds.exclude(rules_key=Cors.key)
    kind = get_object_or_404(changeable, pk=kind_id) if kind_id else None
    form = KindForm(kind, posted(request))

    def save() -> HttpResponse:
        name, high_wins = form.cleaned_data["name"], form.cleaned_data["high_wins"]
        consent = consent_in(request)
        seasons.save_kind(season, actor, name, high_wins, kind_id, consent, form.settings)
        return redirect("seasons:kinds", season.slug)

    if kind:
        back = reverse("seasons:kinds", args=[season.slug])
        intro = _("The pad's settings apply to games that begin from now on.")
        return _settings_page(request, season, form, save, title=kind.name, intro=intro, back=back)
    verb = _("Add the game")
    return _settings_page(
        request, season, form, save, "seasons/kinds.html", title=_("Kinds of game"), verb=verb
    )


@page(Season, Role.ORGANISER)
def next_season(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    form = NextSeasonForm(posted(request))

    def save() -> HttpResponse:
        following = seasons.start_next(season, actor, **form.cleaned_data)
        links = following.staff.filter(name=actor.name, role=Role.ORGANISER, user=None)
        # An organiser who came by a link has no account that would carry the role over.
        if not actor.user and (link := links.first()):
            redeem_link(request, link)
        return redirect("seasons:manage", following.slug)

    intro = _(
        "It starts with the same members, games, scoring and staff. Guests are left behind, "
        "and the staff need their new links."
    )
    title = _("Start the next season")
    return form_page(request, form, save, title=title, intro=intro, verb=_("Create"))


def _settings_page(
    request: HttpRequest,
    season: Season,
    form: BaseForm,
    save: Callable[[], HttpResponse],
    template: str = TEMPLATE,
    **context: object,
) -> HttpResponse:
    """A form from a page that was opened earlier keeps what was typed, even if it is refused."""
    refused = "" if form.is_bound else if_closed(season)
    return form_page(request, form, save, template, refused=refused, **context)
