"""The answer to a request that failed: 503 if the machine is in trouble, so that phones retry."""

import sys
from contextvars import ContextVar

from django.core.signals import request_started
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views import defaults

from tournaments.core import actions, disk, pages, trouble

RETRY_SECONDS = 5

# The database can fail between a request's commit and its answer.
_has_saved = ContextVar("has_saved", default=False)


@receiver([request_started, actions.changed])
def _note_saving(signal: object, **_: object) -> None:
    _has_saved.set(signal is actions.changed)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls it for an error in any middleware or view."""
    if trouble.behind(sys.exception()):
        return _unavailable(request)
    return defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django blames the request when a session cannot be saved."""
    if trouble.behind(exception):
        return _unavailable(request)
    return defaults.bad_request(request, exception)


def _unavailable(request: HttpRequest) -> HttpResponse:
    """It is made without the request's context, which would read the database."""
    response: HttpResponse
    if request.path.startswith(reverse("api-home")):
        response = JsonResponse({"detail": "Service Unavailable"}, status=503)
        response["Access-Control-Allow-Origin"] = "*"
    else:
        context: dict[str, object] = {"is_disk": not disk.state().takes_writes}
        if request.method == "POST":
            context["is_form"] = True
            context |= {"is_saved": True} if _has_saved.get() else _form_to_resend(request)
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response


def _form_to_resend(request: HttpRequest) -> dict[str, object]:
    """Not one with a file, which a page cannot hold, or with a password, which it must not."""
    is_plain = request.content_type == "application/x-www-form-urlencoded"
    if not is_plain or any("password" in name for name in request.POST):
        return {}
    # The way back goes in the address, since only the very same fields make it a retry.
    query = request.GET.copy()
    query["next"] = pages.previous_page(request)
    fields = [(name, value) for name, values in request.POST.lists() for value in values]
    return {"resent": fields, "query": query.urlencode()}
