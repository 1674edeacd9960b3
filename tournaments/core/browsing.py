"""What a visitor asks of a list: a search and a page."""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from .names import tidy

T = TypeVar("T")

LONGEST_QUERY = 400  # A scanned ticket's address fits.


def query_in(request: HttpRequest, name: str = "q") -> str:
    return tidy(request.GET.get(name, "")[:LONGEST_QUERY])


def one_page(request: HttpRequest, rows: "Sequence[T] | QuerySet[Any, T]", size: int) -> Page[T]:
    """The page that the request names, or the nearest one that exists."""
    return Paginator(rows, size).get_page(request.GET.get("page"))
