"""What an open page asks when it has no stream."""

import re
from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.core.models import Competition

EVENT_STREAM = "text/event-stream"
NUMBERS = re.compile(r"([0-9]{1,18}(,[0-9]{1,18}){0,50})?")


def server_time() -> int:
    """Unix time in milliseconds, as scripts count it."""
    return round(timezone.now().timestamp() * 1000)


def numbers_in(text: str) -> tuple[int, ...] | None:
    """None unless it is a few numbers, or none, with commas between them."""
    return tuple(map(int, filter(None, text.split(",")))) if NUMBERS.fullmatch(text) else None


def tables_in(query: Mapping[str, object]) -> tuple[int, ...] | None:
    return numbers_in(str(query.get("tables", "all")))


@never_cache
@require_safe
def news(request: HttpRequest, slug: str) -> HttpResponse:
    """The revision of the tables that a page reads, or 204 if the page has it already.

    A request for a stream comes here only when it cannot have one, and 204 tells it so.
    """
    revisions = get_object_or_404(Competition, slug=slug).revisions
    version = str(revisions.of(tables_in(request.GET.dict())))
    headers = {"X-Server-Time": str(server_time())}
    if version == request.GET.get("version") or request.headers.get("Accept") == EVENT_STREAM:
        return HttpResponse(status=204, headers=headers)
    return JsonResponse({"version": version}, headers=headers)


@never_cache
@require_safe
def csrf_token(request: HttpRequest) -> HttpResponse:
    """For a queue that has outlived its browser's cookies."""
    return HttpResponse(get_token(request), "text/plain")
