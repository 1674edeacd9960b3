"""What views of a competition or a club share: loading it, checking roles, answering a POST."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST

from . import addresses
from .access import QUEUE_HEADER, actor_for
from .actions import Actor, Refusal
from .context import chosen_language, set_context
from .models import Club, Competition, Role, Scope
from .returning import View as View
from .returning import explains_buttons, to_sign_in
from .returning import previous_page as previous_page


def page(model: type[Scope], *roles: Role) -> Callable[[View], View]:
    """Turn `view(request, competition, actor, ...)` into a page for these roles, or for anybody.

    A refusal that the view lets through is shown on the page that the visitor came from.
    A row that a service does not find is a 404.
    """

    def decorate(view: View) -> View:
        @explains_buttons
        @wraps(view)
        def serve(request: HttpRequest, slug: str, **kwargs: object) -> HttpResponseBase:
            scope = _scope_at(model, slug)
            actor = actor_for(request, scope)
            set_context(request, scope, actor=actor)
            if not actor.may(*roles):
                if actor.roles or actor.user:
                    raise PermissionDenied
                return to_sign_in(request)
            try:
                response = view(request, scope, actor, **kwargs)
            except Refusal as refusal:
                response = acknowledge(request, "refused", refusal.message)
            except ObjectDoesNotExist as missing:
                raise Http404 from missing
            if not response.has_header("Cache-Control"):
                add_never_cache_headers(response)
            return response

        return serve

    return decorate


def _scope_at(model: type[Scope], slug: str) -> Scope:
    return (
        competition_at(model, slug).specific() if issubclass(model, Competition) else club_at(slug)
    )


def competition_at(model: type[Competition], slug: str) -> Competition:
    return get_object_or_404(model._default_manager.select_related("club"), slug=slug)


def club_at(slug: str) -> Club:
    club = get_object_or_404(Club, slug=slug)
    return club.joined_to or club


def in_site_language(view: View) -> View:
    """For a page of no competition: a browser whose languages we lack gets the newest one's."""

    @wraps(view)
    def serve(request: HttpRequest, **kwargs: object) -> HttpResponseBase:
        if not chosen_language(request) and (newest := Competition.objects.order_by("pk").last()):
            translation.activate(newest.language)
        return view(request, **kwargs)

    return serve


def button(
    model: type[Scope], service: Callable[..., object], *roles: Role, then: str = ""
) -> View:
    """The view behind a button: it calls a service with the address's arguments.

    It leads back, or to the scope's page that `then` names.
    """

    @page(model, *roles)
    @require_POST
    def press(request: HttpRequest, scope: Scope, actor: Actor, **kwargs: object) -> HttpResponse:
        service(scope, actor, **kwargs)
        return redirect(then, scope.slug) if then else go_back(request)

    return press


def posted(request: HttpRequest) -> Any:
    """A form's data: what was posted, or None for a blank form."""
    return request.POST if request.method == "POST" else None


def submit(form: BaseForm, save: Callable[[], HttpResponse | None]) -> HttpResponse | None:
    """Save a valid form. A refusal joins the form's errors, so what was typed is kept."""
    if not form.is_valid():
        return None
    try:
        return save()
    except Refusal as refusal:
        form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)
        return None


def form_page(
    request: HttpRequest,
    form: BaseForm,
    save: Callable[[], HttpResponse | None],
    template: str = "components/form_page.html",
    **context: object,
) -> HttpResponse:
    """A page that is one form.

    The default template takes `title`, `intro`, `verb`, `back` and `shown`.
    With `refused`, it says that in place of a form that would be refused.
    """
    return submit(form, save) or render(request, template, {"form": form, **context})


def acknowledge(
    request: HttpRequest,
    outcome: Literal["saved", "conflict", "refused"],
    message: str = "",
    then: str = "",
) -> HttpResponse:
    """Answer a phone's queue by echoing its key, or a plain form by leading to `then` or back."""
    if key := request.headers.get(QUEUE_HEADER):
        return JsonResponse({"key": key, "outcome": outcome, "message": message})
    level = messages.SUCCESS if outcome == "saved" else messages.ERROR
    messages.add_message(request, level, message)
    return redirect(then or previous_page(request))


def go_back(request: HttpRequest) -> HttpResponse:
    return redirect(previous_page(request))


def site_address(request: HttpRequest) -> str:
    return absolute("/", request).rstrip("/")


def absolute(path: str, request: HttpRequest | None = None) -> str:
    """A path's whole address. Use `for_phones` for one that a page or a paper offers."""
    if (site := addresses.site()) or request is None:
        return site + path
    return request.build_absolute_uri(path)


def for_phones(path: str, request: HttpRequest | None = None) -> str:
    """The address to hand to somebody else, or "" if it would lead their phone to itself."""
    address = absolute(path, request)
    return address if addresses.reaches_phones(address) else ""
