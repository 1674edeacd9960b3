"""The view behind a button that shows its consequences first."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import View, go_back, page

from ..models import Season


def asking_button(service: Callable[..., object], role: Role, then: str = "") -> View:
    """As `core.pages.button`, for a service that takes a `consent`."""

    @page(Season, role)
    @require_POST
    @asks_first
    def press(request: HttpRequest, season: Season, actor: Actor, **ids: int) -> HttpResponse:
        service(season, actor, **ids, consent=consent_in(request))
        return redirect(then, season.slug) if then else go_back(request)

    return press
