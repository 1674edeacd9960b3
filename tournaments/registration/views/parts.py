"""What several of these pages share."""

from collections.abc import Callable, Iterable

from django.core.paginator import Page
from django.db.models import prefetch_related_objects
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from tournaments.core.browsing import one_page
from tournaments.core.pages import form_page, posted

from ..models import Entry

PAGE_SIZE = 50


def number_in(request: HttpRequest, name: str) -> int:
    """An id from a button's fields or the query string, or 0, which nothing has."""
    text = request.POST.get(name) or request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 10 else 0


def page_of(request: HttpRequest, entries: Iterable[Entry]) -> Page[Entry]:
    """The page asked for, with the ledgers of just its entries."""
    page = one_page(request, list(entries), PAGE_SIZE)
    prefetch_related_objects(list(page), "payments__reversal", "desk")
    return page


def confirm(
    request: HttpRequest,
    step: Callable[[], None],
    title: str,
    intro: str,
    back: str,
    **context: object,
) -> HttpResponse:
    """A page that asks first, for the few steps that cannot be wholly undone."""

    def save() -> HttpResponse:
        step()
        return redirect(back)

    context = {"title": title, "intro": intro, "verb": title, "style": "danger", **context}
    return form_page(request, Form(posted(request)), save, back=back, **context)  # type: ignore[arg-type]


def entry_url(entry: Entry) -> str:
    """The organiser's page of an entry."""
    return reverse("registration:entry", args=[entry.event.slug, entry.pk])
