"""Public pages: the same for every visitor, and rendered once for each change."""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from hashlib import sha256

from django.core.cache import cache
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from .models import Competition
from .pages import CONTEXT, View, enter

MAX_AGE_SECONDS = 600

_public_views: set[View] = set()


def public_page(model: type[Competition]) -> Callable[[View], View]:
    """Turn `view(request, competition, ...)` into a cached page.

    It must show nothing of one visitor's: no POST form, no message and no staff link.
    """

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def serve(request: HttpRequest, slug: str, **kwargs: object) -> HttpResponseBase:
            competition = get_object_or_404(model, slug=slug)
            enter(request, competition, is_public=True)
            variant = (request.build_absolute_uri(), translation.get_language())
            # The version is in the value, so that a new page takes the old one's room.
            key = f"page:{sha256(ascii(variant).encode()).hexdigest()}"
            response: HttpResponseBase | None
            version, until, response = cache.get(key, (None, None, None))
            is_current = version == competition.version and not (until and until <= timezone.now())
            if response and is_current:
                request.META[CONTEXT]["stale_at"] = until
                return response
            # A change during the rendering may leave the page half new, but under a past version.
            version = competition.version
            response = view(request, competition, **kwargs)
            response["Cache-Control"] = "no-cache"
            until = request.META[CONTEXT].get("stale_at")
            cache.set(key, (version, until, response), MAX_AGE_SECONDS)
            return response

        _public_views.add(serve)
        return serve

    return decorate


def is_public(view: View) -> bool:
    return view in _public_views


def stale_after(request: HttpRequest, *moments: datetime | None) -> None:
    """Say that the page will read differently from these moments on, such as a deadline."""
    context = request.META[CONTEXT]
    now = timezone.now()
    coming = [moment for moment in (*moments, context.get("stale_at")) if moment and moment > now]
    context["stale_at"] = min(coming, default=None)
