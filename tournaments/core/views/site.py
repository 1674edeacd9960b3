"""Pages of the site as a whole."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from .. import access, disk
from ..models import KINDS, Club, Competition, Role
from ..pages import go_back


def home(request: HttpRequest) -> HttpResponse:
    clubs = Club.objects.filter(joined_to=None).order_by("name", "pk")
    # One that has only unlisted competitions is unlisted itself.
    listed = clubs.filter(Q(competitions__is_listed=True) | Q(competitions=None)).distinct()
    shown = [club for club in listed if club.is_shown]
    if shown and len(listed) == 1:
        return redirect(shown[0])
    return render(request, "home.html", {"clubs": shown, **by_status(Competition.objects.all())})


def by_status(competitions: QuerySet[Competition]) -> dict[str, QuerySet[Competition]]:
    """The listed ones."""
    listed = competitions.filter(is_listed=True)
    listed = listed.order_by("is_rehearsal", F("first_day").asc(nulls_last=True), "pk")
    status = Competition.Status
    past = listed.filter(status__in=[status.FINISHED, status.CANCELLED])
    return {
        "running": listed.filter(status=status.RUNNING),
        "coming": listed.filter(status=status.COMING),
        "past": past.order_by("is_rehearsal", F("first_day").desc(nulls_last=True), "-pk"),
    }


@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    user = access.account(request)
    clubs = list(access.clubs_run(request))
    held = access.staff_roles(request).select_related("competition")
    roles = {(each, Role.ORGANISER) for each in Competition.objects.filter(club__in=clubs)}
    roles |= {(staff.competition, Role(staff.role)) for staff in held if staff.competition}
    if not (roles or clubs or user):
        return redirect_to_login(request.path)
    newest_first = sorted(roles, key=lambda pair: (-pair[0].pk, pair[1]))
    context = {
        "roles": [(each, role, each.workplace(role)) for each, role in newest_first],
        "kinds": KINDS.values(),
        # Somebody with one competition is never shown its club.
        "clubs": [club for club in clubs if club.is_shown],
        "may_found": user and (len(clubs) > 1 or any(club.is_shown for club in clubs)),
    }
    return render(request, "mine.html", context)


def choose_language(request: HttpRequest, code: str) -> HttpResponse:
    """A link rather than Django's POST form, since cached pages carry no CSRF token."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    response = go_back(request)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response


@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Competition.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    if not disk.state().takes_writes:
        return HttpResponse("The disk is full or read-only.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
