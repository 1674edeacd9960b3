"""The views behind the day's buttons. None acts on what its user has not seen."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments.core.actions import Actor
from tournaments.core.asking import asks_first, consent_in
from tournaments.core.models import Role
from tournaments.core.pages import View, go_back, page
from tournaments.registration.models import Event


def asking(service: Callable[..., object], role: Role = Role.ORGANISER) -> View:
    """A button that shows a preview first."""

    @page(Event, role)
    @require_POST
    @asks_first
    def press(request: HttpRequest, event: Event, actor: Actor, **kwargs: object) -> HttpResponse:
        service(event, actor, consent=consent_in(request), **kwargs)
        return go_back(request)

    return press


def as_seen(service: Callable[..., object], role: Role = Role.ORGANISER, then: str = "") -> View:
    """A button that acts at once, if its `seen` still holds. `then` names the page after it."""

    @page(Event, role)
    @require_POST
    def press(request: HttpRequest, event: Event, actor: Actor, **kwargs: object) -> HttpResponse:
        service(event, actor, seen=seen_in(request), **kwargs)
        return redirect(then, event.slug) if then else go_back(request)

    return press


def seen_in(request: HttpRequest) -> str:
    return request.POST.get("seen", "")
