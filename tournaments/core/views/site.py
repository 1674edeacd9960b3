"""Pages of the site as a whole."""

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.db import DatabaseError
from django.db.models import F
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from .. import access
from ..models import Competition, Role
from ..pages import go_back

EVENT_PAGES = {
    Role.ORGANISER: "knockout:control",
    Role.REFEREE: "knockout:tables",
    Role.DESK: "registration:desk",
}


def workplace(competition: Competition, role: str) -> str:
    """Where someone with this role starts."""
    name = (
        EVENT_PAGES.get(Role(role), "knockout:event") if competition.is_event else "seasons:manage"
    )
    return reverse(name, args=[competition.slug])


def home(request: HttpRequest) -> HttpResponse:
    competitions = Competition.objects.order_by("is_rehearsal", F("first_day").asc(nulls_last=True))
    status = Competition.Status
    past = competitions.filter(status__in=[status.FINISHED, status.CANCELLED])
    context = {
        "running": competitions.filter(status=status.RUNNING),
        "coming": competitions.filter(status=status.COMING),
        "past": past.order_by("is_rehearsal", F("first_day").desc(nulls_last=True)),
    }
    return render(request, "core/home.html", context)


@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    user = access.account(request)
    if user and user.is_owner:
        posts = [(each, Role.ORGANISER) for each in Competition.objects.order_by("-pk")]
    else:
        held = access.posts_held(request).select_related("competition").order_by("-competition")
        posts = list(dict.fromkeys((post.competition, Role(post.role)) for post in held))
    if not posts and not user:
        return redirect_to_login(request.path)
    rows = [(competition, role, workplace(competition, role)) for competition, role in posts]
    return render(request, "core/mine.html", {"posts": rows})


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
    return HttpResponse("ok\n", "text/plain")
