"""The organiser's pages about the club's people."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.browsing import one_page, query_in
from tournaments.core.edits import editing
from tournaments.core.models import Club
from tournaments.core.names import matches
from tournaments.core.pages import View, form_page, posted
from tournaments.seasons.models import Person
from tournaments.seasons.services import merging, people, splitting
from tournaments.seasons.services.checks import stale
from tournaments.seasons.views.members import erasing_page

from .. import forms
from ..state.people import likely_duplicates, people_of
from .organiser import organiser_page

PEOPLE_ON_A_PAGE = 50
PAIRS_AT_A_TIME = 100


def person_page(view: Callable[..., HttpResponse]) -> View:
    """Back, or the same form again, may come for somebody who has been merged away or erased."""

    @organiser_page
    @asks_first
    @editing
    @wraps(view)
    def serve(request: HttpRequest, club: Club, actor: Actor, person_id: int) -> HttpResponseBase:
        if person := club.people.filter(pk=person_id, is_erased=False).first():
            return view(request, club, actor, person)
        messages.warning(request, _("This person is no longer on the list."))
        return redirect("clubs:people", club.slug)

    return serve


@organiser_page
@asks_first
def people_list(request: HttpRequest, club: Club, actor: Actor) -> HttpResponse:
    everybody, query = people_of(club), query_in(request)
    pairs = [
        (
            double.person,
            kept.person,
            f"{kept.person.full_name} ({kept.span}) = {double.person.full_name} ({double.span})",
        )
        for double, kept in likely_duplicates(everybody)
    ][:PAIRS_AT_A_TIME]
    form = forms.TwinsForm(pairs, posted(request))

    def save() -> HttpResponse:
        merging.merge_people(club, actor, form.cleaned_data["pairs"], consent_in(request))
        return redirect(request.path)

    found = [each for each in everybody if matches(query, each.person.full_name)]
    shown = one_page(request, found, PEOPLE_ON_A_PAGE)
    return form_page(request, form, save, "clubs/people.html", page=shown, query=query, pairs=pairs)


@person_page
def change(request: HttpRequest, club: Club, actor: Actor, person: Person) -> HttpResponse:
    initial = {"name": person.name, "by_initials": bool(person.initials)}
    form = forms.PersonForm(posted(request), initial=initial)

    def save() -> HttpResponse:
        people.change_person(
            club, actor, person.pk, **form.cleaned_data, consent=consent_in(request)
        )
        messages.success(request, _("Saved."))
        return redirect(request.path)

    years = people.years_of(person)
    context = {"title": person.full_name, "person": person, "years": years, "back": _list(club)}
    return form_page(request, form, save, "clubs/person.html", **context)


@person_page
def merge(request: HttpRequest, club: Club, actor: Actor, person: Person) -> HttpResponse:
    others = [(each.person, each.span) for each in people_of(club) if each.person != person]
    form = forms.MergeForm(others, posted(request))

    def save() -> HttpResponse:
        keep = form.cleaned_data["keep"]
        merging.merge_people(club, actor, [(person.pk, keep)], consent_in(request))
        return redirect("clubs:person", club.slug, keep)

    return form_page(
        request,
        form,
        save,
        title=_("Merge: %(name)s") % {"name": person.full_name},
        intro=_("The person you choose keeps their name and status, and gets the games of both."),
        verb=_("Merge"),
        back=_own(club, person),
    )


@person_page
def split(request: HttpRequest, club: Club, actor: Actor, person: Person) -> HttpResponse:
    form = forms.SplitForm(person, posted(request))
    if form.has_error("parts", "invalid_choice"):  # As when the same form comes again.
        messages.warning(request, stale().message)
        return redirect(_list(club))

    def save() -> HttpResponse:
        name, members, titles = (
            form.cleaned_data["name"],
            form.ticked("member"),
            form.ticked("title"),
        )
        splitting.split(club, actor, person.pk, name, members, titles, consent_in(request))
        return redirect(_list(club))

    return form_page(
        request,
        form,
        save,
        title=_("Split: %(name)s") % {"name": person.full_name},
        intro=_("For two people who were taken for one. Whole seasons go to a new person."),
        verb=_("Split"),
        back=_own(club, person),
    )


@person_page
def erase(request: HttpRequest, club: Club, actor: Actor, person: Person) -> HttpResponse:
    def save() -> HttpResponse:
        people.erase_everywhere(club, actor, person.pk)
        return redirect(_list(club))

    return erasing_page(request, actor, person, people.years_of(person), save, _own(club, person))


def _list(club: Club) -> str:
    return reverse("clubs:people", args=[club.slug])


def _own(club: Club, person: Person) -> str:
    return reverse("clubs:person", args=[club.slug, person.pk])
