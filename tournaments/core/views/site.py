"""Pages of the site as a whole."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from .. import access, disk
from ..models import KINDS, Competition, Role
from ..pages import go_back


def home(request: HttpRequest) -> HttpResponse:
    competitions = Competition.objects.order_by("is_rehearsal", F("first_day").asc(nulls_last=True))
    status = Competition.Status
    past = competitions.filter(status__in=[status.FINISHED, status.CANCELLED])
    context = {
        "running": competitions.filter(status=status.RUNNING),
        "coming": competitions.filter(status=status.COMING),
        "past": past.order_by("is_rehearsal", F("first_day").desc(nulls_last=True)),
    }
    return render(request, "home.html", context)


@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    user = access.account(request)
    if user and user.is_owner:
        roles = [(each, Role.ORGANISER) for each in Competition.objects.order_by("-pk")]
    else:
        held = access.staff_roles(request).select_related("competition").order_by("-competition")
        roles = list(dict.fromkeys((staff.competition, Role(staff.role)) for staff in held))
    if not roles and not user:
        return redirect_to_login(request.path)
    rows = [(competition, role, competition.workplace(role)) for competition, role in roles]
    return render(request, "mine.html", {"roles": rows, "kinds": KINDS.values()})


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
