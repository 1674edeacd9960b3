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
            key = f"page:{competition.version}:{sha256(ascii(variant).encode()).hexdigest()}"
            response: HttpResponseBase | None
            response, until = cache.get(key, (None, None))
            if response is None or (until and until <= timezone.now()):
                response = view(request, competition, **kwargs)
                response["Cache-Control"] = "no-cache"
                # A change during the rendering may have left the page half old and half new.
                if Competition.objects.filter(version=competition.version, slug=slug).exists():
                    until = request.META[CONTEXT].get("stale_at")
                    cache.set(key, (response, until), MAX_AGE_SECONDS)
            return response

        return serve

    return decorate


def stale_after(request: HttpRequest, *moments: datetime | None) -> None:
    """Say that the page will read differently from these moments on, such as a deadline."""
    context = request.META[CONTEXT]
    now = timezone.now()
    coming = [moment for moment in (*moments, context.get("stale_at")) if moment and moment > now]
    context["stale_at"] = min(coming, default=None)
