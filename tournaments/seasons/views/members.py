"""The organiser's pages about members and guests."""

from collections.abc import Callable

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.browsing import query_in
from tournaments.core.digests import digest
from tournaments.core.edits import editing_with_club
from tournaments.core.models import Role
from tournaments.core.names import listing, matches
from tournaments.core.pages import form_page, page, posted

from ..forms.people import MemberForm, MergeForm, NewMembersForm
from ..models import Game, Named, Season
from ..services import members, people
from ..services.checks import if_closed
from ..tables import MemberTable

MEMBERS_ON_A_PAGE = 50


@page(Season, Role.ORGANISER)
def member_list(request: HttpRequest, season: Season, actor: Actor) -> HttpResponse:
    form = NewMembersForm(posted(request))

    def save() -> HttpResponse:
        with form.asking() as answers:
            members.add_members(season, actor, **form.cleaned_data, answers=answers)
        return redirect("seasons:members", season.slug)

    query = query_in(request)
    games = Count("seats", filter=Q(seats__game__state=Game.State.FINISHED))
    everybody = season.members.select_related("scorer").annotate(games=games)
    found = [each for each in everybody if matches(query, each.full_name)]
    found.sort(key=lambda member: member.alphabet)
    empty = None if query else _("Nobody is on the list yet. Add the members by name.")
    table = MemberTable(found, request, MEMBERS_ON_A_PAGE, empty_text=empty)
    return form_page(request, form, save, "seasons/members.html", table=table, query=query)


@page(Season, Role.ORGANISER)
@asks_first
@editing_with_club
def change(request: HttpRequest, season: Season, actor: Actor, member_id: int) -> HttpResponse:
    member = season.members.filter(pk=member_id).first()
    if member is None:
        return _merged_away(request, season)
    form = MemberForm(posted(request), initial=vars(member))

    def save() -> HttpResponse:
        members.change_member(
            season, actor, member_id, **form.cleaned_data, consent=consent_in(request)
        )
        return redirect("seasons:members", season.slug)

    template, refused = "seasons/change_member.html", "" if form.is_bound else if_closed(season)
    return form_page(
        request,
        form,
        save,
        template,
        title=member.full_name,
        member=member,
        refused=refused,
        back=_list(season),
    )


@page(Season, Role.ORGANISER)
@require_POST
def make_scorer(request: HttpRequest, season: Season, actor: Actor, member_id: int) -> HttpResponse:
    link = members.make_scorer(season, actor, member_id)
    return redirect("core:invitation", season.slug, link.pk)


@page(Season, Role.ORGANISER)
@asks_first
def merge(request: HttpRequest, season: Season, actor: Actor, member_id: int) -> HttpResponse:
    double = season.members.filter(pk=member_id).first()
    if double is None:
        return _merged_away(request, season)
    form = MergeForm(season, double, posted(request))

    def save() -> HttpResponse:
        members.merge_members(
            season, actor, member_id, form.cleaned_data["keep"].pk, consent_in(request)
        )
        return redirect("seasons:members", season.slug)

    return form_page(
        request,
        form,
        save,
        title=_("Merge: %(name)s") % {"name": double.full_name},
        intro=_("The person you choose keeps their name and status, and gets the games of both."),
        verb=_("Merge"),
        back=_list(season),
    )


@page(Season, Role.ORGANISER)
def erase(request: HttpRequest, season: Season, actor: Actor, member_id: int) -> HttpResponse:
    member = get_object_or_404(season.members, pk=member_id)

    def save() -> HttpResponse:
        members.erase_member(season, actor, member_id)
        return redirect("seasons:members", season.slug)

    if people.reaches_all_years(actor, member):
        return erasing_page(
            request, actor, member, people.years_of(member.person), save, _list(season)
        )
    return erasing_page(
        request, actor, member, [season.name], save, _list(season), people.this_season_only()
    )


def erasing_page(
    request: HttpRequest,
    actor: Actor,
    whom: Named,
    years: list[str],
    erase: Callable[[], HttpResponse],
    back: str,
    note: str = "",
) -> HttpResponse:
    """It erases no more than it has shown, whatever has been merged since."""

    def save() -> HttpResponse:
        actor.require_shown(digest(years))
        return erase()

    intro = _(
        "The name goes from the pages, records and log of: %(years)s. The results stand. "
        "This cannot be undone."
    )
    return form_page(
        request,
        Form(posted(request)),
        save,
        title=_("Erase: %(name)s") % {"name": whom.full_name},
        intro=f"{intro % {'years': listing(years)}} {note}",
        verb=_("Erase"),
        style="danger",
        back=back,
        shown=digest(years),
    )


def _merged_away(request: HttpRequest, season: Season) -> HttpResponse:
    """Where Back, or the same form again, leads after a merge."""
    messages.warning(request, _("This person is no longer on the list."))
    return redirect(_list(season))


def _list(season: Season) -> str:
    return reverse("seasons:members", args=[season.slug])
