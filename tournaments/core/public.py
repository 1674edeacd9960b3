"""Public pages: the same for every visitor, and rendered once for each change that they show."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import wraps
from typing import NamedTuple, Self

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.views.decorators.http import require_safe

from . import cache
from .context import CONTEXT, chosen_language, set_context
from .models import Competition, Revisions
from .pages import View, competition_at

HEADER_BYTES = 2000

PublicFunction = Callable[..., HttpResponseBase | str]  # A string is HTML.


class Address(NamedTuple):
    """A page as anybody might ask for it: no cookie, and nothing else of one visitor's."""

    path: str
    query: str
    language: str
    scheme: str
    host: str

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        query, host = (request.META.get(name, "") for name in ("QUERY_STRING", "HTTP_HOST"))
        return cls(request.path, query, chosen_language(request), request.scheme or "", host)


class Page(NamedTuple):
    slug: str
    tables: tuple[int, ...] | None  # The tables that it reads, or None for all.
    revision: int
    stale_at: datetime | None
    headers: list[tuple[str, str]]
    body: bytes
    # Once it has been through the middleware: the headers as they are sent, and the body gzipped.
    ready: tuple[list[tuple[bytes, bytes]], bytes] | None = None

    def is_current(self, revisions: Revisions) -> bool:
        is_past_its_time = self.stale_at and self.stale_at <= timezone.now()
        return self.revision == revisions.of(self.tables) and not is_past_its_time

    def keep(self, address: Address) -> None:
        cache.put(
            address, self, len(self.body) + (len(self.ready[1]) + HEADER_BYTES if self.ready else 0)
        )


class PublicView(NamedTuple):
    model: type[Competition]
    view: PublicFunction

    def answer(
        self,
        request: HttpRequest,
        address: Address,
        competition: Competition,
        arguments: Mapping[str, object],
    ) -> Page | HttpResponseBase:
        """The page, or whatever else the view answers with."""
        page: Page | None = cache.get(address)
        if page and page.is_current(competition.revisions):
            return page
        # A change meanwhile may leave the page half new, but under a past revision.
        answer = self.view(request, competition, **arguments)
        if isinstance(answer, str):
            headers, body = [], answer.encode()
        elif isinstance(answer, HttpResponse) and answer.status_code == 200:
            headers, body = list(answer.items()), answer.content
        else:
            return answer
        tables, stale_at = map(request.META[CONTEXT].get, ("tables", "stale_at"))
        revision = competition.revisions.of(tables)
        return Page(competition.slug, tables, revision, stale_at, headers, body)


# By the function that its address leads to.
PUBLIC_VIEWS: dict[View, PublicView] = {}


def public_page(
    model: type[Competition], *, is_secret: bool = False
) -> Callable[[PublicFunction], View]:
    """Turn `view(request, competition, ...)` into a cached page.

    It must show nothing of one visitor's: no CSRF token, no message and no staff link.
    One that `is_secret` is the same for all who know its address, and no proxy may keep it.
    """

    def decorate(view: PublicFunction) -> View:
        public = PublicView(model, view)

        @require_safe
        @wraps(view)
        def serve(request: HttpRequest, slug: str, **kwargs: object) -> HttpResponseBase:
            competition = competition_at(model, slug)
            set_context(request, competition, is_public=True)
            address = Address.of(request)
            answer = public.answer(request, address, competition, kwargs)
            if isinstance(answer, Page):
                answer.keep(address)
                request.META[CONTEXT]["page"] = answer
                answer = HttpResponse(answer.body, headers=dict(answer.headers))
            answer["Cache-Control"] = "private, no-cache" if is_secret else "no-cache"
            return answer

        PUBLIC_VIEWS[serve] = public
        return serve

    return decorate


def stale_after(request: HttpRequest, *moments: datetime | None) -> None:
    """Say that the page will read differently from these moments on, such as a deadline."""
    context = request.META[CONTEXT]
    now = timezone.now()
    coming = [moment for moment in (*moments, context.get("stale_at")) if moment and moment > now]
    context["stale_at"] = min(coming, default=None)
