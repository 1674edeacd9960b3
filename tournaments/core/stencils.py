"""Rendering a template once for thousands of pages that differ only in names and numbers.

Django takes a millisecond for a table, and a hall has hundreds. So the template is rendered with
a mark in the place of each name, once for each set of facts, and the names are filled in.
"""

import re
import secrets
from collections.abc import Hashable
from html import escape

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from .cache import fragment
from .pages import CONTEXT, live_facts

# All digits, so that a mark can stand for a number in an address.
_PREFIX = str(10**20 + secrets.randbelow(10**20))
_MARK = re.compile(rf"{_PREFIX}(\d\d)")
_MARKS = [f"{_PREFIX}{number:02}" for number in range(100)]


class Stencil:
    def __init__(self) -> None:
        self._values: list[object] = []

    def blank(self, value: object) -> str:
        """A mark for a value that the template only prints: no condition or filter may read it."""
        self._values.append(value if isinstance(value, int | SafeString) else escape(str(value)))
        return _MARKS[len(self._values) - 1]

    def render(self, template: str, **facts: Hashable) -> str:
        """The facts are all that the template gets."""
        key = template, *facts.items()
        form = fragment(key, 0, lambda: _as_format(render_to_string(template, facts)))
        return SafeString(form.format(*self._values))

    def page(
        self, request: HttpRequest, template: str, shared: dict[str, object], **facts: Hashable
    ) -> HttpResponse:
        """A public page. It may read of `shared` only what no table's own change can alter."""
        competition = request.META[CONTEXT]["competition"]
        facts |= {name: self.blank(value) for name, value in live_facts(request).items()}

        def render() -> str:
            return _as_format(render_to_string(template, {**shared, **facts}, request))

        form = fragment((template, competition.pk, *facts.items()), competition.revision, render)
        return HttpResponse(form.format(*self._values))


def _as_format(text: str) -> str:
    return _MARK.sub(r"{\1}", text.replace("{", "{{").replace("}", "}}"))
