"""A paper as a list of sides, and its HTML."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

T = TypeVar("T")

Facts = Mapping[str, object]

SHEETS_IN_A_PART = 10


@dataclass(frozen=True)
class Side:
    """One side of a sheet: a template in `printing/papers/`, its heading, and what it shows."""

    template: str
    title: object
    facts: Facts = field(default_factory=dict)

    @property
    def is_poster(self) -> bool:
        """These have a stylesheet of their own, which would only slow the other papers."""
        return self.template in {"poster", "tent"}

    @property
    def path(self) -> str:
        return f"printing/papers/{self.template}.html"


def batches(rows: Sequence[T], size: int) -> list[Sequence[T]]:
    """A list cut to fit on sheets. An empty list still gets one."""
    return [rows[start : start + size] for start in range(0, len(rows) or 1, size)]


def html(
    request: HttpRequest, title: object, sheets: Sequence[Side], *, for_browser: bool = False
) -> list[str]:
    """Whole HTML documents: one for a browser, else parts of a size that shows progress."""
    numbered = list(enumerate(sheets, 1))
    shared = {"title": title, "count": len(sheets), "now": timezone.now()}
    shared["is_book"] = any(side.template == "cover" for side in sheets)
    return [
        render_to_string(
            "printing/paper.html", {**shared, "sheets": part, "for_browser": for_browser}, request
        )
        for part in ([numbered] if for_browser else batches(numbered, SHEETS_IN_A_PART))
    ]
