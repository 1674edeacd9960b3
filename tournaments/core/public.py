"""Public pages: the same for every visitor, and rendered once for each change."""

import zlib
from collections.abc import Callable
from datetime import datetime
from functools import lru_cache, wraps
from hashlib import sha256
from typing import Any, NamedTuple

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone, translation
from django.views.decorators.http import require_safe

from .models import Competition
from .pages import CONTEXT, View, enter

MAX_AGE_SECONDS = 600

_public_views: set[View] = set()


class Kept(NamedTuple):
    version: str
    stale_at: datetime | None
    headers: dict[str, str]
    packed: bytes  # Every search is a page of its own, and a tenth of the size this way.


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
            context = request.META[CONTEXT]
            kept: Kept | None = cache.get(key)
            if kept and is_current(kept.version, kept.stale_at, competition.version):
                context["stale_at"] = kept.stale_at
                return HttpResponse(zlib.decompress(kept.packed), headers=kept.headers)
            # A change meanwhile may leave the page half new, but under a past version.
            response = view(request, competition, **kwargs)
            response["Cache-Control"] = "no-cache"
            if isinstance(response, HttpResponse) and response.status_code == 200:
                packed, headers = zlib.compress(response.content, 1), dict(response.items())
                kept = Kept(competition.version, context.get("stale_at"), headers, packed)
                cache.set(key, kept, MAX_AGE_SECONDS)
            return response

        _public_views.add(serve)
        return serve

    return decorate


class Gist(NamedTuple):
    """What a page showed of the things that minor actions change, and how to read them again."""

    competition: Competition
    shown: object
    read: Callable[[Any], object]

    def holds_at(self, version: str) -> bool:
        then = self.competition
        now = version.startswith(then.era) and _competition_at(version, type(then), then.pk)
        return bool(now and now.era == then.era and self.read(now) == self.shown)


@lru_cache(maxsize=4)
def _competition_at(version: str, model: type[Competition], pk: int) -> Competition | None:
    return model._default_manager.filter(pk=pk).first()


def rests_on(request: HttpRequest, shown: object, read: Callable[[Any], object]) -> None:
    """Say that no minor action changes this page while `read(competition)` equals `shown`.

    A deal then renders the pages of its own six players, and not those of the whole hall.
    """
    context = request.META[CONTEXT]
    context["gist"] = Gist(context["competition"], shown, read)


def is_public(view: View) -> bool:
    return view in _public_views


def is_current(version: str, stale_at: datetime | None, newest: str) -> bool:
    """Whether a page rendered at `version` may still be served."""
    return version == newest and not (stale_at and stale_at <= timezone.now())


def stale_after(request: HttpRequest, *moments: datetime | None) -> None:
    """Say that the page will read differently from these moments on, such as a deadline."""
    context = request.META[CONTEXT]
    now = timezone.now()
    coming = [moment for moment in (*moments, context.get("stale_at")) if moment and moment > now]
    context["stale_at"] = min(coming, default=None)
